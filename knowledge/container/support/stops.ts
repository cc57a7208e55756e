import type { Settle, Values } from '../../../src/diagnosis/finding.ts';
import type { LiveCase } from '../../../src/diagnosis/mode.ts';
import { type ContainerStatus, isTrue, type Pod, timeOf } from '../../../src/objects/kinds.ts';
import { containersOf, isFinished, keepsStopping, lastEnding, type PodContainer } from '../../../src/objects/pods.ts';
import { shortName } from '../../../src/objects/ref.ts';
import { describeDuration, MINUTE, SECOND } from '../../../src/text/duration.ts';
import { count } from '../../../src/text/words.ts';

export interface Placed extends PodContainer {
  pod: Pod;
  /** The workload as kubectl takes it, if its pods can be changed in place. A Job or a bare pod must be made anew. */
  editable?: string;
}

/** A container whose last run ended when it should not have. */
export interface Stop extends Placed {
  ending: NonNullable<ReturnType<typeof lastEnding>>;
  /** Undefined when it never started. */
  ranFor?: number;
  repeats: boolean;
  /** It stopped once and is running again, which is worth an answer and no alert. */
  recovering: boolean;
}

const WAITS_TO_RESTART = /^(CrashLoopBackOff|RunContainerError|PostStartHookError)$/;

export function troubledContainers({ subject }: Pick<LiveCase, 'subject'>): Placed[] {
  const editable = /^(Deployment|StatefulSet|DaemonSet|CronJob)$/.test(subject.ref.kind)
    ? shortName(subject.ref)
    : undefined;
  return subject.troubled.flatMap((pod) => containersOf(pod).map((container) => ({ ...container, pod, editable })));
}

/** Evicted, preempted, out of time or deleted: its containers were stopped from outside. */
export function isBeingRemoved(pod: Pod): boolean {
  return !!pod.metadata.deletionTimestamp || !!pod.status?.reason || isTrue(pod, 'DisruptionTarget');
}

/** The length of its current run so far, and 0 when it is not running. */
export function runningFor(status: ContainerStatus | undefined, now: number): number {
  return now - (timeOf(status?.state?.running?.startedAt) ?? now);
}

/** The stops that explain the subject's trouble now, repeated ones first. */
export function stopsOf(liveCase: LiveCase): Stop[] {
  return troubledContainers(liveCase)
    .flatMap((container) => currentStop(container, liveCase.view.now) ?? [])
    .sort((a, b) => Number(b.repeats) - Number(a.repeats));
}

export function stopsToReport(liveCase: LiveCase): Stop[] {
  return stopsOf(liveCase).filter(({ recovering }) => !recovering || liveCase.subject.asked);
}

function currentStop(container: Placed, now: number): Stop | undefined {
  const { pod, role, status } = container;
  const ending = lastEnding(status);
  if (!ending || isBeingRemoved(pod) || ending.reason === 'ContainerStatusUnknown') return undefined;
  if (role === 'sidecar' && isFinished(pod)) return undefined;
  const mustKeepRunning = role === 'sidecar' || (role === 'container' && pod.spec?.restartPolicy === 'Always');
  if (ending.exitCode === 0 && !mustKeepRunning) return undefined;

  const { waiting, running } = status?.state ?? {};
  if (waiting && !WAITS_TO_RESTART.test(waiting.reason ?? '')) return undefined;
  const [started, finished] = [timeOf(ending.startedAt), timeOf(ending.finishedAt)];
  const ranFor = started && finished ? finished - started : undefined;
  const repeats = keepsStopping(status);
  // A run that has clearly outlived the one before has left that failure behind.
  const benefitOfDoubt = MINUTE + (repeats ? (ranFor ?? 0) : 0);
  if (running && runningFor(status, now) > benefitOfDoubt) return undefined;
  return { ...container, ending, ranFor, repeats, recovering: !!running && !repeats };
}

export function settleFor({ repeats, pod }: Stop): Settle {
  return repeats || (isFinished(pod) && !pod.metadata.ownerReferences?.length) ? 'none' : 'short';
}

/** "The init container migrate". */
export function theContainer({ role, spec }: PodContainer): string {
  return `The ${role} ${spec.name}`;
}

export function valuesOf({ pod, spec, role, editable }: Placed): Values {
  return { pod: pod.metadata.name, container: spec.name, role, image: spec.image, node: pod.spec?.nodeName, editable };
}

/** For the `kubectl logs` step: set only when the run that ended is no longer the current one. */
export function stopValues(stop: Stop): Values {
  return { ...valuesOf(stop), previous: stop.status?.state?.terminated ? undefined : '--previous' };
}

export function describeStop({ pod, spec, status, ending, ranFor }: Stop): string {
  const after = ranFor === undefined ? '' : ` after ${ranFor < SECOND ? 'under a second' : describeDuration(ranFor)}`;
  const restarts = status?.restartCount ? `, ${count(status.restartCount, 'restart')}` : '';
  const how = `${ending.reason ?? 'Terminated'}, exit code ${ending.exitCode}`;
  return `${spec.name} in ${pod.metadata.name}: ${how}${after}${restarts}`;
}
