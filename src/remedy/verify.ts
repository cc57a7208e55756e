import { hasKind, isKind, isTrue, type Kinds, type KubeObject, type Pod, timeOf } from '../objects/kinds.ts';
import { containersOf, isReady, lastEnding } from '../objects/pods.ts';
import { allowanceOf } from '../objects/probes.ts';
import { describeSelector } from '../objects/selectors.ts';
import { describeDuration, MINUTE, SECOND } from '../text/duration.ts';
import { count } from '../text/words.ts';
import { accessNeeded, identityOf } from './access.ts';
import { freshPods, freshRuns } from './fresh.ts';
import { READ_VERBS } from './grantable.ts';
import { judgeRequested } from './requested/verify.ts';
import { changesObject } from './step.ts';
import {
  cured,
  locateTarget,
  notCured,
  steadySince,
  type Trial,
  type Verification,
  waiting,
  watchPeriod,
} from './trial.ts';
import { judgeVictims } from './verify-victims.ts';
import { accountOf, isHeldBack, isLive, podSpecOf, podsOf, replicasOf, updatesOnDelete } from './workload.ts';

/** Time for a new pod to be placed, pull its image and start. */
const STARTING_TIME = 2 * MINUTE;
/** For the kubelet to bring a changed ConfigMap into the volume of a pod that stays. */
const SYNC_TIME = 90 * SECOND;

function longestAllowance(workload: KubeObject, probe: 'livenessProbe' | 'startupProbe'): number {
  const containers = containersOf({ spec: podSpecOf(workload) });
  return Math.max(0, ...containers.map(({ spec }) => allowanceOf(spec[probe]))) * SECOND;
}

function periodFor(trial: Trial, workload: KubeObject): number {
  const killTime = trial.failedMode.startsWith('probe.') ? longestAllowance(workload, 'livenessProbe') : 0;
  return watchPeriod(trial, Math.max(killTime, trial.remedy.failedAfter ?? 0));
}

/** One restart that recovers proves nothing, unless it is the very failure that was to be cured. */
function hasFailedAgain(pod: Pod, { appliedAt, remedy }: Trial): boolean {
  const stayed = remedy.steps.some(changesObject) && (timeOf(pod.metadata.creationTimestamp) ?? 0) < appliedAt - SECOND;
  const since = stayed ? appliedAt + SYNC_TIME : appliedAt - SECOND;
  return containersOf(pod).some(({ status }) => {
    const ending = lastEnding(status);
    if (!ending?.exitCode || (timeOf(ending.startedAt) ?? timeOf(ending.finishedAt) ?? 0) < since) return false;
    if (ending.reason === 'OOMKilled' && remedy.kind === 'raise-memory') return true;
    return (status?.restartCount ?? 0) >= 2 && !status?.state?.running && status?.state?.terminated?.exitCode !== 0;
  });
}

function judgePods(trial: Trial, workload: KubeObject, period: number): Verification {
  const { subject, view, appliedAt, remedy, findings } = trial;
  const fresh = freshPods(trial, workload);
  const relapsed = fresh.find((pod) => hasFailedAgain(pod, trial));
  if (relapsed) return notCured(`${relapsed.metadata.name} has failed again since the fix.`);

  const patience = Math.max(STARTING_TIME, period) + longestAllowance(workload, 'startupProbe');
  const unready = fresh.filter((pod) => !isReady(pod));
  const startedAt = (pod: Pod) => Math.max(appliedAt, timeOf(pod.metadata.creationTimestamp) ?? 0);
  const stuck = unready.find((pod) => view.now - startedAt(pod) > patience);
  // The walk over a volume's files may have to be made once more.
  if (stuck && findings.some(({ alerts }) => alerts) && remedy.kind !== 'set-fs-group-policy') {
    return notCured(
      `${stuck.metadata.name} is still not ready after ${describeDuration(view.now - startedAt(stuck))}.`,
    );
  }
  if (!fresh.length) return waiting('No pod with the fix has appeared yet.');
  if (unready.length)
    return waiting(`${count(unready.length, 'pod with the fix is', 'pods with the fix are')} not ready yet.`);

  const live = podsOf(subject, workload).filter(isLive);
  const staysOld = (pod: Pod) =>
    isReady(pod) && (remedy.kind === 'evict' || updatesOnDelete(workload) || isHeldBack(workload, pod));
  if (live.some((pod) => !fresh.includes(pod) && !staysOld(pod)) || live.length < replicasOf(workload)) {
    return waiting('The rollout is still going on.');
  }
  const steady = view.now - Math.max(appliedAt, ...fresh.map(steadySince));
  if (steady < period) return waiting(`The pods must stay ready for ${describeDuration(period)}.`);
  if (findings.some(({ id }) => id === trial.failedMode))
    return waiting('The pods are ready, but the failure still shows.');
  const ready = `${count(fresh.length, 'pod has', 'pods have')} been ready for ${describeDuration(steady)} without a restart`;
  if ((remedy.failedAfter ?? 0) <= steady) return cured(`${ready}.`);
  return {
    outcome: 'unclear',
    why: `${ready}, but the failure used to take ${describeDuration(remedy.failedAfter ?? 0)}.`,
  };
}

