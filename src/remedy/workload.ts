import { isInTrouble } from '../diagnosis/pod-trouble.ts';
import type { Subject } from '../diagnosis/subject.ts';
import { workloadKindOf } from '../kinds/registry.ts';
import {
  hasKind,
  isKind,
  type Kinds,
  type KubeObject,
  type Pod,
  type PodSpec,
  type PodTemplate,
  type Typed,
} from '../objects/kinds.ts';
import { containersOf, isFinished, lastEnding, revisionOf, templateOf } from '../objects/pods.ts';
import { controllerOf } from '../objects/ref.ts';
import { digestOf } from '../text/digest.ts';

/** The annotation by which `kubectl rollout restart` changes a pod template. */
export const RESTARTED_AT = 'kubectl.kubernetes.io/restartedAt';

/** The kinds whose pod template podmedic changes. */
export function isPatchable(typed: Typed): boolean {
  return (['Deployment', 'StatefulSet', 'DaemonSet', 'CronJob'] as const).some((kind) => hasKind(typed, kind));
}

export function templatePath(typed: Typed): string[] {
  if (hasKind(typed, 'Pod')) return [];
  return hasKind(typed, 'CronJob') ? ['spec', 'jobTemplate', 'spec', 'template'] : ['spec', 'template'];
}

export function podSpecOf(workload: KubeObject): PodSpec | undefined {
  return isKind(workload, 'Pod') ? workload.spec : templateOf(workload)?.spec;
}

export function accountOf(spec: PodSpec | undefined): string {
  return spec?.serviceAccountName || 'default';
}

export function digestOfTemplate(template: PodTemplate | undefined): string {
  const { labels = {}, annotations = {} } = template?.metadata ?? {};
  return digestOf({ labels, annotations, spec: template?.spec });
}

export function templateDigest(workload: KubeObject): string {
  return digestOfTemplate(templateOf(workload));
}

/** The pod's controllers within the subject, nearest first. */
function controllersOf({ object, children }: Subject, pod: KubeObject): KubeObject[] {
  const chain: KubeObject[] = [];
  for (let uid = controllerOf(pod)?.uid; uid; ) {
    const owner = [object, ...children].find(({ metadata }) => metadata.uid === uid);
    if (!owner || chain.includes(owner)) break;
    chain.push(owner);
    uid = controllerOf(owner)?.uid;
  }
  return chain;
}

export function podsOf(subject: Subject, workload: KubeObject): Pod[] {
  return workload === subject.object
    ? subject.pods
    : subject.pods.filter((pod) => controllersOf(subject, pod).includes(workload));
}

/** The object that declares the failing pods: the subject itself, or the built-in workload under a custom resource. */
export function workloadOf(subject: Subject): KubeObject {
  const { object, children, troubled } = subject;
  if (isPatchable(object) || workloadKindOf(object)?.revisions) return object;
  const candidates = troubled[0] ? controllersOf(subject, troubled[0]) : children;
  const [only, ...others] = candidates.filter(isPatchable);
  return only && !others.length ? only : object;
}

export function isLive(pod: Pod): boolean {
  return !isFinished(pod) && !pod.metadata.deletionTimestamp;
}

export function isCrashing(pod: Pod, now: number): boolean {
  return isLive(pod) && isInTrouble(pod, now) && containersOf(pod).some(({ status }) => lastEnding(status)?.exitCode);
}

/** A StatefulSet leaves the pods below its partition on their old revision. */
export function isHeldBack(workload: KubeObject, pod: Pod): boolean {
  if (!isKind(workload, 'StatefulSet')) return false;
  const { updateStrategy, ordinals } = workload.spec ?? {};
  const ordinal = Number(/\d+$/.exec(pod.metadata.name)?.[0]);
  return ordinal - (ordinals?.start ?? 0) < (updateStrategy?.rollingUpdate?.partition ?? 0);
}

export function updatesOnDelete(workload: KubeObject): boolean {
  const hasStrategy = isKind(workload, 'StatefulSet') || isKind(workload, 'DaemonSet');
  return hasStrategy && workload.spec?.updateStrategy?.type === 'OnDelete';
}

/** How many pods the workload asks for. */
export function replicasOf(workload: KubeObject): number {
  if (isKind(workload, 'DaemonSet')) return workload.status?.desiredNumberScheduled ?? 0;
  if (isKind(workload, 'CronJob')) return workload.spec?.jobTemplate.spec?.parallelism ?? 1;
  return (workload as { spec?: { replicas?: number } }).spec?.replicas ?? 1;
}

/** How many pods a rollout may stop at once. A Deployment rounds a percentage down, and a DaemonSet up. */
export function mostUnavailable(workload: KubeObject): number {
  const replicas = replicasOf(workload);
  const of = (amount: number | string, round: (exact: number) => number) =>
    typeof amount === 'string' ? round((Number.parseInt(amount, 10) * replicas) / 100) : amount;
  if (isKind(workload, 'Deployment')) {
    const { type, rollingUpdate } = workload.spec?.strategy ?? {};
    return type === 'Recreate' ? replicas : of(rollingUpdate?.maxUnavailable ?? '25%', Math.floor);
  }
  if (isKind(workload, 'StatefulSet') && workload.spec?.updateStrategy?.rollingUpdate?.partition) return 0;
  const { rollingUpdate } = (workload as Kinds['DaemonSet']).spec?.updateStrategy ?? {};
  return updatesOnDelete(workload) ? 0 : of(rollingUpdate?.maxUnavailable ?? 1, Math.ceil);
}

/** Whether the controller would wait for ever on a broken pod of an older revision. */
export function needsPodsReplaced(workload: KubeObject): boolean {
  return isKind(workload, 'StatefulSet') || updatesOnDelete(workload);
}

/** The pods that must be deleted for the revision with this hash to roll out. */
export function blockingPods(workload: KubeObject, pods: Pod[], hash: string | undefined, now: number): Pod[] {
  if (!needsPodsReplaced(workload)) return [];
  return pods.filter(
    (pod) =>
      controllerOf(pod)?.uid === workload.metadata.uid &&
      !pod.metadata.deletionTimestamp &&
      revisionOf(pod) !== hash &&
      !isHeldBack(workload, pod) &&
      isInTrouble(pod, now),
  );
}
