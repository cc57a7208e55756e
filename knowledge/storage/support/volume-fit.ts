import type { Node, Pod } from '../../../src/objects/kinds.ts';
import { parseQuantity } from '../../../src/objects/quantity.ts';
import { describeSelector, matchesSelector } from '../../../src/objects/selectors.ts';
import { count, listOf } from '../../../src/text/words.ts';
import { describeTerms, matchesTerms, type NodeSelectorTerm, whyClosed } from '../../scheduling/support/node-fit.ts';
import { type Claim, classNameOf, describeClass, type Volume } from './claims.ts';

export interface Misfit {
  about: 'taken' | 'released' | 'class' | 'shape' | 'place';
  /** Follows the volume's name. */
  words: string;
}

/** Every condition for binding that the volume fails, apart from its place. */
export function misfitsOf(claim: Claim, volume: Volume): Misfit[] {
  const { accessModes: asked = [], resources, selector, volumeMode = 'Filesystem' } = claim.spec ?? {};
  const { accessModes = [], capacity, volumeMode: offeredMode = 'Filesystem' } = volume.spec ?? {};
  const wanted = resources?.requests?.storage;
  const shapes = [
    offeredMode !== volumeMode && `has volumeMode ${offeredMode}, and the claim asks for ${volumeMode}`,
    parseQuantity(capacity?.storage) < parseQuantity(wanted) &&
      `is too small: it holds ${capacity?.storage}, and the claim asks for ${wanted}`,
    asked.some((mode) => !accessModes.includes(mode)) &&
      `offers the access mode ${listOf(accessModes)}, and the claim asks for ${listOf(asked)}`,
    selector &&
      !claim.spec?.volumeName &&
      !matchesSelector(volume.metadata.labels, selector) &&
      `lacks the labels of the claim's selector, ${describeSelector(selector)}`,
  ];
  const misfits = [
    whyUnavailable(claim, volume),
    classNameOf(volume) !== classNameOf(claim) && {
      about: 'class' as const,
      words: `has ${describeClass(volume)}, and the claim has ${describeClass(claim)}`,
    },
    ...shapes.map((words) => words && { about: 'shape' as const, words }),
  ];
  return misfits.filter((misfit) => !!misfit);
}

function whyUnavailable({ metadata }: Claim, volume: Volume): Misfit | undefined {
  if (volume.metadata.deletionTimestamp) return { about: 'taken', words: 'is being deleted' };
  const holder = volume.spec?.claimRef;
  const isNamesake = holder?.name === metadata.name && holder.namespace === metadata.namespace;
  if (!holder || (isNamesake && (!holder.uid || holder.uid === metadata.uid))) return undefined;
  // Whoever may ask about this namespace need not be allowed to know the names in another.
  const name = holder.namespace === metadata.namespace ? `the claim ${holder.name}` : 'a claim in another namespace';
  const phase = volume.status?.phase;
  if (phase === 'Released' || phase === 'Failed') {
    return {
      about: 'released',
      words: `is ${phase}: its claimRef still points to ${name} as it was before being deleted`,
    };
  }
  return { about: 'taken', words: `is ${phase === 'Bound' ? 'already bound to' : 'reserved for'} ${name}` };
}

/** Old volumes give their zone by a label, where several are joined by two underscores. */
export function placeOf(volume: Volume): NodeSelectorTerm[] | undefined {
  const key = 'topology.kubernetes.io/zone';
  const zones = volume.metadata.labels?.[key]?.split('__');
  const byLabel = zones && [{ matchExpressions: [{ key, operator: 'In', values: zones }] }];
  return volume.spec?.nodeAffinity?.required?.nodeSelectorTerms ?? byLabel;
}

export function nodesReaching(volume: Volume, nodes: Node[]): Node[] {
  const terms = placeOf(volume);
  return nodes.filter((node) => matchesTerms(node, terms));
}

/** Why the pod cannot go where the volume is, however empty the nodes there are. Follows the volume's name. */
export function whyOutOfReach(volume: Volume, pod: Pod, nodes: Node[]): string | undefined {
  const terms = placeOf(volume);
  if (!terms) return undefined;
  const there = nodesReaching(volume, nodes);
  const [first] = there;
  if (!first) return `is pinned by its nodeAffinity to ${describeTerms(terms)}, which no node matches`;
  if (there.some((node) => !whyClosed(pod.spec, node))) return undefined;
  const refusal = whyClosed(pod.spec, first);
  const [requirement] = terms[0]?.matchExpressions ?? [];
  if (there.length === 1 && (!requirement || requirement.key === 'kubernetes.io/hostname')) {
    return `is pinned by its nodeAffinity to the node ${first.metadata.name}, and that node ${refusal}`;
  }
  return `is pinned by its nodeAffinity to ${describeTerms(terms)} (${count(there.length, 'node')}), where ${first.metadata.name} ${refusal}`;
}
