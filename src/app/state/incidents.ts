import type { IncidentEffect, IncidentEvent, IncidentStep } from '../../incident/events.ts';
import { type Incident, isLive } from '../../incident/incident.ts';
import { reduceIncident } from '../../incident/reduce.ts';
import { keyOf, type ObjectRef } from '../../objects/ref.ts';
import { DAY } from '../../text/duration.ts';
import type { Needs } from '../context.ts';
import { commit, newId } from './commit.ts';
import { commitWithJob } from './work.ts';

type Storage = Needs<'store' | 'clock' | 'config'>;
type Address = Pick<Incident, 'id' | 'cluster'>;

/** The one place that stores a change to an incident. The caller sees to it that the effects are carried out. */
export function commitIncident({ store, clock, config }: Storage, id: string, event: IncidentEvent) {
  return commit<Incident, IncidentEffect, IncidentStep>(store.incidents, id, (current) =>
    reduceIncident(current, event, clock.now(), config.waits),
  );
}

export function tellIncident(context: Storage & Needs<'queues'>, { id, cluster }: Address, event: IncidentEvent) {
  return commitWithJob(context, cluster, { effects: id }, () => commitIncident(context, id, event));
}

export const subjectPointer = (cluster: string, key: string) => `subject:${cluster}:${key}`;

export async function currentIncident(
  context: Needs<'store' | 'cluster'>,
  ref: ObjectRef,
): Promise<Incident | undefined> {
  const id = await context.store.pointers.get(subjectPointer(context.cluster, keyOf(ref)));
  return id ? context.store.incidents.get(id) : undefined;
}

/** The id for the incident that follows `previous`. Replicas that ask at once get the same one. */
export function nextIncidentId(
  { store, cluster }: Needs<'store' | 'cluster'>,
  ref: ObjectRef,
  previous: Incident | undefined,
  id = newId(),
): Promise<string> {
  return store.pointers.update(subjectPointer(cluster, keyOf(ref)), (current) =>
    current && current !== previous?.id ? current : id,
  );
}

/** A later outage of the subject has opened, under this incident or under a newer one. */
export async function hasLaterEpisode(
  context: Needs<'store' | 'cluster'>,
  { subject, incident, episode }: { subject: ObjectRef; incident: string; episode: number },
): Promise<boolean> {
  const latest = await currentIncident(context, subject);
  return !!latest && latest.episode.number > (latest.id === incident ? episode : 0);
}

/** Keeps the list of recent incidents in step with one. Every reconcile does so, which also mends a missed step. */
export async function listAsRecent({ store, clock, config }: Storage, incident: Incident): Promise<void> {
  const { id, cluster, phase } = incident;
  const recent = store.recentIncidents(cluster);
  const now = clock.now();
  await Promise.all([
    recent.set(id, phase.name === 'resolved' && !isLive(incident) ? phase.at : now + DAY),
    recent.forgetUpTo(now - config.waits.reopen),
  ]);
}

/** Those that are live, and those resolved so recently that they could reopen. */
export async function recentIncidents(context: Storage & Needs<'cluster'>): Promise<Incident[]> {
  const { store, cluster, clock, config } = context;
  return store.incidents.getMany(await store.recentIncidents(cluster).since(clock.now() - config.waits.reopen));
}
