import { standsForAlerts } from '../../alerts/alert.ts';
import { hasOutlivedItsAlerts, isLongOver } from '../../incident/alerts.ts';
import type { Observation } from '../../incident/events.ts';
import { type Incident, isActive, isLive, newIncident, showsFailure } from '../../incident/incident.ts';
import { mayHaveUnreadCard } from '../../incident/installation.ts';
import { type Circumstances, nextReconcile } from '../../incident/next-reconcile.ts';
import { culpritKey } from '../../incident/post.ts';
import { reduceIncident } from '../../incident/reduce.ts';
import { hasRunItsCourse } from '../../incident/short-lived.ts';
import { isReady } from '../../objects/pods.ts';
import { keyOf, type ObjectRef } from '../../objects/ref.ts';
import { isWatched } from '../../policy/scope.ts';
import { SECOND } from '../../text/duration.ts';
import type { ClusterContext } from '../context.ts';
import { Collector } from '../diagnosing/collector.ts';
import type { Diagnosis } from '../diagnosing/diagnose.ts';
import { diagnoseUnderPolicy } from '../diagnosing/under-policy.ts';
import { resumeLostFixes, wakeFixes } from '../state/fixes.ts';
import { commitIncident, listAsRecent, nextIncidentId } from '../state/incidents.ts';
import { tellRoots, victimsOfRoot } from '../state/victims.ts';
import { encodeRef, queueReconcile } from '../state/work.ts';
import { withAlerts, withoutObject } from './alerted.ts';
import { withBorrowedFinding } from './chain.ts';
import { changesAround } from './changes.ts';
import { carryOutEffects } from './effects.ts';
import { incidentOf } from './from-card.ts';
import { confirmed, leadingReport, observationOf } from './observation.ts';
import { offersFor } from './offers.ts';

/** Diagnoses one subject as it is now, and tells its incident. Returns after how long to do so again. */
export async function reconcile(context: ClusterContext, ref: ObjectRef): Promise<number | undefined> {
  const { store, cluster, policy, clock } = context;
  const [key, name] = [keyOf(ref), encodeRef(ref)];
  const installation = await context.installation();
  const [previous, victims, logWantedAt, isAwaited] = await Promise.all([
    incidentOf(context, ref),
    victimsOfRoot(context, ref),
    store.logsWanted(cluster).scoreOf(key),
    store.awaited(cluster).scoreOf(key),
    // From here on, a change that this reconcile is too early to see brings another.
    store.followed(cluster).set(name, clock.now()),
  ]);
  if (!isWatched(policy, ref.namespace) && !previous) return void (await store.followed(cluster).remove(name));

  const at = clock.now();
  const hasReadLog = isLogDue(previous, !!logWantedAt, at);
  const { collector, diagnosed } = await diagnoseTop(context, ref, hasReadLog, !!isAwaited, victims);
  if (previous?.isInLogOnly && collector.missedLog) collector.complete = false;
  const seen: Observation = diagnosed
    ? await observationOf(context, collector, diagnosed, { at, previous, hasReadLog, victims })
    : withoutObject(ref, at);
  const observation = await withAlerts(context, collector, previous, seen, victims);
  const isUnknown = !previous && observation.type === 'failing';
  if (isUnknown && mayHaveUnreadCard(installation, observation.route.channel, observation.failingSince, at))
    return 15 * SECOND;
  const { incident, wasStale } = await tell(context, ref, previous, observation, collector, diagnosed, victims);
  await tellRoots(context, previous, incident);

  // A log that could not be read gets one more try.
  const isLogStillWanted = !!logWantedAt && collector.missedLog && at - logWantedAt < policy.waits.recheck;
  const about = circumstancesOf(context, diagnosed);
  const hasLiveFixes = await wakeFixes(context, ref);
  const isFollowed = hasLiveFixes || !about.healthy || (incident && isLive(incident));
  await Promise.all([
    logWantedAt && !isLogStillWanted && store.logsWanted(cluster).remove(key),
    isAwaited && store.awaited(cluster).remove(key),
    !isFollowed && store.followed(cluster).remove(name),
  ]);
  if (wasStale) return SECOND;
  // Counted from the reading, so that a deadline which has passed since then is not missed.
  const next = nextReconcile(incident, about, at, policy.waits) ?? (isLogStillWanted && at + policy.waits.recheck);
  return next ? next - clock.now() : undefined;
}

