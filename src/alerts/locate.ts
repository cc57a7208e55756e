import type { ClusterView } from '../diagnosis/cluster-view.ts';
import { gatherSubject } from '../diagnosis/gather-subject.ts';
import { scaleTargetOf } from '../kinds/built-in.ts';
import { hasSelector, ingressBackendsOf, podsBehind, workloadsBehind, workloadsIn } from '../network/backends.ts';
import { claimMountsOf } from '../objects/claim-mounts.ts';
import { hasKind, isKind, type Kind, type Kinds, type KubeObject } from '../objects/kinds.ts';
import { templateOf } from '../objects/pods.ts';
import { type ObjectRef, refOf, refTo, uniqueRefs } from '../objects/ref.ts';
import { matchesSelector } from '../objects/selectors.ts';
import type { Named } from './labels.ts';

const MOST_RELATED = 10;

/**
 * The subjects that an alert may be about. The first would get its card; a card that one of the others has already
 * tells of the same trouble. Empty when nothing that is named exists, or may be read.
 */
export function locate({ objects, node, nodeAgent }: Named, view: ClusterView): ObjectRef[] {
  if (node.length || nodeAgent) return nodeCalled(node, nodeAgent, view);
  for (const ref of objects.flatMap((named) => [named, ...ownersByName(named)])) {
    const { value: object } = view.object(ref);
    const subjects = object ? subjectsOf(around(object, view), view) : [];
    if (subjects.length) return subjects;
  }
  return [];
}

function nodeCalled(words: string[], agent: ObjectRef | undefined, view: ClusterView): ObjectRef[] {
  const host = agent && view.get('Pod', agent.name, agent.namespace).value?.spec?.nodeName;
  const nodes = view.list('Node').value ?? [];
  const answersTo = (word: string | undefined) =>
    nodes.find(({ metadata }) => metadata.name === word) ??
    nodes.find(({ status }) => status?.addresses?.some(({ address }) => address === word));
  const node = [...words, host].map(answersTo).find(Boolean);
  return node ? [refOf(node)] : [];
}

/** An alert outlasts the pod or the run that raised it, whose name begins with its controller's. */
export function ownersByName(ref: ObjectRef): ObjectRef[] {
  const before = (suffix: RegExp, ...kinds: Kind[]) =>
    suffix.test(ref.name) ? kinds.map((kind) => refTo(kind, ref.name.replace(suffix, ''), ref.namespace)) : [];
  if (hasKind(ref, 'Job')) return before(/-\d{8,}$/, 'CronJob');
  if (!hasKind(ref, 'Pod')) return [];
  return [
    ...before(/-[a-z\d]{5}$/, 'ReplicaSet', 'DaemonSet', 'Job'),
    ...before(/-\d+$/, 'StatefulSet'),
    ...before(/-[a-z\d]{6,10}-[a-z\d]{5}$/, 'Deployment', 'CronJob'),
  ];
}

function subjectsOf(refs: ObjectRef[], view: ClusterView): ObjectRef[] {
  const subjects = refs
    .slice(0, MOST_RELATED)
    .flatMap((ref) => gatherSubject(ref, view, { asked: false }).value?.ref ?? []);
  return uniqueRefs(subjects);
}

/** What only stands in front of one workload, or only governs it, is about that workload. */
function around(object: KubeObject, view: ClusterView): ObjectRef[] {
  const own = refOf(object);
  const inFrontOf = (behind: ObjectRef[]) => {
    const subjects = subjectsOf(behind, view);
    return subjects.length === 1 ? [...subjects, own] : [own, ...subjects];
  };
  if (isKind(object, 'Service')) return inFrontOf(behindService(object, view));
  if (isKind(object, 'Ingress')) return inFrontOf(servicesOf(object, view).flatMap((it) => behindService(it, view)));
  if (isKind(object, 'HorizontalPodAutoscaler')) return inFrontOf([scaleTargetOf(object) ?? []].flat());
  if (isKind(object, 'PodDisruptionBudget')) {
    const isCovered = (it: KubeObject) => matchesSelector(templateOf(it)?.metadata?.labels, object.spec?.selector);
    return inFrontOf((workloadsIn(view, own.namespace) ?? []).filter(isCovered).map(refOf));
  }
  if (!isKind(object, 'PersistentVolumeClaim')) return [own];
  const pods = view.list('Pod', own.namespace).value ?? [];
  return [own, ...pods.filter((pod) => claimMountsOf(pod).some(({ name }) => name === own.name)).map(refOf)];
}

function behindService(service: Kinds['Service'], view: ClusterView): ObjectRef[] {
  if (!hasSelector(service)) return [];
  const workloads = workloadsBehind(view, service) ?? [];
  return (workloads.length ? workloads : (podsBehind(view, service) ?? [])).map(refOf);
}

function servicesOf(ingress: Kinds['Ingress'], view: ClusterView): Kinds['Service'][] {
  return ingressBackendsOf(ingress).flatMap(
    ({ name }) => view.get('Service', name, ingress.metadata.namespace).value ?? [],
  );
}
