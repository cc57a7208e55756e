import type { ClusterView } from '../../../src/diagnosis/cluster-view.ts';
import type { LiveCase } from '../../../src/diagnosis/mode.ts';
import type { Pod } from '../../../src/objects/kinds.ts';
import { awaitedClaims, type Claim, classNameOf, type StorageClass } from './claims.ts';

/** Where a Pending claim's volume would have to come from. */
type Supply =
  | { from: 'named volume' }
  | { from: 'existing volumes' }
  | { from: 'provisioner'; storageClass: StorageClass }
  | { from: 'missing class' }
  | { from: 'unknown' };

export interface PendingClaim {
  claim: Claim;
  pod?: Pod;
  supply: Supply;
  /** Its class binds only once the scheduler has a pod to place. */
  waitsForPod: boolean;
}

export function makesVolumes({ provisioner }: StorageClass): boolean {
  return provisioner !== 'kubernetes.io/no-provisioner';
}

/** Leaves out a claim that waits for its first pod and has none, which is healthy. */
export function pendingClaims(liveCase: LiveCase): PendingClaim[] {
  const { view } = liveCase;
  return awaitedClaims(liveCase).flatMap(({ claim: { value: claim }, pod }) => {
    if (!claim || claim.metadata.deletionTimestamp || claim.status?.phase !== 'Pending') return [];
    const supply = supplyOf(claim, view);
    const className = classNameOf(claim);
    const storageClass = className && supply.from !== 'named volume' && view.get('StorageClass', className);
    if (storageClass && storageClass.state === 'unknown' && !pod) return [];
    const waitsForPod = !!storageClass && storageClass.value?.volumeBindingMode === 'WaitForFirstConsumer';
    return waitsForPod && !pod ? [] : [{ claim, pod, supply, waitsForPod }];
  });
}

function supplyOf(claim: Claim, view: ClusterView): Supply {
  if (claim.spec?.volumeName) return { from: 'named volume' };
  const className = classNameOf(claim);
  if (!className) return { from: 'existing volumes' };
  const storageClass = view.get('StorageClass', className);
  if (storageClass.state === 'unknown') return { from: 'unknown' };
  if (storageClass.value) {
    return makesVolumes(storageClass.value)
      ? { from: 'provisioner', storageClass: storageClass.value }
      : { from: 'existing volumes' };
  }
  // Ready-made volumes often share a class name, such as "manual", that has no StorageClass behind it.
  const isInUse = view.list('PersistentVolume').value?.some((volume) => classNameOf(volume) === className);
  return { from: isInUse ? 'existing volumes' : 'missing class' };
}

export function describeClaim(claim: Claim): string {
  const { accessModes = [], resources } = claim.spec ?? {};
  const className = classNameOf(claim);
  const wishes = [resources?.requests?.storage, ...accessModes, className ? `class ${className}` : 'no class'];
  return `Claim ${claim.metadata.name} is ${claim.status?.phase}: ${wishes.join(', ')}`;
}
