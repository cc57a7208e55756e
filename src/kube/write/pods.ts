import { setTimeout as delay } from 'node:timers/promises';
import { isKind, type Kinds, type KubeObject } from '../../objects/kinds.ts';
import { controllerOf, shortName } from '../../objects/ref.ts';
import { evictionOf } from '../../remedy/commands.ts';
import { currentRevision, revisionsIn, selectorOf } from '../../remedy/history.ts';
import { markOf } from '../../remedy/marks.ts';
import type { Step, Target } from '../../remedy/step.ts';
import { sitsInBackOff } from '../../remedy/victims.ts';
import { blockingPods, templateDigest } from '../../remedy/workload.ts';
import { SECOND } from '../../text/duration.ts';
import { ApiError, hasStatus } from '../client.ts';
import { type Attempt, pathTo, Refused, Stale } from './attempt.ts';
import { touch } from './fields.ts';

const CONTROLLER_PATIENCE = 20 * SECOND;
const POLL_INTERVAL = 200;

export async function evictPod(attempt: Attempt, { target, owner }: Extract<Step, { type: 'evict' }>): Promise<void> {
  // In this order: if a twin of this attempt has evicted the pod, its mark is there to be read.
  const pod = await attempt.find(target);
  const begun = markOf(await attempt.read(owner), attempt.fixId);
  if (pod?.metadata.uid !== target.uid || pod.metadata.deletionTimestamp) {
    if (begun) return;
    throw new Stale(`${shortName(target)} has already gone.`);
  }
  if (!controllerOf(pod)) throw new Stale(`${shortName(target)} no longer has an owner, so it would not come back.`);

  await touch(attempt, owner);
  const body = { ...evictionOf(target), deleteOptions: attempt.deleteOptions(target.uid) };
  await attempt
    .write({ method: 'POST', path: `${pathTo(target, target.name)}/eviction`, body })
    .catch(async (error) => {
      // A budget refuses with 429 or 500, which would otherwise be taken for passing trouble.
      if (error instanceof ApiError && /disruption ?budget/i.test(error.message)) throw new Refused(error.message);
      if (!hasStatus(error, 404, 409)) throw error;
      const now = await attempt.find(target);
      if (now?.metadata.uid === target.uid && !now.metadata.deletionTimestamp) throw new ApiError(503, error.message);
    });
}

/** A pod that is ready just now is left alone: it is serving, and is not waiting for anything. */
export async function retryCrashedPods(attempt: Attempt, target: Target, madeBefore = Number.POSITIVE_INFINITY) {
  const workload = await attempt.read(target);
  const list = <K extends 'ReplicaSet' | 'Pod'>(kind: K) => attempt.list(kind, target.namespace, selectorOf(workload));
  const replicaSets = isKind(workload, 'Deployment') ? await list('ReplicaSet') : [];
  const owners = [workload, ...replicaSets.filter((replicaSet) => controllerOf(replicaSet)?.uid === target.uid)];
  for (const pod of await list('Pod')) {
    const isOwn = owners.some(({ metadata }) => metadata.uid === controllerOf(pod)?.uid);
    if (isOwn && sitsInBackOff(pod, madeBefore, Date.now())) await attempt.remove(pod);
  }
}

/** Undefined until the controller has seen the new template; a pod deleted before then would come back the same. */
async function newRevisionHash(attempt: Attempt, workload: KubeObject): Promise<string | undefined> {
  const { metadata, status } = workload as Kinds['StatefulSet'];
  if ((status?.observedGeneration ?? 0) < (metadata.generation ?? 0)) return undefined;
  if (isKind(workload, 'StatefulSet')) return status?.updateRevision;
  const records = await attempt.list('ControllerRevision', metadata.namespace, selectorOf(workload));
  return currentRevision(workload, revisionsIn(records, workload))?.hash;
}

/** `template` is the digest that the fix wrote. Once the workload has another, its pods are someone else's affair. */
export async function replaceBlockingPods(
  attempt: Attempt,
  target: Target,
  template: string | undefined,
): Promise<void> {
  const deadline = Date.now() + CONTROLLER_PATIENCE;
  while (Date.now() < deadline) {
    const workload = await attempt.read(target);
    // Listed first, so that none of them can be of a revision newer than the hash.
    const pods = await attempt.list('Pod', target.namespace, selectorOf(workload));
    const latest = await attempt.read(target);
    if (templateDigest(latest) !== template) return;
    const hash = await newRevisionHash(attempt, latest);
    if (hash) {
      for (const pod of blockingPods(latest, pods, hash, Date.now())) await attempt.remove(pod);
      return;
    }
    await delay(POLL_INTERVAL);
  }
  throw new ApiError(503, `the controller of ${shortName(target)} has not yet seen the change`);
}
