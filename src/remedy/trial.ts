import type { ClusterView, Known } from '../diagnosis/cluster-view.ts';
import type { Finding } from '../diagnosis/finding.ts';
import { gatherSubject } from '../diagnosis/gather-subject.ts';
import type { Subject } from '../diagnosis/subject.ts';
import { type KubeObject, type Pod, timeOf } from '../objects/kinds.ts';
import { containersOf, readinessChangedAt } from '../objects/pods.ts';
import { MINUTE } from '../text/duration.ts';
import type { Receipt, Remedy } from './remedy.ts';
import { changesObject, type Target } from './step.ts';

const LONGEST_WATCH = 10 * MINUTE;

export interface Trial {
  remedy: Remedy;
  receipt?: Receipt;
  appliedAt: number;
  /** The id of the finding that the remedy answered. */
  failedMode: string;
  /** The subject and its findings as they are now. */
  subject: Subject;
  findings: Finding[];
  view: ClusterView;
  steadyFor: number;
  /** Counted from `appliedAt`, and put off by as much as `steadyFor` is stretched. */
  giveUpAfter: number;
}

export type Aftermath = Pick<Trial, 'remedy' | 'appliedAt' | 'subject' | 'view'>;

export interface Verification {
  outcome: 'waiting' | 'cured' | 'not-cured' | 'unclear';
  why: string;
}

export const waiting = (why: string): Verification => ({ outcome: 'waiting', why });
export const cured = (why: string): Verification => ({ outcome: 'cured', why });
export const notCured = (why: string): Verification => ({ outcome: 'not-cured', why });

/** Long enough for a failure that used to take this long to have come back, if it were going to. */
export function watchPeriod({ steadyFor }: Trial, failedAfter: number): number {
  return Math.max(steadyFor, Math.min(LONGEST_WATCH, 1.5 * failedAfter));
}

export function steadySince(pod: Pod): number {
  const starts = containersOf(pod).map(({ status }) => timeOf(status?.state?.running?.startedAt) ?? 0);
  return Math.max(readinessChangedAt(pod) ?? 0, ...starts);
}

interface Located {
  subject: Subject;
  object: KubeObject;
}

function within(subject: Subject, { uid }: Target): Known<Located> {
  const object = [subject.object, ...subject.children].find(({ metadata }) => metadata.uid === uid);
  return object ? { state: 'present', value: { subject, object } } : { state: 'absent' };
}

/** The object as it is now, in the trial's subject or in one of its own. Absent once it has been replaced. */
export function locate({ subject, view }: Pick<Trial, 'subject' | 'view'>, target: Target): Known<Located> {
  const near = within(subject, target);
  if (near.value) return near;
  const other = gatherSubject(target, view, { asked: false });
  return other.state === 'present' ? within(other.value, target) : other;
}

export function locateTarget(trial: Pick<Trial, 'subject' | 'view' | 'remedy'>): Known<Located> {
  const { steps, target } = trial.remedy;
  return steps.some(changesObject) ? locate(trial, target) : within(trial.subject, target);
}
