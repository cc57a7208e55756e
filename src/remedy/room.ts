import { isKind, type Kinds, type PodSpec } from '../objects/kinds.ts';
import { provisionerOf } from '../objects/nodes.ts';
import { containersOf, podResources } from '../objects/pods.ts';
import { parseQuantity } from '../objects/quantity.ts';
import { matchesSelector, meetsRequirement } from '../objects/selectors.ts';
import type { Situation } from './draft.ts';
import { mostUnavailable, replicasOf } from './workload.ts';

/** A container's resources as they would be. A dry run of a pod template checks none of these bounds. */
interface Resize {
  resource: string;
  container: string;
  before: PodSpec;
  after: PodSpec;
}

/** A pod of that one container, for counting what it takes. */
export function onlyContainer(pod: PodSpec, name: string): PodSpec {
  return { containers: containersOf({ spec: pod }).flatMap(({ spec }) => (spec.name === name ? [spec] : [])) };
}

function limitRangeProblem(range: Kinds['LimitRange'], { resource, container, after }: Resize): string | undefined {
  const own = onlyContainer(after, container);
  for (const { type, max, min, maxLimitRequestRatio } of range.spec?.limits ?? []) {
    if (type !== 'Pod' && type !== 'Container') continue;
    const spec = type === 'Pod' ? after : own;
    const request = podResources(spec, 'requests')[resource] ?? 0;
    const limit = podResources(spec, 'limits')[resource] ?? 0;
    const [most, least, ratio] = [max, min, maxLimitRequestRatio].map((bound) => bound?.[resource]);
    const rule = `The LimitRange ${range.metadata.name} allows a ${type.toLowerCase()}`;
    if (most && Math.max(limit, request) > parseQuantity(most)) return `${rule} at most ${most} of ${resource}.`;
    if (least && request && request < parseQuantity(least)) return `${rule} no less than ${least} of ${resource}.`;
    if (ratio && limit > request * parseQuantity(ratio))
      return `${rule} a limit of at most ${ratio} times its request.`;
  }
  return undefined;
}

function covers({ spec: quota }: Kinds['ResourceQuota'], { priorityClassName, activeDeadlineSeconds }: PodSpec) {
  const scopes = [
    ...(quota?.scopes ?? []).map((scopeName) => ({ scopeName, operator: 'Exists' })),
    ...(quota?.scopeSelector?.matchExpressions ?? []),
  ];
  return scopes.every((scope) => {
    if (scope.scopeName === 'Terminating') return activeDeadlineSeconds !== undefined;
    if (scope.scopeName === 'NotTerminating') return activeDeadlineSeconds === undefined;
    if (scope.scopeName !== 'PriorityClass') return true;
    return meetsRequirement(priorityClassName ? { class: priorityClassName } : {}, { ...scope, key: 'class' });
  });
}

/** A rolling Deployment starts a new pod before it stops an old one. */
function surges({ workload }: Situation): boolean {
  return (
    isKind(workload, 'Deployment') && workload.spec?.strategy?.type !== 'Recreate' && mostUnavailable(workload) < 1
  );
}

function quotaProblem(situation: Situation, quota: Kinds['ResourceQuota'], resize: Resize): string | undefined {
  const { resource, before, after } = resize;
  if (!covers(quota, after)) return undefined;
  for (const key of [`limits.${resource}`, `requests.${resource}`, resource]) {
    const hard = quota.spec?.hard?.[key];
    const side = key.startsWith('limits.') ? 'limits' : 'requests';
    const [old = 0, wanted = 0] = [before, after].map((spec) => podResources(spec, side)[resource]);
    if (!hard || wanted <= old) continue;
    const freed = isKind(situation.workload, 'CronJob') ? 0 : old;
    const needed = (wanted - freed) * replicasOf(situation.workload) + (surges(situation) ? old : 0);
    const used = quota.status?.used?.[key];
    if (parseQuantity(used) + needed > parseQuantity(hard)) {
      return `The quota ${quota.metadata.name} has no room for it: ${used ?? 0} of ${hard} ${key} is in use.`;
    }
  }
  return undefined;
}

function isEligible({ metadata }: Kinds['Node'], { after }: Resize): boolean {
  return matchesSelector(metadata.labels, { matchLabels: after.nodeSelector });
}

function sizeOf(spec: PodSpec, resource: string): number {
  return Math.max(podResources(spec, 'limits')[resource] ?? 0, podResources(spec, 'requests')[resource] ?? 0);
}

function holderTest({ resource, after }: Resize): (node: Kinds['Node']) => boolean {
  const size = sizeOf(after, resource);
  return (node) => parseQuantity(node.status?.allocatable?.[resource]) >= size;
}

function hasLargeEnoughNode({ view }: Situation, resize: Resize): boolean {
  const holds = holderTest(resize);
  return !!view.list('Node').value?.some((node) => isEligible(node, resize) && holds(node));
}

/** What would have to add a node for a pod of the new size, where no node of today is large enough. */
export function provisionerNeeded(situation: Situation, resize: Resize): string | undefined {
  if (isKind(situation.workload, 'DaemonSet') || hasLargeEnoughNode(situation, resize)) return undefined;
  const nodes = situation.view.list('Node').value?.filter((node) => isEligible(node, resize));
  return nodes?.map(provisionerOf).find(Boolean);
}

function nodeProblem(situation: Situation, resize: Resize): string | undefined {
  const { view, workload, pods } = situation;
  const { resource, before, after } = resize;
  if (sizeOf(after, resource) <= sizeOf(before, resource)) return undefined;
  const nodes = view.list('Node');
  if (!nodes.value) return "podmedic can't read the nodes, so it can't tell whether the pod would still fit.";
  const fits = holderTest(resize);
  if (isKind(workload, 'DaemonSet')) {
    const hosts = new Set(pods.map((pod) => pod.spec?.nodeName));
    const small = nodes.value.find((node) => hosts.has(node.metadata.name) && !fits(node));
    return small && `The node ${small.metadata.name} doesn't have that much ${resource}.`;
  }
  const hasRoom = hasLargeEnoughNode(situation, resize) || provisionerNeeded(situation, resize);
  return hasRoom ? undefined : `No node that the pod may use has that much ${resource}.`;
}

/** Why pods of the new size would be refused or never placed. */
export function whyNoRoom(situation: Situation, resize: Resize): string | undefined {
  const { view, namespace } = situation;
  const [ranges, quotas] = [view.list('LimitRange', namespace), view.list('ResourceQuota', namespace)];
  const onNodes = nodeProblem(situation, resize);
  if (!ranges.value || !quotas.value) return "podmedic can't read the namespace's LimitRanges and quotas.";
  const podLevel = resize.after.resources?.limits?.[resize.resource];
  const containers = podResources({ ...resize.after, resources: undefined, overhead: undefined }, 'limits');
  if (podLevel && (containers[resize.resource] ?? 0) > parseQuantity(podLevel)) {
    return `The pod as a whole is limited to ${podLevel}.`;
  }
  return [
    ...ranges.value.map((range) => limitRangeProblem(range, resize)),
    ...quotas.value.map((quota) => quotaProblem(situation, quota, resize)),
    onNodes,
  ].find(Boolean);
}
