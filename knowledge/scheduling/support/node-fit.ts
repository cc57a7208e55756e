import type * as k8s from '@kubernetes/client-node';
import type { Node, PodSpec, Raw } from '../../../src/objects/kinds.ts';
import { describeRequirement, meetsRequirement } from '../../../src/objects/selectors.ts';
import { listOf } from '../../../src/text/words.ts';

export type Taint = Raw<k8s.V1Taint>;
export type NodeSelectorTerm = Raw<k8s.V1NodeSelectorTerm>;

const CORDON: Taint = { key: 'node.kubernetes.io/unschedulable', effect: 'NoSchedule' };

/** For a pod's required node affinity and a volume's alike. One term must hold, and an empty term never does. */
export function matchesTerms(node: Node, terms: NodeSelectorTerm[] | undefined): boolean {
  return (
    !terms ||
    terms.some(
      ({ matchExpressions = [], matchFields = [] }) =>
        matchExpressions.length + matchFields.length > 0 &&
        matchExpressions.every((requirement) => meetsRequirement(node.metadata.labels, requirement)) &&
        matchFields.every((requirement) => meetsRequirement({ 'metadata.name': node.metadata.name }, requirement)),
    )
  );
}

export function describeTerms(terms: NodeSelectorTerm[]): string {
  return terms
    .map(({ matchExpressions = [], matchFields = [] }) =>
      [...matchExpressions, ...matchFields].map(describeRequirement).join(' and '),
    )
    .join(', or ');
}

export function requiredTermsOf(spec: PodSpec | undefined): NodeSelectorTerm[] | undefined {
  return spec?.affinity?.nodeAffinity?.requiredDuringSchedulingIgnoredDuringExecution?.nodeSelectorTerms;
}

export function selectedNodes(spec: PodSpec | undefined, nodes: Node[]): Node[] {
  return spec?.nodeSelector || requiredTermsOf(spec) ? nodes.filter((node) => selectsNode(spec, node)) : nodes;
}

/** Whether the pod's node selector and required node affinity allow the node. */
export function selectsNode(spec: PodSpec | undefined, node: Node): boolean {
  return (
    Object.entries(spec?.nodeSelector ?? {}).every(([key, value]) => node.metadata.labels?.[key] === value) &&
    matchesTerms(node, requiredTermsOf(spec))
  );
}

function tolerates(spec: PodSpec | undefined, taint: Taint): boolean {
  return !!spec?.tolerations?.some(
    ({ key, operator, value, effect }) =>
      (!effect || effect === taint.effect) &&
      (!key || key === taint.key) &&
      (operator === 'Exists' || (value ?? '') === (taint.value ?? '')),
  );
}

export function isCordonedFor(spec: PodSpec | undefined, node: Node): boolean {
  const cordoned = node.spec?.unschedulable || node.spec?.taints?.some(({ key }) => key === CORDON.key);
  return !!cordoned && !tolerates(spec, CORDON);
}

/** The taints that keep the pod off the node, apart from a cordon's. */
export function untoleratedTaints(spec: PodSpec | undefined, node: Node): Taint[] {
  return (node.spec?.taints ?? []).filter(
    (taint) => taint.effect !== 'PreferNoSchedule' && taint.key !== CORDON.key && !tolerates(spec, taint),
  );
}

/** As `kubectl taint` takes it. */
export function describeTaint({ key, value, effect }: Taint): string {
  return `${key}${value ? `=${value}` : ''}:${effect}`;
}

/** Why the node is closed to the pod however empty it is, in words that follow its name. Undefined when it is open. */
export function whyClosed(spec: PodSpec | undefined, node: Node): string | undefined {
  if (!selectsNode(spec, node)) return "doesn't match the pod's node selector or affinity";
  if (isCordonedFor(spec, node)) return 'is cordoned';
  const taints = untoleratedTaints(spec, node).map(describeTaint);
  return taints.length ? `has the taint ${listOf(taints)}, which the pod doesn't tolerate` : undefined;
}
