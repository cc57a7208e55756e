import type { Kind } from '../objects/kinds.ts';
import type { ObjectRef } from '../objects/ref.ts';
import { refTo } from '../objects/ref.ts';
import type { Labels } from '../objects/selectors.ts';
import { customObject, servicesCalled } from './add-ons.ts';
import {
  ABOUT_NODES,
  ABOUT_PODS,
  ABOUT_THE_TARGET,
  ALIASES,
  CLUSTER_WIDE_JOB,
  EXPORTER_BY_ALERT,
  isExporter,
  isProxy,
  KINDS,
  OF_THE_TARGET,
  WORKLOADS,
} from './conventions.ts';

/** What an alert's labels say that it is about, once those that only name its exporter are set aside. */
export interface Named {
  namespace?: string;
  /** The likeliest first. A label may hold any word, so they need not exist. */
  objects: ObjectRef[];
  /** Names or addresses of a node. Given only when nothing in a namespace is named. */
  node: string[];
  /** A pod that runs on that node. */
  nodeAgent?: ObjectRef;
}

const OBJECT_NAME = /^[a-z\d](?:[a-z\d.-]{0,251}[a-z\d])?$/;

const firstOf = (labels: Labels, keys: string[]) =>
  keys.map((key) => labels[key]).find((value) => value && value !== 'unknown');

export function namedBy(given: Labels): Named {
  const labels = withoutTarget(given);
  const { alertname = '' } = given;
  const job = jobOf(given);
  const called = servicesCalled(labels, job).filter(({ name }) => OBJECT_NAME.test(name));
  const [only, another] = called;
  if (only) return { namespace: another ? undefined : only.namespace, objects: called, node: [] };
  const [namespace = '', pod = '', nodeName] = [ALIASES.namespace, ALIASES.pod, ALIASES.node].map((keys) =>
    firstOf(labels, keys),
  );
  const isFromNodeAgent =
    /node[-_]exporter|^node$/.test(job || pod) && !ABOUT_THE_TARGET.test(alertname) && !ABOUT_PODS.test(alertname);
  const isOfNode = isFromNodeAgent || (ABOUT_NODES.test(alertname) && !!nodeName);
  const isNamespaced = !isOfNode && OBJECT_NAME.test(namespace);
  const objects = isNamespaced ? objectsIn(namespace, labels, job, given.exported_service) : [];
  const host = labels.instance?.replace(/:\d+$/, '').replace(/^\[|\]$/g, '');
  const mayBeNode = !objects.length && (isOfNode || !!nodeName || ABOUT_NODES.test(alertname));
  const hasAgent = isFromNodeAgent && OBJECT_NAME.test(pod) && OBJECT_NAME.test(namespace);
  return {
    namespace: isNamespaced && (objects.length || !hasTargetsNamespace(given, job)) ? namespace : undefined,
    objects: objects.filter(({ name }) => OBJECT_NAME.test(name)),
    node: mayBeNode ? [nodeName, host].filter((name) => name !== undefined) : [],
    nodeAgent: hasAgent ? refTo('Pod', pod, namespace) : undefined,
  };
}

const exporterOfAlert = (alertname = '') => EXPORTER_BY_ALERT.find(([, names]) => names.test(alertname))?.[0];

/** A job may have any name, and one job may scrape every annotated Service. */
function jobOf({ alertname, job = '', service = '', app_kubernetes_io_name: app = '' }: Labels): string {
  const isUnknown = job !== '' && !CLUSTER_WIDE_JOB.test(job);
  const byService = /kube-state-metrics|node-exporter/.exec(`${service} ${app}`)?.[0];
  return byService ?? ((isUnknown && exporterOfAlert(alertname)) || job);
}

function hasTargetsNamespace({ exported_namespace, pod, service, container }: Labels, job: string): boolean {
  // kube-state-metrics keeps a subject's namespace, unless the series has none and gets the target's labels.
  const isBare = /kube-state-metrics/.test(job) && !pod && !service && !container;
  return !exported_namespace && !isBare && CLUSTER_WIDE_JOB.test(job);
}

