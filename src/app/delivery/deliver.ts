import { isWorthACall } from '../../incident/calls.ts';
import { type Incident, publicState } from '../../incident/incident.ts';
import { type Post, shows } from '../../incident/post.ts';
import { logAccess } from '../../policy/scope.ts';
import { renderPost } from '../../render/slack/post.ts';
import { digestOf } from '../../text/digest.ts';
import { MINUTE, SECOND } from '../../text/duration.ts';
import { ChatError } from '../chat.ts';
import type { Dependencies } from '../context.ts';
import { rememberThread } from '../state/threads.ts';
import { deliveryQueue } from '../state/work.ts';
import { afterFailure } from './errors.ts';
import { claimCall, purposeOf, speaksForMany } from './list-calls.ts';
import { placeInLine, redrawPost } from './outbox.ts';
import { takeEditTurn, takePostTurn } from './pace.ts';
import { drawRequest } from './requests.ts';
import { type Next, type RenderedPost, sendEdit, sendNew } from './send.ts';
import { cardAllowance, fold } from './summary.ts';
import { withdrawIfHeld } from './waiting.ts';

const LIST_EDIT_GAP = 5 * SECOND;
const AFTER_AN_ERROR = 15 * SECOND;
const WORKERS = 16;
const SHORT_WAIT = 1.5 * SECOND;

type WaitForTurn = (turnIn: number) => Promise<boolean>;

export function workOnDelivery(dependencies: Dependencies): void {
  let resting = 0;
  // Coming back for each turn takes two jobs, so a worker waits for a short one while others are to spare.
  const waitFor: WaitForTurn = async (turnIn) => {
    if (turnIn > SHORT_WAIT || resting >= WORKERS / 2) return false;
    resting++;
    await dependencies.clock.sleep(turnIn);
    resting--;
    return true;
  };
  deliveryQueue(dependencies).work(WORKERS, async (work) => {
    if ('channel' in work) return deliverChannel(dependencies, work.channel, waitFor);
    await redrawPost(dependencies, work.post);
    return undefined;
  });
}

/** Empties one channel's outbox, most urgent first. Returns how long it is until the channel's next turn. */
async function deliverChannel(
  dependencies: Dependencies,
  channel: string,
  waitFor: WaitForTurn,
): Promise<number | undefined> {
  const { store, stopping, log, clock } = dependencies;
  const outbox = store.outbox(channel);
  for (let id = await outbox.take(); id; id = await outbox.take()) {
    if (stopping.aborted) return 0;
    const post = await store.posts.get(id);
    const next = await (post && deliver(dependencies, post))?.catch((error): Next => {
      if (!store.isConnected) throw error;
      log.error({ post: id, error }, 'a message could not be delivered, and the others carry on');
      return { at: clock.now() + AFTER_AN_ERROR };
    });
    // Back in line, since something more urgent may come while it waits for its turn.
    if (post && next && 'turnIn' in next) await outbox.add(id, placeInLine(post));
    if (next && 'at' in next) await deliveryQueue(dependencies).add({ post: id }, { after: next.at - clock.now() });
    await outbox.done();
    if (next && 'turnIn' in next && !(await waitFor(next.turnIn))) return next.turnIn;
  }
  return undefined;
}

async function deliver(dependencies: Dependencies, post: Post): Promise<Next> {
  const { store, clock } = dependencies;
  const { content, ts, shown } = post;
  const now = clock.now();
  if (ts && (content.kind === 'note' || content.kind === 'notice')) return undefined;
  // A list changes with each of its many members, so it is not even rendered that often.
  const isList = content.kind === 'group' || content.kind === 'summary' || content.kind === 'line';
  const renderAt = isList && shown ? shown.renderedAt + Math.min(LIST_EDIT_GAP, dependencies.config.waits.edit) : 0;
  if (now < renderAt) return { at: renderAt };

  const incidents = (await store.incidents.getMany(post.incidents)).filter((incident) => shows(post, incident));
  if (!incidents.length && !post.request && content.kind !== 'notice' && !(isList && ts)) return undefined;
  const relatedId = relatedPostId(post, incidents[0]);
  const related = relatedId && relatedId !== post.id ? await store.posts.get(relatedId) : undefined;
  if (content.kind === 'note' && !related?.ts) return related && untilPosted(related, now);

  const relatedLink = related?.ts && dependencies.chat.linkTo({ channel: related.channel, ts: related.ts });
  const { pause } = (content.kind === 'card' && (await store.installations.get(post.cluster))) || {};
  const hidesLogs = logAccess(dependencies.config, incidents[0]?.ref.namespace) === 'off';
  const drawn = post.request
    ? await drawRequest(dependencies, post, post.request)
    : renderPost(post, incidents, { relatedLink, now, pause, hidesLogs });
  if (!drawn) return undefined;
  const isUnderList = content.kind === 'note' && related && speaksForMany(related);
  if (isUnderList && !(await claimCall(dependencies, related.id, purposeOf(content.note), post.id))) return undefined;
  const { message, gist, isBroadcast, isOutsideThread } = drawn;
  const rendered: RenderedPost = {
    message,
    channel: content.kind === 'note' && related ? related.channel : post.channel,
    thread: content.kind === 'note' && related?.ts && !isOutsideThread ? { ts: related.ts, isBroadcast } : undefined,
    shown: { gist: digestOf(gist), whole: digestOf(message), editedAt: now, renderedAt: now },
    isResolved: drawn.isResolved ?? incidents.every((incident) => publicState(incident) === 'resolved'),
  };
  try {
    const next = await (ts
      ? edit(dependencies, post, ts, rendered)
      : introduce(dependencies, post, incidents, rendered));
    // The link to a group can be filled in only once the group has been posted.
    return next ?? (related && !related.ts && content.kind === 'card' ? untilPosted(related, now) : undefined);
  } catch (error) {
    if (error instanceof ChatError) return afterFailure(dependencies, post, rendered, error);
    throw error;
  }
}

