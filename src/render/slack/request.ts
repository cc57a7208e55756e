import type { Offer } from '../../fix/fix.ts';
import type { FixNote } from '../../fix/owner.ts';
import { undosOn } from '../../fix/presses.ts';
import { METADATA_TYPES, type Post, type Whereabouts } from '../../incident/post.ts';
import { shortName } from '../../objects/ref.ts';
import { isWaiting, type Request, requestAsOwner, stateOf } from '../../request/request.ts';
import { describeObject } from '../phrases.ts';
import { actions, button, context, type Message, type Metadata, message, say, section } from './blocks.ts';
import { previewOf } from './diagnosis.ts';
import { renderFixNote } from './fix-notes.ts';
import { type FixSetting, fixBlocks } from './fixes.ts';
import { channelLink, clock, code, join, lines, link, type Markup, md, mention } from './markup.ts';
import type { Rendered } from './post.ts';

interface RequestSetting extends FixSetting {
  /** The slash command. */
  command: string;
  card: Whereabouts;
}

const HEADINGS: Record<ReturnType<typeof stateOf>, [mark: string, word: string]> = {
  open: ['🙋', 'Request'],
  withheld: ['🚫', 'Request without a button'],
  expired: ['⌛', 'Request expired'],
  withdrawn: ['✖️', 'Request withdrawn'],
  fixing: ['🔧', 'Request approved'],
  proposed: ['🔀', 'Request in a pull request'],
  closed: ['🚫', 'Request not merged'],
  done: ['✅', 'Request done'],
  failed: ['❌', 'Request went wrong'],
  unclear: ['❔', 'Request unconfirmed'],
  'not-applied': ['⛔', 'Request not applied'],
  reverted: ['↩️', 'Request reverted'],
  undone: ['↩️', 'Request undone'],
};

/** The words that ask for the same again. */
function wordsFor({ revision }: Request, { remedy: { kind, target, changes } }: Offer): string {
  const number = kind === 'scale' ? ` ${changes[0]?.after}` : revision ? ` to ${revision}` : '';
  return `${kind} ${shortName(target)}${number} -n ${target.namespace}`;
}

function closingOf(request: Request, offer: Offer, { command }: RequestSetting): Markup | undefined {
  const { ending, expiresAt } = request;
  const again = md`For a fresh one, write ${code(`${command} ${wordsFor(request, offer)}`)}`;
  if (ending?.how === 'withdrawn') return md`${mention(ending.by.id)} withdrew it, and nothing was changed.`;
  if (ending) return md`It expired ${clock(expiresAt)}, and nothing was changed. ${again}`;
  const state = stateOf(request);
  if (state === 'not-applied') return again;
  const { target } = offer.remedy;
  const why = code(`${command} why ${shortName(target)} -n ${target.namespace}`);
  return state === 'failed' || state === 'unclear' ? md`To see how it stands, write ${why}` : undefined;
}

function renderCard(post: Post, request: Request, offer: Offer, setting: RequestSetting): Message {
  const { id, cluster, by, at, expiresAt, managedBy, ending, fixes } = request;
  const { title, target } = offer.remedy;
  const [mark, word] = HEADINGS[stateOf(request)];
  const place = `${describeObject(target)} on ${cluster}`;
  const isOver = !!ending || fixes.length > 0;
  const expiry = isWaiting(request) && md`Nothing changes until it is approved. Expires ${clock(expiresAt)}`;
  return message(`${word}: ${title}, ${place}. Asked by ${by.name}.`, [
    section(lines(md`${mark} *${word}: ${title}*`, place)),
    // The record of what was asked stays when its button has gone.
    isOver && context(previewOf({ ...offer.remedy, warnings: [] })),
    !ending && section(md`${managedBy}`),
    ...fixBlocks(requestAsOwner(request), { ...setting, said: managedBy }),
    section(lines(closingOf(request, offer, setting))),
    actions([isWaiting(request) && button('withdraw', 'Withdraw', id)]),
    context(lines(md`Asked by ${mention(by.id)} ${clock(at)}`, expiry, post.displaced)),
  ]);
}

const pointerTo = ({ channel, link: url }: Whereabouts) =>
  md`${url ? link(url, 'its card') : 'its card'} in ${channelLink(channel)}`;

export function renderRequestPost(post: Post, request: Request, setting: RequestSetting): Rendered | undefined {
  const { id, cluster, content } = post;
  const [offer] = request.offers;
  if (!offer) return undefined;
  if (content.kind === 'note') {
    const note = renderFixNote(content.note as FixNote, requestAsOwner(request), {
      ...setting,
      said: request.managedBy,
      pointer: pointerTo(setting.card),
    });
    const metadata = { event_type: METADATA_TYPES.note, event_payload: { post: id, cluster } };
    return note && { message: { ...note, metadata }, gist: id };
  }
  const { target, kind } = offer.remedy;
  const state = stateOf(request);
  const payload = { post: id, cluster, namespace: target.namespace ?? '', object: shortName(target), kind, state };
  const card = {
    ...renderCard(post, request, offer, setting),
    metadata: { event_type: METADATA_TYPES.request, event_payload: payload },
  };
  const hasMoreToCome =
    state === 'open' ||
    state === 'fixing' ||
    state === 'proposed' ||
    undosOn(requestAsOwner(request), setting.now).length > 0;
  return { message: card, gist: card, isResolved: !hasMoreToCome };
}

/** The private answer to whoever asked. */
export function toRequest({ request, hasCalled, post }: { request: Request; hasCalled: boolean; post: Whereabouts }) {
  const [offer] = request.offers;
  const next = isWaiting(request)
    ? md`*${offer?.remedy.title}* waits for approval on ${pointerTo(post)}.`
    : md`*${offer?.remedy.title}* can't be approved in Slack: ${pointerTo(post)} says why, and has the command.`;
  const late = 'Slack has not taken the card yet. If podmedic is not in that channel, invite it.';
  return say(
    join(['Nothing has been changed.', next, hasCalled && 'Its thread asks the approvers.', !post.link && late], ' '),
  );
}

export const toWithdraw = () => say('The request has been withdrawn.');

/** For `status`. */
export function describeWaiting({ offers: [offer], by, approvals }: Request, card: Whereabouts): Markup {
  const who = Object.keys(approvals).length ? 'a second approver' : 'approval';
  return md`🙋 *${offer?.remedy.title}* in ${offer?.remedy.target.namespace}, asked by ${mention(by.id)}, waits for ${who} on ${pointerTo(card)}.`;
}

export function renderLostRequest({ event_type, event_payload: payload }: Metadata): Message {
  const { kind, object, namespace, cluster } = payload;
  const text = `Redis has lost the request to ${kind} ${object} in ${namespace} on ${cluster}. See with \`why\` how that stands, and ask again if need be.`;
  return { ...say(text), metadata: { event_type, event_payload: { ...payload, state: 'lost' } } };
}
