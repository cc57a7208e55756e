import { conditionOf, isTrue, type KubeObject } from '../../objects/kinds.ts';
import { isFinished } from '../../objects/pods.ts';
import { SECOND } from '../../text/duration.ts';
import { count } from '../../text/words.ts';
import { cured, notCured, type Trial, type Verification, waiting } from '../trial.ts';
import { isLive, podsOf, replicasOf } from '../workload.ts';

/** For a cache to hear of a new Job. */
const SEEN_WITHIN = 30 * SECOND;

/** By its own Job, as a scheduled one may end meanwhile. */
function judgeRun({ subject, receipt, view, appliedAt }: Trial): Verification {
  const [made] = receipt?.created ?? [];
  const job = subject.children.find(({ metadata }) => metadata.name === made?.name);
  if (!job) {
    const why = `The Job ${made?.name} was deleted before its outcome was seen.`;
    return view.now - appliedAt > SEEN_WITHIN ? { outcome: 'unclear', why } : waiting('The Job has not appeared yet.');
  }
  const { name } = job.metadata;
  if (isTrue(job, 'Failed')) return notCured(`The Job ${name} failed (${conditionOf(job, 'Failed')?.reason}).`);
  return isTrue(job, 'Complete')
    ? cured(`The Job ${name} succeeded.`)
    : waiting(`The Job ${name} has not finished yet.`);
}

/** What only a requested change can come to. Undefined where it is judged by its pods, as any fix is. */
export function judgeRequested(trial: Trial, workload: KubeObject): Verification | undefined {
  const { remedy, subject, view, appliedAt, steadyFor } = trial;
  if (remedy.kind === 'run') return judgeRun(trial);
  const replicas = replicasOf(workload);
  const [step] = remedy.steps;
  if (remedy.kind === 'rollback' && !replicas)
    return { outcome: 'unclear', why: 'The template has gone back, but there are no pods to try it.' };
  if (remedy.kind !== 'scale' || step?.type !== 'scale') return undefined;
  // At the old number, this may be a cache that lags. Whether it was reverted is for its fate to say.
  if (replicas === step.before) return waiting('The new number of replicas does not show yet.');
  if (replicas !== step.after) return notCured(`Something else has since scaled it to ${replicas}.`);
  const pods = podsOf(subject, workload).filter((pod) => (replicas ? isLive(pod) : !isFinished(pod)));
  if (pods.length > replicas) return waiting(`${count(pods.length - replicas, 'pod has', 'pods have')} yet to stop.`);
  if (replicas) return undefined;
  return view.now - appliedAt < steadyFor
    ? waiting('It must stay at 0 for a while.')
    : cured('All its pods have stopped.');
}
