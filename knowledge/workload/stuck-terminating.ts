import type { Verdict } from '../../src/diagnosis/finding.ts';
import type { LiveCase, ModeLogic } from '../../src/diagnosis/mode.ts';
import { claimMountsOf } from '../../src/objects/claim-mounts.ts';
import { conditionOf, conditionsOf, isKind, type KubeObject, type Pod, timeOf } from '../../src/objects/kinds.ts';
import { containersOf } from '../../src/objects/pods.ts';
import { refOf, shortName } from '../../src/objects/ref.ts';
import { describeDuration, MINUTE, SECOND } from '../../src/text/duration.ts';
import { command } from '../../src/text/shell.ts';
import { listOf } from '../../src/text/words.ts';

const WORTH_A_NOTE_AFTER = 20 * SECOND;
/** Taking down a cloud load balancer or disk can rightly take minutes. */
const CLEAN_UP_TIME = 5 * MINUTE;
const CLAIM_PROTECTION = 'kubernetes.io/pvc-protection';
/** How a pod that was told to stop looks to the other modes. */
const SHUTDOWN_EFFECTS = ['container.crash-loop', 'probe.*', 'workload.rollout-stalled'];

const overdue = ({ metadata }: KubeObject, now: number) => now - (timeOf(metadata.deletionTimestamp) ?? now);

function lateness(object: KubeObject, now: number): string {
  return `${shortName(refOf(object))} should have been gone ${describeDuration(overdue(object, now))} ago.`;
}

function heldByFinalizers(object: KubeObject, now: number): Verdict {
  const { namespace, finalizers = [] } = object.metadata;
  const target = shortName(refOf(object));
  const patch = '{"metadata":{"finalizers":null}}';
  const release = namespace
    ? command`kubectl -n ${namespace} patch ${target} --type=merge -p ${patch}`
    : command`kubectl patch ${target} --type=merge -p ${patch}`;
  return {
    confidence: 'certain',
    cause: `${target} was deleted but is stuck in Terminating: the controller behind the finalizer ${listOf(finalizers)} has not finished its clean-up.`,
    evidence: [lateness(object, now)],
    next: [
      'Check that the controller which owns the finalizer is running, and read its log.',
      `Only if it is gone for good, skip its clean-up with ${release}.`,
    ],
  };
}

function stuckPod({ view, hits }: LiveCase, pod: Pod): Verdict {
  const { name, namespace = '', finalizers } = pod.metadata;
  const isRunning = containersOf(pod).some(({ status }) => status?.state?.running);
  const { nodeName } = pod.spec ?? {};
  const node = nodeName ? view.get('Node', nodeName).value : undefined;
  const ready = node && conditionOf(node, 'Ready');
  const kubeletIsDone = pod.metadata.deletionGracePeriodSeconds === 0 || !nodeName;
  if (finalizers?.length && (kubeletIsDone || (!isRunning && ready?.status === 'True'))) {
    return heldByFinalizers(pod, view.now);
  }

  const force = command`kubectl -n ${namespace} delete pod ${name} --force --grace-period=0`;
  if (nodeName && node && ready?.status !== 'True') {
    return {
      confidence: 'certain',
      cause: `The pod ${name} is stuck in Terminating: its node ${nodeName} is not ready, so no kubelet confirms that it has stopped.`,
      evidence: [lateness(pod, view.now), ...(ready?.message ? [`${nodeName}: ${ready.message}`] : [])],
      next: [
        `Bring the node back, or delete it if the machine is gone. See its state with ${command`kubectl describe node ${nodeName}`}.`,
        `Only when you are sure that the machine is off, run ${force}. Otherwise two copies may write the same data.`,
      ],
      culprit: { kind: 'node', name: nodeName },
    };
  }
  const hit = hits.find(({ clue }) => clue.pod?.metadata.uid === pod.metadata.uid);
  return {
    confidence: hit ? 'certain' : 'likely',
    cause: `The pod ${name} is stuck in Terminating: the kubelet on ${nodeName} has not managed to stop it or to release its volumes and network.`,
    evidence: [...(hit ? [hit.excerpt] : []), lateness(pod, view.now)],
    next: [
      `On that node, read the kubelet's log with ${command`journalctl -u kubelet --grep ${name}`}.`,
      `As a last resort run ${force}, which removes the record but may leave the process running.`,
    ],
  };
}

function claimInUse({ subject: { object, ref }, view }: LiveCase): Verdict | undefined {
  if (!isKind(object, 'PersistentVolumeClaim')) return undefined;
  const pods = view.list('Pod', ref.namespace).value;
  if (!pods && object.metadata.finalizers?.includes(CLAIM_PROTECTION)) {
    return {
      confidence: 'likely',
      cause: `The claim ${ref.name} was deleted but stays in Terminating, probably because a pod still uses it (finalizer ${CLAIM_PROTECTION}).`,
      evidence: [lateness(object, view.now), 'The pods of its namespace could not be read.'],
      next: [`See which pods use it with ${command`kubectl -n ${ref.namespace ?? ''} describe pvc ${ref.name}`}.`],
    };
  }
  const users = (pods ?? [])
    .filter((pod) => pod.spec?.nodeName && claimMountsOf(pod).some(({ name }) => name === ref.name))
    .map(({ metadata }) => metadata.name);
  if (!users.length) return undefined;
  return {
    confidence: 'certain',
    cause: `The claim ${ref.name} was deleted but stays in Terminating, because the pod ${listOf(users)} still uses it (finalizer ${CLAIM_PROTECTION}).`,
    evidence: [lateness(object, view.now)],
    next: [
      'The claim goes, perhaps with its data, as soon as no pod uses it. Copy what you need before that pod stops.',
    ],
  };
}

function stuckObject(liveCase: LiveCase): Verdict | undefined {
  const { subject, view } = liveCase;
  const { object, pods } = subject;
  const late = overdue(object, view.now);
  // A node's deletion waits for its drain, and an owner's for pods that are within their grace period.
  const isWaitingRightly = isKind(object, 'Node') || pods.some((pod) => overdue(pod, view.now) < 0);
  if (late < WORTH_A_NOTE_AFTER || isWaitingRightly) return undefined;
  const aside = late < CLEAN_UP_TIME;
  if (isKind(object, 'Namespace')) {
    const remaining = conditionsOf(object).filter(({ status }) => status === 'True');
    const evidence = [...remaining.map(({ reason, message }) => `${reason}: ${message}`), lateness(object, view.now)];
    if (remaining.length) return { confidence: 'certain', evidence, aside };
  }
  if (!object.metadata.finalizers?.length) return undefined;
  return { ...(claimInUse(liveCase) ?? heldByFinalizers(object, view.now)), aside };
}

export const logic: ModeLogic = {
  live(liveCase) {
    const { troubled } = liveCase.subject;
    const stuck = troubled.filter((pod) => overdue(pod, liveCase.view.now) > 0);
    if (!stuck[0]) return stuckObject(liveCase);
    const verdict = stuckPod(liveCase, stuck[0]);
    const isAllThatIsWrong = stuck.length === troubled.length;
    return {
      ...verdict,
      supersedes: isAllThatIsWrong ? SHUTDOWN_EFFECTS : [],
      tier: isAllThatIsWrong ? 'usual' : 'secondary',
    };
  },
};