function isLogDue(previous: Incident | undefined, isWanted: boolean, now: number): boolean {
  if (!previous) return isWanted;
  return hasOutlivedItsAlerts(previous, now) ? isWanted && !isActive(previous) : isWanted || !!previous.isInLogOnly;
}

/** What has come to belong to another workload is gone as a subject, and is reconciled as part of that one. */
async function diagnoseTop(
  context: ClusterContext,
  ref: ObjectRef,
  readsRunningLog: boolean,
  isUrgent: boolean,
  victims: Incident[],
) {
  const reader = isUrgent ? context.urgentReader : context.reader;
  if (standsForAlerts(ref)) return { collector: new Collector(reader) };
  const { collector, diagnosed } = await diagnoseUnderPolicy(context, ref, { asked: false, readsRunningLog, reader });
  const top = diagnosed?.subject.ref ?? ref;
  if (keyOf(top) === keyOf(ref)) {
    const hasNoFailure = diagnosed && !leadingReport(diagnosed);
    return { collector, diagnosed: hasNoFailure ? await withBorrowedFinding(context, diagnosed, victims) : diagnosed };
  }
  await queueReconcile(context, top, 'trouble');
  return { collector };
}

async function tell(
  context: ClusterContext,
  ref: ObjectRef,
  previous: Incident | undefined,
  seen: Observation,
  collector: Collector,
  diagnosed: Diagnosis | undefined,
  victims: Incident[],
): Promise<{ incident?: Incident; wasStale?: boolean }> {
  const { store, cluster, policy } = context;
  const target = await incidentFor(context, ref, previous, seen);
  if (!target) return {};
  const first = target === previous ? undefined : target;
  const { state: expected } = reduceIncident(target, { type: 'observed', observation: seen }, seen.at, policy.waits);
  const wouldResolve = isActive(target) && expected?.phase.name === 'resolved';
  const observation = wouldResolve && diagnosed ? await confirmed(context, ref, seen) : seen;
  // Nothing is dry-run for a failure that may yet pass by itself.
  if (observation.type === 'failing' && diagnosed && expected?.phase.name === 'open')
    observation.offers = await offersFor(context, target, diagnosed, collector, victims);
  if (diagnosed && expected && observation.type !== 'gone' && isActive(expected) !== isActive(target))
    observation.changes = await changesAround(context, collector, diagnosed, expected);
  const { state, refusal, hasPending } = await commitIncident(context, target.id, {
    type: 'observed',
    observation,
    first,
  });
  if (!state) {
    await store.recentIncidents(cluster).remove(target.id);
    return {};
  }

  const culprit = showsFailure(state) && culpritKey(state.findings[0]?.culprit);
  await Promise.all([
    listAsRecent(context, state),
    culprit && store.victims(cluster, culprit).set(state.id, observation.at),
  ]);
  const incident = hasPending ? await carryOutEffects(context, state.id) : state;
  await resumeLostFixes(context, state.fixes);
  return { incident, wasStale: !!refusal };
}

/** The incident that this observation belongs to: the current one, a new one, or none. */
async function incidentFor(context: ClusterContext, ref: ObjectRef, previous: Incident | undefined, seen: Observation) {
  if (seen.type !== 'failing') return previous;
  if (previous && !isLongOver(previous, seen.at, context.policy.waits)) return previous;
  return newIncident(await nextIncidentId(context, ref, previous), context.cluster, ref, seen.route, seen.at);
}

function circumstancesOf({ cache }: ClusterContext, diagnosed: Diagnosis | undefined): Circumstances {
  if (!diagnosed) return { healthy: true, isSignalled: false };
  const { ref, healthy, troubled, failingSince } = diagnosed.subject;
  // A pod that is ready between its crashes turns healthy by time alone.
  const isSignalled = troubled.length ? !troubled.some(isReady) : !healthy && cache.follows(ref);
  return { healthy: healthy || hasRunItsCourse(diagnosed.subject), isSignalled, failingSince };
}