function judgeRuns(trial: Trial, workload: KubeObject): Verification {
  const runs = freshRuns(trial, workload);
  const ended = (type: string) => runs.find((run) => isTrue(run, type))?.metadata.name;
  if (ended('Failed')) return notCured(`The run ${ended('Failed')} failed too.`);
  if (ended('Complete')) return cured(`The run ${ended('Complete')} succeeded.`);
  return waiting(runs.length ? 'The run with the fix has not finished yet.' : 'The next run has not started yet.');
}

function judgeGrant(trial: Trial, workload: KubeObject, period: number): Verification {
  const { remedy, subject, findings, failedMode, view, appliedAt } = trial;
  const account = identityOf(workload.metadata.namespace ?? '', accountOf(podSpecOf(workload)));
  const granted = accessNeeded(remedy).filter(({ verb }) => READ_VERBS.includes(verb));
  const reviews = granted.map((access) => view.allowed({ ...account, ...access }).value);
  if (view.now - appliedAt < period) return waiting(`The denial must stay away for ${describeDuration(period)}.`);
  if (reviews.includes(undefined)) return waiting('The API server has not confirmed the new access.');
  if (reviews.includes(false) || findings.some(({ id }) => id === failedMode)) {
    return notCured('The pod is still being denied access.');
  }
  return subject.healthy ? cured('The pod is no longer denied access.') : waiting('The pods are not ready yet.');
}

function judgeService({ view, appliedAt, findings, failedMode }: Trial, service: Kinds['Service'], period: number) {
  const { name, namespace } = service.metadata;
  const selected = view.list('Pod', namespace, describeSelector({ matchLabels: service.spec?.selector })).value;
  const ready = selected?.filter((pod) => isLive(pod) && isReady(pod)).length;
  if (!ready) return waiting(`No ready pod is behind ${name} yet.`);
  if (view.now - appliedAt < period) return waiting(`The failure must stay away for ${describeDuration(period)}.`);
  if (findings.some(({ id }) => id === failedMode))
    return waiting('The Service is changed, but the failure still shows.');
  return cured(`The Service ${name} leads to ${count(ready, 'ready pod')}.`);
}

/** Judges a fix by what has happened since it was applied, and by nothing older. */
export function verifyFix(trial: Trial): Verification {
  const { remedy, view, appliedAt, findings, failedMode, steadyFor } = trial;
  const { state, value: found } = locateTarget(trial);
  if (state === 'absent') return { outcome: 'unclear', why: `${remedy.target.name} has been replaced since the fix.` };

  const workload = found?.object;
  const period = workload ? periodFor(trial, workload) : steadyFor;
  const judge = () => {
    if (!workload) return waiting(`${remedy.target.name} can't be read.`);
    if (isKind(workload, 'Service')) return judgeService(trial, workload, period);
    if (remedy.kind === 'grant') return judgeGrant(trial, workload, period);
    const runsToEnd = isKind(workload, 'CronJob') || isKind(workload, 'Job');
    const own = { ...trial, subject: found.subject };
    return judgeRequested(own, workload) ?? (runsToEnd ? judgeRuns(own, workload) : judgePods(own, workload, period));
  };
  const verification = judgeVictims(trial, judge());
  if (verification.outcome !== 'waiting' || view.now - appliedAt < trial.giveUpAfter + period - steadyFor) {
    return verification;
  }
  const successor = findings.find(({ id, alerts }) => alerts && id !== failedMode);
  return successor && !findings.some(({ id }) => id === failedMode) && !hasKind(remedy.target, 'CronJob')
    ? notCured(`It now fails in another way: ${successor.title}.`)
    : {
        outcome: 'unclear',
        why: `${verification.why} podmedic stopped watching after ${describeDuration(view.now - appliedAt)}.`,
      };
}
