import { alertOfCard } from '../../incident/alerts.ts';
import { type Incident, isLive, newEpisode, newIncident, type StoredFinding } from '../../incident/incident.ts';
import { keyOf, type ObjectRef } from '../../objects/ref.ts';
import { redact } from '../../redact/redact.ts';
import type { ClusterContext, Needs } from '../context.ts';
import { commitIncident, recentIncidents, subjectPointer } from '../state/incidents.ts';

interface Card {
  id: string;
  ref: ObjectRef;
  channel: string;
  postedAt: number;
  mode?: string;
}

/** The subject's current incident. If its document or its pointer has been set aside, its open card goes on. */
export async function incidentOf(context: ClusterContext, ref: ObjectRef): Promise<Incident | undefined> {
  const { incidents, posts, pointers } = context.store;
  const pointer = subjectPointer(context.cluster, keyOf(ref));
  // Amending renews its lifetime.
  const id = await pointers.amend(pointer, (current) => current);
  if (!id) return (await pointers.exists(pointer)) ? pointAgain(context, ref, pointer) : undefined;
  const incident = await incidents.get(id);
  const card = incident ? undefined : await posts.get(id);
  if (!card?.ts) return incident;
  if (!card.resolvedAt) return recoverIncident(context, { id, ref, channel: card.channel, postedAt: card.createdAt });
  // Its id must not serve again, or the next outage would be a silent edit of the old card.
  return pointers.update(pointer, () => undefined);
}

async function pointAgain(context: ClusterContext, ref: ObjectRef, pointer: string): Promise<Incident | undefined> {
  const live = (await recentIncidents(context)).find((it) => keyOf(it.ref) === keyOf(ref) && isLive(it));
  if (live) await context.store.pointers.update(pointer, (current) => current ?? live.id);
  return live;
}

/** Makes an open incident of the little that a card tells, unless there is one. */
export async function recoverIncident(
  context: Needs<'store' | 'clock' | 'config' | 'cluster' | 'modes'>,
  { id, ref, channel, postedAt, mode }: Card,
): Promise<Incident | undefined> {
  const incident: Incident = {
    ...newIncident(id, context.cluster, ref, { channel, links: [] }, postedAt),
    observedAt: 0,
    phase: { name: 'open' },
    episode: { ...newEpisode(1, 'low', postedAt), isFoundAgain: true },
    findings: mode ? [findingNamed(context, mode)] : [],
    post: { id, kind: 'card' },
    alerts: alertOfCard(mode ?? '', context.clock.now(), context.config.waits),
  };
  return (await commitIncident(context, id, { type: 'recovered-from-card', incident })).state;
}

/** It stands if the failure has passed before it can be diagnosed again. */
function findingNamed({ modes }: Needs<'modes'>, id: string): StoredFinding {
  const title = modes.find(({ definition }) => definition.id === id)?.definition.title ?? id;
  const nothing = { evidence: [], next: [], detail: [], links: [], changes: [], unread: [] };
  return {
    ...nothing,
    id,
    title,
    cause: redact(''),
    confidence: 'certain',
    object: null,
    settle: 'none',
    alerts: true,
  };
}
