import { isActive } from '../../incident/incident.ts';
import type { Whereabouts } from '../../incident/post.ts';
import type { ObjectRef } from '../../objects/ref.ts';
import { can, type Principal } from '../../policy/can.ts';
import { readersOf } from '../../policy/routing.ts';
import { redact } from '../../redact/redact.ts';
import { overriddenOwner } from '../../remedy/overridden-owner.ts';
import { noteOnOwner } from '../../remedy/ownership.ts';
import { planWish } from '../../remedy/requested/plan.ts';
import type { Wish } from '../../remedy/requested/wish.ts';
import { describeObject } from '../../render/phrases.ts';
import { isWaiting, type Request } from '../../request/request.ts';
import { pollFor } from '../../text/clock.ts';
import { SECOND } from '../../text/duration.ts';
import { InputError } from '../../text/errors.ts';
import type { ClusterContext } from '../context.ts';
import { Collector } from '../diagnosing/collector.ts';
import { findSubject } from '../diagnosing/diagnose.ts';
import { planOptions } from '../diagnosing/under-policy.ts';
import { authorise, signerOf } from '../fixes/authorise.ts';
import { offersOf } from '../fixes/offer.ts';
import { callApprovers } from '../requests/offers.ts';
import type { Asker } from '../state/calls.ts';
import { newId } from '../state/commit.ts';
import { currentIncident } from '../state/incidents.ts';
import { recentRequests, tellRequest } from '../state/requests.ts';
import { pressedOwner } from './press.ts';
import { insist, presserOf, principalOf } from './principal.ts';

const WAIT_FOR_CARD = 5 * SECOND;

/** Changes nothing in the cluster: it plans what was asked for, and posts that for approval. */
export async function makeRequest(context: ClusterContext, asker: Asker, named: ObjectRef, wish: Wish) {
  const { policy, cluster, clock } = context;
  const principal = await principalOf(context, asker);
  if (!policy.fixes.enabled || !policy.fixes.requests) {
    const [what, key] = policy.fixes.enabled ? ['Requests', 'fixes.requests'] : ['Fixes', 'fixes.enabled'];
    throw new InputError(`${what} are switched off on ${cluster}. Whoever runs podmedic can change that with ${key}.`);
  }
  const channels = await channelsFor(context, principal, named);
  await context.installation();
  const id = newId();
  const { subject, remedy } = await plan(context, named, wish);
  const at = clock.now();
  const offers = await offersOf(context, { owner: id, remedy, subject, standing: [], now: at, wake: { request: id } });
  if (offers.some(({ delivery }) => delivery.by === 'command' && delivery.reason === 'dry-run-unanswered'))
    throw new Error(`${cluster} did not answer the dry run, so nothing was requested. Try again.`);

  const by = signerOf(principal.person);
  // A withheld remedy has no steps left by which to tell.
  const mayBeReverted = remedy.withheld ? wish.kind !== 'run' : overriddenOwner(remedy, subject);
  const owner = mayBeReverted && noteOnOwner(subject, [remedy]);
  const request: Request = {
    ...{
      id,
      cluster,
      ref: subject.ref,
      revision: wish.kind === 'rollback' ? wish.revision : undefined,
      by,
      at,
      expiresAt: Math.max(...offers.map(({ expiresAt }) => expiresAt)),
      ...channels,
    },
    ...{ offers, approvals: {}, fixes: [], managedBy: owner ? redact(owner) : undefined },
  };
  await context.store.recentRequests(cluster).set(id, at);
  await tellRequest(context, request, { type: 'made', request });
  const hasCalled = isWaiting(request) && (await callApprovers(context, request));
  return { request, hasCalled, post: await cardOf(context, request, WAIT_FOR_CARD) };
}

/** The card is public, so it goes where it was asked for only if that whole channel may see it. */
async function channelsFor(context: ClusterContext, principal: Principal, ref: ObjectRef) {
  const { policy, store, chat } = context;
  insist(can(policy, principal, 'read', { namespace: ref.namespace }));
  const incident = await currentIncident(context, ref);
  const card = incident?.post && isActive(incident) ? await store.posts.get(incident.post.id) : undefined;
  const place = { namespace: ref.namespace, postedIn: card?.channel };
  const homeChannel = card?.channel ?? (await chat.channelId(readersOf(policy, ref.namespace).at(-1) ?? ''));
  const here = can(policy, { ...principal, isPublic: true }, 'read', place).allowed && principal.channel?.id;
  return { channel: here || homeChannel, homeChannel };
}

/** Past the cache, as the preview is what gets approved. */
async function plan(context: ClusterContext, named: ObjectRef, wish: Wish) {
  const collector = new Collector(context.directReader);
  const subject = await findSubject(collector, named, { asked: false });
  if (!subject) throw new InputError(`${describeObject(named)} no longer exists. \`scan\` shows what is failing.`);
  const options = await planOptions(context, named.namespace);
  // A refusal may only mean that the view has yet to learn something.
  const remedy = await collector.resolve((view) => {
    try {
      return planWish({ subject, view, options }, named, wish);
    } catch (error) {
      if (error instanceof InputError) return error;
      throw error;
    }
  });
  if (remedy instanceof InputError) throw remedy;
  return { subject, remedy };
}

async function cardOf(
  { store, chat, clock }: ClusterContext,
  { id, channel }: Request,
  patience: number,
): Promise<Whereabouts> {
  const posted = await pollFor(clock, patience, async () => {
    const post = await store.posts.get(id);
    return post?.ts ? { channel: post.channel, ts: post.ts } : undefined;
  });
  return posted ? { channel: posted.channel, link: chat.linkTo(posted) } : { channel };
}

export async function waitingRequests(context: ClusterContext, mayRead: (namespace?: string) => boolean) {
  const waiting = (await recentRequests(context)).filter((it) => isWaiting(it) && mayRead(it.ref.namespace));
  return Promise.all(waiting.map(async (request) => ({ request, card: await cardOf(context, request, 0) })));
}

/** For whoever asked, and for those who could approve it. */
export async function withdrawRequest(context: ClusterContext, asker: Asker, id: string): Promise<void> {
  const { person } = await presserOf(context, asker);
  const owner = await pressedOwner(context, id);
  const offer = owner.offers.at(-1);
  if (person.id !== owner.askedBy?.id && (!offer || (await authorise(context, person.id, offer)).refusal))
    throw new InputError('Only whoever asked for it, or an approver, can withdraw a request. It expires by itself.');
  const { refusal } = await tellRequest(context, owner, { type: 'withdrawn', by: signerOf(person) });
  if (refusal) throw new InputError(`Nothing was withdrawn: ${refusal.why}.`);
}
