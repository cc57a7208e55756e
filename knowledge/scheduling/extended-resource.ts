import type { Node } from '../../src/objects/kinds.ts';
import { parseQuantity } from '../../src/objects/quantity.ts';
import { nearMatches } from '../../src/text/near-match.ts';
import { howToTolerate } from './support/commands.ts';
import { whyClosed } from './support/node-fit.ts';
import { describeAmount } from './support/room.ts';
import { schedulingLogic } from './support/scheduling-logic.ts';
import { explainStateTaint } from './support/state-taints.ts';

export const logic = schedulingLogic('scheduling.extended-resource', {
  refused({ node, refusal: { shortage, words }, verdict }, { pod, nodes, candidates, subject }) {
    if (!shortage) return {};
    const { resource, wanted, allocatable } = shortage;
    const values = { ...verdict.values, resource };
    const asks = `The pod requests ${describeAmount(resource, wanted)}`;
    if (allocatable) {
      return {
        values,
        cause: `${asks}, and no node that it may use has that much free. The closest, ${node.metadata.name}, ${words}.`,
        wording: {
          next: [
            'See which pods hold it with `kubectl describe node {node}`.',
            'Wait for one of them to finish, request less, or add a node that offers {resource}.',
          ],
        },
      };
    }
    const offering = nodes.find(({ status }) => parseQuantity(status?.allocatable?.[resource]) > 0);
    const closed = offering && whyClosed(pod.spec, offering);
    if (offering && closed) {
      const barriers = candidates.find((candidate) => candidate.node === offering)?.barriers ?? [];
      const taints = barriers
        .flatMap(({ mode, taint }) => (mode === 'scheduling.untolerated-taint' && taint) || [])
        .filter(({ key }) => !explainStateTaint(key));
      return {
        values,
        cause: `${asks}, which no node that it may use offers. Node ${offering.metadata.name} offers it, but ${closed}.`,
        next: taints.length ? [`If the pod belongs there, let it in: ${howToTolerate(subject, taints)}.`] : undefined,
      };
    }
    return { values, cause: `${asks}, and no node offers any. ${whyNoneOffers(resource, nodes)}` };
  },
});

function whyNoneOffers(resource: string, nodes: Node[]): string {
  if (resource.startsWith('hugepages-')) return 'Huge pages must be reserved on a node before its kubelet starts.';
  const listing = nodes.find(({ status }) => status?.capacity?.[resource] !== undefined);
  if (listing) {
    return `Node ${listing.metadata.name} lists it but has none available, so its device plugin is probably down or its devices are unhealthy.`;
  }
  const [near] = nearMatches(
    resource,
    nodes.flatMap(({ status }) => Object.keys(status?.capacity ?? {})),
  );
  return near
    ? `Nodes do offer ${near}, so the name may be mistyped.`
    : 'Either no node has the hardware, or its device plugin is not running.';
}
