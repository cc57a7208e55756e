import type * as k8s from '@kubernetes/client-node';
import type { ClusterView, PodsByNode } from '../../../src/diagnosis/cluster-view.ts';
import type { Node, Pod, Raw } from '../../../src/objects/kinds.ts';
import { describeSelector, matchesSelector, requirementsOf } from '../../../src/objects/selectors.ts';
import type { NodeTest } from './refusal.ts';

type Term = Raw<k8s.V1PodAffinityTerm>;

const MODE = 'scheduling.pod-affinity';

const repelledBy = (pod: Pod) =>
  pod.spec?.affinity?.podAntiAffinity?.requiredDuringSchedulingIgnoredDuringExecution ?? [];
const drawnBy = (pod: Pod) => pod.spec?.affinity?.podAffinity?.requiredDuringSchedulingIgnoredDuringExecution ?? [];
const podsOf = (term: Term) => `pods labelled ${describeSelector(term.labelSelector ?? {}) || 'anything'}`;
const placeOf = ({ topologyKey }: Term) =>
  topologyKey === 'kubernetes.io/hostname' ? 'node (kubernetes.io/hostname)' : topologyKey;

const knownRepellers = new WeakMap<Pod[], Pod[]>();

function repellersAmong(residents: Pod[]): Pod[] {
  const known = knownRepellers.get(residents);
  if (known) return known;
  const repellers = residents.filter((pod) => repelledBy(pod).length);
  knownRepellers.set(residents, repellers);
  return repellers;
}

/** Whether `owner`'s term is about `other`. */
function covers(term: Term, owner: Pod, other: Pod, view: ClusterView): boolean {
  if (!matchesSelector(other.metadata.labels, term.labelSelector)) return false;
  const { namespace = '' } = other.metadata;
  const { namespaces = [], namespaceSelector } = term;
  if (!namespaceSelector)
    return namespaces.length ? namespaces.includes(namespace) : namespace === owner.metadata.namespace;
  if (namespaces.includes(namespace) || !requirementsOf(namespaceSelector).length) return true;
  const labels = view.list('Namespace').value?.find(({ metadata }) => metadata.name === namespace)?.metadata.labels;
  return matchesSelector(labels, namespaceSelector);
}

/** The pod's required affinity and anti-affinity, and the anti-affinity that running pods have against it. */
export function neighbourTest(
  pod: Pod,
  nodes: Node[],
  podsByNode: PodsByNode,
  view: ClusterView,
): NodeTest | undefined {
  const repellers = [...podsByNode.values()]
    .filter((residents) => repellersAmong(residents).length)
    .flatMap(repellersAmong);
  const objecting = repellers.flatMap((other) =>
    repelledBy(other)
      .filter((term) => covers(term, other, pod, view))
      .map((term) => ({ other, term })),
  );
  if (!objecting.length && !repelledBy(pod).length && !drawnBy(pod).length) return undefined;
  const labelsByNode = new Map(nodes.map(({ metadata }) => [metadata.name, metadata.labels]));
  const domainOf = (nodeName: string | undefined, { topologyKey }: Term) => {
    const value = labelsByNode.get(nodeName ?? '')?.[topologyKey];
    return value === undefined ? undefined : `${topologyKey}=${value}`;
  };
  const occupants = (term: Term) =>
    new Map(
      [...podsByNode.values()]
        .flatMap((residents) => residents.filter((other) => covers(term, pod, other, view)))
        .map((other) => [domainOf(other.spec?.nodeName, term), other]),
    );

  const avoided = repelledBy(pod).map((term): NodeTest => {
    const taken = occupants(term);
    const rule = `The pod's anti-affinity forbids sharing a ${placeOf(term)} with ${podsOf(term)}`;
    return ({ metadata }) => {
      const domain = domainOf(metadata.name, term);
      const other = domain && taken.get(domain);
      if (!other) return [];
      const relation = other.spec?.nodeName === metadata.name ? 'already runs' : `shares ${domain} with`;
      return [{ mode: MODE, rule, words: `${relation} ${other.metadata.name}` }];
    };
  });

  const sought = drawnBy(pod).map((term): NodeTest => {
    const taken = occupants(term);
    // The first of a group that is drawn to itself may go anywhere.
    const isFirst = !taken.size && covers(term, pod, pod, view);
    const where = term.namespaces?.length || term.namespaceSelector ? 'the namespaces that it names' : 'its namespace';
    const rule = `The pod's affinity requires sharing a ${placeOf(term)} with ${podsOf(term)}${taken.size || isFirst ? '' : `, but none is running in ${where}`}`;
    return ({ metadata }) => {
      const domain = domainOf(metadata.name, term);
      if (domain && (isFirst || taken.has(domain))) return [];
      return [{ mode: MODE, rule, words: domain ? 'has no such pod' : `lacks the label ${term.topologyKey}` }];
    };
  });

  const objections = objecting.map(({ other, term }) => ({
    other,
    term,
    domain: domainOf(other.spec?.nodeName, term),
  }));
  const objectorIn = new Map(objections.map((objection) => [objection.domain, objection]));
  const objectedTerms = [...new Map(objections.map(({ term }) => [term.topologyKey, term])).values()];
  const unwelcome: NodeTest = ({ metadata }) =>
    objectedTerms.flatMap((keyed) => {
      const objection = objectorIn.get(domainOf(metadata.name, keyed) ?? '');
      if (!objection) return [];
      const { other, term } = objection;
      const rule = `A running pod's anti-affinity keeps ${podsOf(term)}, like this one, off its ${placeOf(term)}`;
      return { mode: MODE, rule, words: `is kept clear by pod ${other.metadata.namespace}/${other.metadata.name}` };
    });

  return (node) => [...sought, ...avoided, unwelcome].flatMap((test) => test(node)).slice(0, 1);
}
