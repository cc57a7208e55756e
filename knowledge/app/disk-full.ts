import type { ClusterView } from '../../src/diagnosis/cluster-view.ts';
import { claimMountsOf } from '../../src/objects/claim-mounts.ts';
import { command } from '../../src/text/shell.ts';
import type { Placed } from '../container/support/stops.ts';
import { classNameOf } from '../storage/support/claims.ts';
import { type Joined, programLogic } from './support/logic.ts';
import { absolutePath, claimsOf, describeMount, type Mount, mountOver } from './support/mounts.ts';

export const logic = programLogic(({ hit, container }, { view }) => {
  const path = absolutePath(hit.values.path, container);
  if (!path) {
    const [only, another] = claimsOf(container);
    return only && !another ? onClaim('Its only lasting volume is', only, container, view) : {};
  }
  const mount = mountOver(path, container);
  if (mount?.volume.persistentVolumeClaim || mount?.volume.ephemeral)
    return onClaim('That path is on', mount, container, view);
  const sizeLimit = mount?.volume.emptyDir?.sizeLimit;
  if (mount)
    return {
      addenda: [`That path is on ${describeMount(mount)}${sizeLimit ? `, whose sizeLimit is ${sizeLimit}` : ''}.`],
    };
  if (path.startsWith('/dev/shm')) return { addenda: ['No volume is mounted at /dev/shm, so it has the usual 64Mi.'] };
  return {
    addenda: [`No volume is mounted there, so it writes to the disk of the node ${container.pod.spec?.nodeName}.`],
  };
});

function onClaim(lead: string, mount: Mount, { pod }: Placed, view: ClusterView): Joined {
  const name = claimMountsOf(pod).find(({ entry }) => entry === mount.volume.name)?.name ?? '';
  const { namespace = '' } = pod.metadata;
  const claim = view.get('PersistentVolumeClaim', name, namespace).value;
  const size = claim?.status?.capacity?.storage;
  const className = claim && classNameOf(claim);
  const storageClass = className ? view.get('StorageClass', className).value : undefined;
  const grow = `Raise the claim's \`spec.resources.requests.storage\` with ${command`kubectl -n ${namespace} edit pvc ${name}`}.`;
  const isFixed = storageClass && !storageClass.allowVolumeExpansion;
  return {
    addenda: [`${lead} ${describeMount(mount)}${size ? `, which holds ${size}` : ''}.`],
    firstSteps: [
      isFixed ? `The class ${className} doesn't allow expansion, so free some space or move to a larger claim.` : grow,
    ],
  };
}
