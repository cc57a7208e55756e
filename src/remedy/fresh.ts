import { isKind, type KubeObject, type Pod, timeOf } from '../objects/kinds.ts';
import { revisionOf } from '../objects/pods.ts';
import { SECOND } from '../text/duration.ts';
import { applyEdits, invertEdits } from './edits.ts';
import { currentRevision, historyOf } from './history.ts';
import type { Remedy } from './remedy.ts';
import { changesObject, changesTemplate } from './step.ts';
import type { Aftermath } from './trial.ts';
import { isLive, podSpecOf, podsOf } from './workload.ts';

/** A pod's replacement can be made before the eviction has returned, and timestamps drop their milliseconds. */
const CLOCK_SLACK = 10 * SECOND;

/** False once the edit has been reverted, and for what was made before it. */
function hasEdits(remedy: Remedy, object: KubeObject): boolean {
  const step = remedy.steps.find(changesTemplate);
  const spec = podSpecOf(object);
  return step?.type !== 'edit' || (!!spec && !!applyEdits(spec, invertEdits(step.edits)));
}

/** The pods that the fix has reached. */
export function freshPods({ remedy, appliedAt, subject, view }: Aftermath, workload: KubeObject): Pod[] {
  const pods = podsOf(subject, workload).filter(isLive);
  const evicted = remedy.steps.find((step) => step.type === 'evict');
  const isNew = ({ metadata }: Pod) => (timeOf(metadata.creationTimestamp) ?? 0) >= appliedAt - CLOCK_SLACK;
  if (evicted) return pods.filter((pod) => pod.metadata.uid !== evicted.target.uid && isNew(pod));
  const reloads = remedy.steps.some(({ type }) => type === 'reload');
  if (isKind(workload, 'Pod') || (remedy.steps.some(changesObject) && !reloads)) return pods;
  const current = currentRevision(workload, historyOf(workload, subject, view));
  const step = remedy.steps.find(changesTemplate);
  if (!current || !hasEdits(remedy, workload)) return [];
  if (step?.type === 'restart' && current.ref.template === step.template) return [];
  if (step?.type === 'rollback' && current.ref.template !== step.to.template) return [];
  return pods.filter((pod) => revisionOf(pod) === current.hash && (!reloads || isNew(pod)));
}

/** The Jobs that the fix has reached. */
export function freshRuns({ remedy, appliedAt, subject }: Aftermath, workload: KubeObject): KubeObject[] {
  const nudged = remedy.steps.flatMap((step) => (step.type === 'nudge' ? [step.target.uid] : []));
  const isNew = ({ metadata }: KubeObject) =>
    (timeOf(metadata.creationTimestamp) ?? 0) >= appliedAt - SECOND || nudged.includes(metadata.uid ?? '');
  return [workload, ...subject.children].filter((job) => isKind(job, 'Job') && isNew(job) && hasEdits(remedy, job));
}
