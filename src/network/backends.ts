import type { ClusterView } from '../diagnosis/cluster-view.ts';
import { topOf } from '../diagnosis/family.ts';
import { isInTrouble } from '../diagnosis/pod-trouble.ts';
import type { Kinds, KubeObject, Pod } from '../objects/kinds.ts';
import { containersOf, isFinished, templateOf } from '../objects/pods.ts';
import { describeSelector, matchesSelector } from '../objects/selectors.ts';
import { unique } from '../text/words.ts';
import type { Service } from './addresses.ts';

export type ServicePort = NonNullable<NonNullable<Service['spec']>['ports']>[number];
type Scalable = Kinds['Deployment' | 'StatefulSet' | 'DaemonSet'];

export function hasSelector({ spec }: Service): boolean {
  return Object.keys(spec?.selector ?? {}).length > 0;
}

/** A pod that keeps crashing is ready for a moment each time, and serves nobody. */
export function isServing(pod: Pod, now: number): boolean {
  return !pod.metadata.deletionTimestamp && !isInTrouble(pod, now);
}

/** The pods that a Service selects, ready or not. Undefined when they cannot be read. */
export function podsBehind(view: ClusterView, { metadata, spec }: Service): Pod[] | undefined {
  const selector = { matchLabels: spec?.selector };
  return view
    .list('Pod', metadata.namespace, describeSelector(selector))
    .value?.filter((pod) => !isFinished(pod) && matchesSelector(pod.metadata.labels, selector));
}

/** For a Service without a selector, whose endpoints someone else writes. */
export function listedEndpoints(view: ClusterView, { metadata: { name, namespace } }: Service): string[] | undefined {
  const label = 'kubernetes.io/service-name';
  return view
    .list('EndpointSlice', namespace, `${label}=${name}`)
    .value?.filter(({ metadata }) => metadata.labels?.[label] === name)
    .flatMap(({ endpoints }) => endpoints ?? [])
    .flatMap(({ addresses, conditions }) => (conditions?.ready === false ? [] : addresses));
}

/** The workloads whose pods the Service would select, if they had any. Undefined when they cannot be read. */
export function workloadsBehind(view: ClusterView, { metadata, spec }: Service): Scalable[] | undefined {
  return workloadsIn(view, metadata.namespace)?.filter((workload) =>
    matchesSelector(templateOf(workload)?.metadata?.labels, { matchLabels: spec?.selector }),
  );
}

export function workloadsIn(view: ClusterView, namespace: string | undefined): Scalable[] | undefined {
  const lists = (['Deployment', 'StatefulSet', 'DaemonSet'] as const).map((kind) => view.list(kind, namespace).value);
  return lists.includes(undefined) ? undefined : lists.flatMap((list): Scalable[] => list ?? []);
}

export function ownerOf(view: ClusterView, object: KubeObject): KubeObject {
  return topOf(object, view).value ?? object;
}

/** The pod's port to which a Service's port leads. Undefined when the pod has none of that name. */
export function targetPortOf({ port, targetPort = port }: ServicePort, pod: Pod): number | undefined {
  return typeof targetPort === 'number' ? targetPort : namedPort(pod, targetPort);
}

export function namedPort(pod: Pod, name: string): number | undefined {
  return containersOf(pod)
    .flatMap(({ spec }) => spec.ports ?? [])
    .find((port) => port.name === name)?.containerPort;
}

/** What a pod says that it listens on. Nothing checks that it does. */
export function declaredPorts(pod: Pod): number[] {
  return unique(containersOf(pod).flatMap(({ spec }) => (spec.ports ?? []).map(({ containerPort }) => containerPort)));
}

/** The ports on which the kubelet reaches a ready pod from outside, so that something is sure to listen there. */
export function probedPorts(pod: Pod): number[] {
  const ports = containersOf(pod)
    .flatMap(({ spec }) => [spec.readinessProbe, spec.livenessProbe, spec.startupProbe])
    .flatMap((probe) => (probe?.httpGet ?? probe?.tcpSocket ?? probe?.grpc)?.port ?? []);
  return unique(ports.flatMap((port) => (typeof port === 'number' ? port : (namedPort(pod, port) ?? []))));
}

/** The Services to which an Ingress sends traffic, as it names them. */
export function ingressBackendsOf({ spec }: Kinds['Ingress']) {
  const paths = (spec?.rules ?? []).flatMap(({ http }) => http?.paths ?? []);
  return [spec?.defaultBackend, ...paths.map(({ backend }) => backend)].flatMap((backend) => backend?.service ?? []);
}
