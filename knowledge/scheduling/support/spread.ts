import type { PodsByNode } from '../../../src/diagnosis/cluster-view.ts';
import type { Node, Pod } from '../../../src/objects/kinds.ts';
import { matchesSelector } from '../../../src/objects/selectors.ts';
import { count } from '../../../src/text/words.ts';
import { selectsNode, untoleratedTaints } from './node-fit.ts';
import type { NodeTest } from './refusal.ts';

const MODE = 'scheduling.topology-spread';

export function spreadTest(pod: Pod, nodes: Node[], podsByNode: PodsByNode): NodeTest | undefined {
  const { namespace, labels = {} } = pod.metadata;
  const constraints = (pod.spec?.topologySpreadConstraints ?? []).filter(
    ({ whenUnsatisfiable }) => whenUnsatisfiable === 'DoNotSchedule',
  );
  if (!constraints.length) return undefined;
  const labelled = nodes.filter(({ metadata }) =>
    constraints.every(({ topologyKey }) => metadata.labels?.[topologyKey] !== undefined),
  );

  const tests = constraints.map((constraint): NodeTest => {
    const { topologyKey, maxSkew, minDomains = 1, labelSelector, matchLabelKeys = [] } = constraint;
    const isPeer = ({ metadata }: Pod) =>
      metadata.namespace === namespace &&
      !metadata.deletionTimestamp &&
      matchesSelector(metadata.labels, labelSelector) &&
      matchLabelKeys.every((key) => labels[key] === undefined || metadata.labels?.[key] === labels[key]);
    const peers = new Map<string | undefined, number>();
    for (const node of labelled) {
      if (constraint.nodeAffinityPolicy !== 'Ignore' && !selectsNode(pod.spec, node)) continue;
      if (constraint.nodeTaintsPolicy === 'Honor' && untoleratedTaints(pod.spec, node).length) continue;
      const domain = node.metadata.labels?.[topologyKey];
      peers.set(domain, (peers.get(domain) ?? 0) + (podsByNode.get(node.metadata.name) ?? []).filter(isPeer).length);
    }
    const [emptiest, fewest = 0] = [...peers].sort(([, a], [, b]) => a - b)[0] ?? [];
    const isTooFew = peers.size < minDomains;
    const floor = isTooFew ? 0 : fewest;
    const rule = `The pod's topology spread constraint demands an even spread over ${topologyKey} (maxSkew ${maxSkew})`;
    const contrast = isTooFew
      ? `minDomains asks for ${minDomains} such places where there ${peers.size === 1 ? 'is' : 'are'} ${peers.size}`
      : `${emptiest} has ${fewest} and no node that will take another`;
    return (node) => {
      const domain = node.metadata.labels?.[topologyKey];
      if (domain === undefined) return [{ mode: MODE, rule, words: `lacks the label ${topologyKey}` }];
      const here = peers.get(domain) ?? 0;
      if (here + Number(isPeer(pod)) - floor <= maxSkew) return [];
      return [
        { mode: MODE, rule, words: `is in ${domain}, which already has ${count(here, 'such pod')}, while ${contrast}` },
      ];
    };
  });
  return (node) => tests.flatMap((test) => test(node));
}