function withoutTarget(given: Labels): Labels {
  const exported = Object.entries(given).flatMap(([key, value]) =>
    key.startsWith('exported_') ? [[key.slice(9), value]] : [],
  );
  // OpenTelemetry's collector calls the job of what it passes on NAMESPACE/NAME.
  const [, collectedIn] = /^([a-z\d-]+)\/[a-z\d-]+$/.exec(given.exported_job ?? '') ?? [];
  if (collectedIn) exported.unshift(['namespace', collectedIn]);
  const isElsewhere = !!given.exported_namespace || !!given.exported_pod || !!collectedIn;
  const dropped = isElsewhere ? [...OF_THE_TARGET.slice(1), ...ALIASES.pod, ...ALIASES.app] : [];
  return Object.fromEntries([...Object.entries(given).filter(([key]) => !dropped.includes(key)), ...exported]);
}

function objectsIn(namespace: string, labels: Labels, job: string, exportedService?: string) {
  const first = (keys: string[]) => firstOf(labels, keys);
  const to = (kinds: Kind[], name: string | undefined) =>
    name ? kinds.map((kind) => refTo(kind, name, namespace)) : [];
  const { alertname = '' } = labels;
  const [pod, service] = [first(ALIASES.pod), first(ALIASES.service)];
  const isOfState = /kube-state-metrics/.test(job) && !ABOUT_THE_TARGET.test(alertname);
  const custom = customObject(namespace, labels, job);
  // A controller's pod is not what its object's alert is about, even when that is gone.
  if (custom.length) return custom;
  const declared = [
    ...KINDS.flatMap(([kind, ...keys]) => to([kind], first(keys))),
    ...to(kindsCalled(labels.workload_type), first(['destination_workload', 'workload'])),
    ...to(kindsCalled(labels.owner_kind ?? 'none'), labels.owner_name),
  ];
  // A proxy's pod, and its own Service, are not what the requests were for.
  if (labels.ingress && !isOfState) {
    const backend = isProxy(service ?? '') ? undefined : service;
    return [...to(['Service'], backend), ...to(['Ingress'], labels.ingress)];
  }
  if (labels.destination_workload || labels.destination_service_name) return [...declared, ...to(['Service'], service)];

  const isSubject = (name: string | undefined) => !!name && (!isExporter(name) || ABOUT_THE_TARGET.test(alertname));
  const isOfContainers = ABOUT_PODS.test(alertname) || !!labels.uid || /kubelet|cadvisor/.test(job);
  const isOfTarget = !!pod?.startsWith(`${service}-`) || !!exporterOfAlert(alertname);
  const isStatePod = isOfState && (labels.container === 'kube-state-metrics' || isOfTarget);
  const called = (words: (string | undefined)[]) =>
    words.filter(isSubject).flatMap((word) => to(['Service', ...WORKLOADS], word));
  const pods = isOfContainers || (isSubject(pod) && !isStatePod) ? to(['Pod'], pod) : [];
  if (isOfState)
    return [...declared, ...to(['Ingress'], labels.ingress), ...pods, ...(isOfTarget ? [] : called([service]))];
  const probed = exportedService ?? (/blackbox/.test(job) ? service : undefined);
  const isSecondHand = (pod && !pods.length) || (CLUSTER_WIDE_JOB.test(job) && !ABOUT_THE_TARGET.test(alertname));
  // A ServiceMonitor calls its job after the Service, and a PodMonitor after itself, as NAMESPACE/NAME.
  const words = isSecondHand ? [probed] : [service, first(ALIASES.app), labels.job?.replace(`${namespace}/`, '')];
  const named = [...declared, ...pods, ...called(words)];
  return named.length || pod || isSecondHand ? named : to(WORKLOADS, labels.container);
}

function kindsCalled(word: string | undefined): Kind[] {
  return word ? KINDS.map(([kind]) => kind).filter((kind) => kind.toLowerCase() === word.toLowerCase()) : WORKLOADS;
}
