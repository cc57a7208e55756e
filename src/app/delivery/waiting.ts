import type { Incident } from '../../incident/incident.ts';
import { lineIdOf, type Post, PRIORITY } from '../../incident/post.ts';
import type { ClusterContext, Dependencies } from '../context.ts';
import { commitIncident, tellIncident } from '../state/incidents.ts';
import { ensurePost } from './outbox.ts';

/** A victim whose root has a card in another channel gets a line in its own, shared with the others there. */
export async function joinLine(context: ClusterContext, incident: Incident): Promise<void> {
  const { cluster, policy, chat } = context;
  const { route, severity } = incident;
  const id = lineIdOf(incident);
  if (!id) return;
  const channel = await chat.channelId(route.channel);
  const fallback = { channel: policy.defaultChannel, mayShow: false };
  const priority = severity === 'outage' ? PRIORITY.outage : PRIORITY.alert;
  const line = await ensurePost(
    context,
    { id, cluster, channel, content: { kind: 'line' }, priority, fallback },
    incident.id,
  );
  await commitIncident(context, incident.id, { type: 'placed', post: { id: line.id, kind: 'line' }, severity });
}

/** In a wide outage a card waits long for its turn, and by then a root may speak for all that it shows. */
export async function withdrawIfHeld(dependencies: Dependencies, card: Post, incidents: Incident[]): Promise<boolean> {
  if (!incidents.every(({ dependence }) => dependence?.hold)) return false;
  const isAsRead = (it: Post | undefined) => !it?.attempt && !it?.ts && it?.joinedAt === card.joinedAt;
  // The card goes first: if the bot dies here, it is restored and nothing is left untold.
  if (await dependencies.store.posts.update(card.id, (it) => (isAsRead(it) ? undefined : it))) return false;
  for (const incident of incidents) await tellIncident(dependencies, incident, { type: 'withdrawn', post: card.id });
  return true;
}