function relatedPostId({ content }: Post, incident: Incident | undefined): string | undefined {
  if (content.kind === 'note') return content.parent;
  if (content.kind === 'notice') return content.about;
  const { hold } = incident?.dependence ?? {};
  return hold?.by === 'card' ? hold.post : incident?.group?.post;
}

/** A post may wait for its channel for days, so those that depend on it ask less and less often. */
function untilPosted({ createdAt }: Post, now: number): Next {
  return { at: now + Math.min(MINUTE, Math.max(SECOND, (now - createdAt) / 10)) };
}

async function introduce(
  dependencies: Dependencies,
  post: Post,
  incidents: Incident[],
  rendered: RenderedPost,
): Promise<Next> {
  const { store, config, metrics, clock } = dependencies;
  if (post.attempt && post.attempt.busyUntil > clock.now()) return { at: post.attempt.busyUntil };
  const isFirstCard = post.content.kind === 'card' && !post.shown;
  const mayGiveWay = isFirstCard && !post.attempt && !incidents.some(({ isWanted }) => isWanted);
  if (mayGiveWay && (await withdrawIfHeld(dependencies, post, incidents))) return undefined;
  const turnIn = await takePostTurn(dependencies, rendered.channel);
  const allowance = cardAllowance(config, post.channel);
  if (turnIn && !(mayGiveWay && (await store.limits.isUsedUp(config.waits.flood, allowance)))) return { turnIn };

  // Decided this late so that outages, which are first in line, get the last free cards.
  if (mayGiveWay && (await store.limits.admit(post.id, config.waits.flood, [allowance]))) {
    for (const incident of incidents) await fold(dependencies, post, incident, 'flood');
    return store.posts.update(post.id, () => undefined);
  }
  if (turnIn) return { turnIn };
  const next = await sendNew(dependencies, post, rendered);
  const [first] = incidents;
  const hasCalled = speaksForMany(post) && incidents.some((it) => publicState(it) !== 'resolved' && isWorthACall(it));
  if (hasCalled) await claimCall(dependencies, post.id, 'outage', post.id);
  if (isFirstCard && first)
    metrics.timeToMessage.observe({ cluster: post.cluster }, (clock.now() - first.failingSince) / SECOND);
  return next;
}

async function edit(dependencies: Dependencies, post: Post, ts: string, rendered: RenderedPost): Promise<Next> {
  const { clock } = dependencies;
  const { shown } = post;
  if (shown?.whole === rendered.shown.whole) {
    await rememberThread(dependencies, post);
    await dependencies.store.posts.amend(post.id, (it) => ({
      ...it,
      shown: { ...shown, renderedAt: rendered.shown.renderedAt },
    }));
    return undefined;
  }
  // Counts and evidence keep changing, and must not use up the workspace's edits.
  const isMinor = shown?.gist === rendered.shown.gist;
  const editAt = isMinor ? shown.editedAt + dependencies.config.waits.edit : 0;
  if (clock.now() < editAt) return { at: editAt };
  const turnIn = await takeEditTurn(dependencies, isMinor);
  if (turnIn) return { at: clock.now() + turnIn + (isMinor ? Math.random() * 10 * SECOND : 0) };
  await sendEdit(dependencies, post, ts, rendered);
  return undefined;
}
