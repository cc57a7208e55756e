import type { Subject } from '../../../src/diagnosis/subject.ts';
import { isKind, type Kinds, type Pod } from '../../../src/objects/kinds.ts';
import { containersOf } from '../../../src/objects/pods.ts';
import { controllerOf } from '../../../src/objects/ref.ts';
import { MINUTE } from '../../../src/text/duration.ts';
import { runningFor } from './stops.ts';

const MANY_FAILURES = 3;

/**
 * Every try fails, and quickly. That is worth telling before the Job gives up, which takes ten minutes by default, and
 * with restartPolicy OnFailure removes the pod and its log.
 */
export function getsNowhere({ metadata, spec, status }: Kinds['Job'], pods: Pod[], now: number): boolean {
  const runs = pods
    .filter((pod) => controllerOf(pod)?.uid === metadata.uid)
    .flatMap((pod) => containersOf(pod))
    .filter(({ role }) => role !== 'sidecar')
    .flatMap((container) => container.status ?? []);
  const restarts = runs.map(({ restartCount, state }) => restartCount + Number(!state?.running));
  const failures = Math.max((status?.failed ?? 0) / (spec?.parallelism || 1), ...restarts);
  const isWorking = runs.some((run) => runningFor(run, now) > MINUTE);
  return failures >= MANY_FAILURES && !status?.succeeded && !isWorking;
}

/** The containers that run on in a pod where another has failed for good. Until they end, the Job sees no failure. */
export function outlivers(pod: Pod): string[] {
  const statuses = pod.spec?.restartPolicy === 'Never' ? (pod.status?.containerStatuses ?? []) : [];
  const hasFailed = statuses.some(({ state }) => state?.terminated?.exitCode);
  return hasFailed ? statuses.filter(({ state }) => state?.running).map(({ name }) => name) : [];
}

export function jobOf(pod: Pod, { object, children }: Subject): Kinds['Job'] | undefined {
  const jobs = [object, ...children].filter((candidate) => isKind(candidate, 'Job'));
  return jobs.find(({ metadata }) => metadata.uid === controllerOf(pod)?.uid);
}
