import { hasKind, isKind, type Pod, timeOf } from '../objects/kinds.ts';
import { containersOf, isReady, lastEnding } from '../objects/pods.ts';
import { describeDuration, SECOND } from '../text/duration.ts';
import { count, listOf } from '../text/words.ts';
import { freshPods } from './fresh.ts';
import type { Victim } from './remedy.ts';
import type { Step } from './step.ts';
import {
  type Aftermath,
  cured,
  locate,
  locateTarget,
  notCured,
  steadySince,
  type Trial,
  type Verification,
  waiting,
  watchPeriod,
} from './trial.ts';
import { sitsInBackOff } from './victims.ts';
import { isLive, podsOf } from './workload.ts';

/** For a ready pod or a changed Service to reach the nodes' proxies. */
const REACHES_PROXIES = 3 * SECOND;
/** Cluster DNS remembers for this long that a name did not exist. */
const REACHES_DNS = 30 * SECOND;

/** Since when the root has been able to answer a call, if it is. */
function servingSince(trial: Aftermath): number | undefined {
  const root = locateTarget(trial).value;
  if (!root) return undefined;
  if (isKind(root.object, 'Service')) return trial.appliedAt;
  const ready = freshPods({ ...trial, subject: root.subject }, root.object).filter(isReady);
  return ready.length ? Math.max(trial.appliedAt, Math.min(...ready.map(steadySince))) : undefined;
}

/** Since when the root and the victims between have all been able to answer this one, if they are. */
function reachableSince(trial: Aftermath, { through = [] }: Pick<Victim, 'through'>, rootSince: number) {
  const between = trial.remedy.victims?.filter(({ target }) => through.includes(target.uid)) ?? [];
  const times = between.map(({ target }) => {
    const found = locate(trial, target);
    const ready = found.value?.subject.pods.filter(isReady) ?? [];
    return found.state === 'absent' ? rootSince : Math.min(...ready.map(steadySince));
  });
  const since = Math.max(rootSince, ...times);
  return Number.isFinite(since) ? since : undefined;
}

/** Those of the steps for `Writer.restartVictims` whose time has come. Sooner, a victim would only crash again. */
export function dueRestarts(trial: Aftermath): Step[] {
  const { remedy, appliedAt, view } = trial;
  const restarts = remedy.steps.filter((step) => step.type === 'restart-victim');
  const rootSince = restarts.length ? servingSince(trial) : undefined;
  if (rootSince === undefined) return [];
  return restarts.filter(({ target }) => {
    const since = reachableSince(trial, remedy.victims?.find((it) => it.target.uid === target.uid) ?? {}, rootSince);
    if (since === undefined || view.now - since < REACHES_PROXIES) return false;
    return locate(trial, target).value?.subject.pods.some((pod) => sitsInBackOff(pod, appliedAt, view.now));
  });
}

function hasFailedSince(pod: Pod, since: number): boolean {
  return containersOf(pod).some(({ status }) => {
    const ending = lastEnding(status);
    const isDown = !status?.state?.running && (status?.restartCount ?? 0) >= 2;
    return isDown && !!ending?.exitCode && (timeOf(ending.startedAt) ?? 0) > since;
  });
}

function stateOf(trial: Trial, { target, failedAfter = 0, through }: Victim, rootSince: number) {
  const found = locate(trial, target);
  if (found.state === 'unknown') return 'recovering';
  // What is gone, switched off or runs only now and then can't show a cure.
  if (!found.value || hasKind(target, 'CronJob') || hasKind(target, 'Job')) return 'untold';
  const { subject, object } = found.value;
  if (subject.impact.wanted === 0) return 'untold';
  const since = reachableSince(trial, { through }, rootSince);
  if (since === undefined) return 'recovering';
  const pods = podsOf(subject, object).filter(isLive);
  if (pods.some((pod) => hasFailedSince(pod, since + REACHES_DNS))) return 'failing';
  const period = watchPeriod(trial, failedAfter);
  const steady = trial.view.now - Math.max(since, ...pods.map(steadySince));
  return subject.healthy && steady >= period ? 'recovered' : 'recovering';
}

/** Those in other namespaces are only counted, as the card's readers may not know of them. */
function namesOf(victims: Victim[], home: string | undefined): string {
  const names = victims.filter(({ target }) => target.namespace === home).map(({ target }) => target.name);
  const others = victims.length - names.length;
  return listOf([...names, ...(others ? [`${count(others, 'workload')} elsewhere`] : [])], 6);
}

/** Holds the root's own verification to what has become of its victims. */
export function judgeVictims(trial: Trial, ofRoot: Verification): Verification {
  const { remedy, subject, view } = trial;
  if (!remedy.victims?.length || ofRoot.outcome === 'not-cured') return ofRoot;
  const since = servingSince(trial);
  if (since === undefined) return ofRoot;
  const states = remedy.victims.map((victim) => ({ victim, state: stateOf(trial, victim, since) }));
  const those = (wanted: string) => states.filter(({ state }) => state === wanted).map(({ victim }) => victim);
  const named = (state: string) => namesOf(those(state), subject.ref.namespace);
  if (those('failing').length) {
    const serving = `The fix has been at work for ${describeDuration(view.now - since)}`;
    return notCured(`${serving}, but ${named('failing')} failed again.`);
  }
  if (ofRoot.outcome !== 'cured') return ofRoot;
  if (those('recovering').length) return waiting(`Waiting for ${named('recovering')} to recover.`);
  return those('recovered').length ? cured(`${ofRoot.why} Recovered too: ${named('recovered')}.`) : ofRoot;
}
