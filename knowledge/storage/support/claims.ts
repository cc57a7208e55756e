import type { ClusterView, Known } from '../../../src/diagnosis/cluster-view.ts';
import type { Verdict } from '../../../src/diagnosis/finding.ts';
import type { LiveCase } from '../../../src/diagnosis/mode.ts';
import { type ClaimMount, claimMountsOf } from '../../../src/objects/claim-mounts.ts';
import { conditionOf, isKind, type Kinds, type Pod } from '../../../src/objects/kinds.ts';
import { isFinished } from '../../../src/objects/pods.ts';

export type Claim = Kinds['PersistentVolumeClaim'];
export type Volume = Kinds['PersistentVolume'];
export type StorageClass = Kinds['StorageClass'];

/** The scheduler's words for a node on which no volume can be bound or made for a claim. */
export const NONE_TO_BIND = "didn't find available persistent volumes";

/** A claim that something is waiting for. There is no pod when the claim is the subject and nothing uses it. */
export interface ClaimUse {
  name: string;
  namespace: string;
  claim: Known<Claim>;
  pod?: Pod;
  mount?: ClaimMount;
}

export function usesClaim(pod: Pod, namespace: string | undefined, name: string): boolean {
  return pod.metadata.namespace === namespace && !isFinished(pod) && claimMountsOf(pod).some((it) => it.name === name);
}

export function claimUsesOf(pod: Pod, view: ClusterView): ClaimUse[] {
  const { namespace = '' } = pod.metadata;
  return claimMountsOf(pod).map((mount) => {
    return { name: mount.name, namespace, claim: view.get('PersistentVolumeClaim', mount.name, namespace), pod, mount };
  });
}

/** The claims of the subject's pods that have not started, or the subject itself when it is a claim. */
export function awaitedClaims({ subject: { object, troubled }, view }: LiveCase): ClaimUse[] {
  const isWaiting = (pod: Pod) => pod.status?.phase === 'Pending' && !pod.metadata.deletionTimestamp;
  if (!isKind(object, 'PersistentVolumeClaim')) {
    return troubled.filter(isWaiting).flatMap((pod) => claimUsesOf(pod, view));
  }
  const { name, namespace = '', deletionTimestamp } = object.metadata;
  // Once a claim is bound, whatever keeps a pod from using it is that workload's finding.
  if (deletionTimestamp || object.status?.phase === 'Bound') return [];
  const pod = view.list('Pod', namespace).value?.find((it) => isWaiting(it) && usesClaim(it, namespace, name));
  return [{ name, namespace, claim: { state: 'present', value: object }, pod }];
}

export function volumeOf(claim: Claim | undefined, view: ClusterView): Volume | undefined {
  const name = claim?.status?.phase === 'Bound' ? claim.spec?.volumeName : undefined;
  return name ? view.get('PersistentVolume', name).value : undefined;
}

/** The old annotation still beats the field. */
export function classNameOf({ metadata, spec }: Claim | Volume): string {
  return metadata.annotations?.['volume.beta.kubernetes.io/storage-class'] ?? spec?.storageClassName ?? '';
}

/** "the class fast", or "no class". */
export function describeClass(object: Claim | Volume): string {
  const className = classNameOf(object);
  return className ? `the class ${className}` : 'no class';
}

/** Why the scheduler last turned the pod away. What follows its first sentence is about preemption. */
export function refusalOf(pod: Pod | undefined): string {
  const scheduling = pod && conditionOf(pod, 'PodScheduled');
  return scheduling?.status === 'False' ? (scheduling.message?.split('. ')[0] ?? '') : '';
}

/** The first certain verdict that any of the items gives, or else the first of any kind. */
export function bestVerdict<T>(items: T[], judge: (item: T) => Verdict | undefined): Verdict | undefined {
  let first: Verdict | undefined;
  for (const item of items) {
    const verdict = judge(item);
    if (verdict?.confidence === 'certain') return verdict;
    first ??= verdict;
  }
  return first;
}
