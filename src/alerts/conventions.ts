import type { Kind } from '../objects/kinds.ts';

/** Programs that report on something other than themselves. */
const EXPORTER = new RegExp(
  [
    'kube-state-metrics|pushgateway|cadvisor|^(?:kubelet|blackbox)$|-kubelet$|prometheus-[a-z-]{1,40}-exporter',
    '(?:^|-)(?:node|blackbox|snmp|json|sql|ssl|statsd|ipmi|smartctl|dcgm|cloudwatch|stackdriver|x509-certificate)[-_]exporter',
    '(?:^|-)(?:postgres(?:ql)?|mysqld?|redis|kafka|mongodb|elasticsearch|rabbitmq|memcached|nginx|haproxy)[-_]exporter',
  ].join('|'),
);
/** Their own namespace says nothing of whose alert it is. */
export const CLUSTER_WIDE_JOB = /kube-state-metrics|node[-_]exporter|^node$|blackbox|kubelet|cadvisor|^apiserver$/;

/** By the names that the usual rules give their alerts. */
export const ABOUT_PODS = /^(Kube(rnetes)?(Pod|Container)|CPUThrottling)/;
export const ABOUT_THE_TARGET = /^(TargetDown|KubeStateMetrics)/;
export const ABOUT_NODES = /^(KubeNode|Kubelet|Node(?!J[Ss])[A-Z]|Host[A-Z])/;
/** These come from that exporter, whatever it is called where it runs. */
export const EXPORTER_BY_ALERT: [exporter: string, RegExp][] = [
  [
    'kube-state-metrics',
    /^Kube(rnetes)?(Pod|Container|Deployment|Stateful[Ss]et|Daemon[Ss]et|Replica[Ss]et|Job|Cron[Jj]ob|Hpa|Pdb|Quota|Node|PersistentVolume|(CPU|Memory)\w*Overcommit)/,
  ],
  [
    'node-exporter',
    /^Node(Filesystem|Network|Clock|RAID|FileDescriptor|Disk|System|HighNumberConntrack|TextFile|Bonding|MemoryMajor|MemoryHighUtil|CPUHighUsage)/,
  ],
];

/** The labels that the target of a scrape is given. An exporter's own of the same names become `exported_…`. */
export const OF_THE_TARGET = ['namespace', 'pod', 'container', 'service', 'job'];

export const ALIASES = {
  namespace: [
    'destination_workload_namespace',
    'destination_service_namespace',
    'namespace',
    'kubernetes_namespace',
    'k8s_namespace_name',
  ],
  pod: ['pod', 'pod_name', 'kubernetes_pod_name', 'k8s_pod_name'],
  service: ['destination_service_name', 'service', 'kubernetes_service_name', 'kubernetes_name'],
  node: ['node', 'nodename', 'node_name', 'kubernetes_node', 'k8s_node_name'],
  app: ['app', 'app_kubernetes_io_name', 'service_name'],
};

/** As kube-state-metrics and OpenTelemetry name objects. `job` is Prometheus's own word, and never a Job. */
export const KINDS: [Kind, ...string[]][] = [
  ['PersistentVolumeClaim', 'persistentvolumeclaim'],
  ['HorizontalPodAutoscaler', 'horizontalpodautoscaler', 'hpa'],
  ['PodDisruptionBudget', 'poddisruptionbudget'],
  ['ResourceQuota', 'resourcequota'],
  ['Deployment', 'deployment', 'k8s_deployment_name'],
  ['StatefulSet', 'statefulset', 'k8s_statefulset_name'],
  ['DaemonSet', 'daemonset', 'k8s_daemonset_name'],
  ['CronJob', 'cronjob', 'k8s_cronjob_name'],
  ['Job', 'job_name', 'k8s_job_name'],
  ['ReplicaSet', 'replicaset'],
];
export const WORKLOADS: Kind[] = ['Deployment', 'StatefulSet', 'DaemonSet'];

/** All that bear on what an alert is about. */
export const LABEL_NAMES = [
  ...Object.values(ALIASES).flat(),
  ...KINDS.flatMap(([, ...names]) => names),
  ...['alertname', 'cluster', 'job', 'container', 'instance', 'uid', 'ingress', 'name', 'owner_kind', 'owner_name'],
  ...['workload', 'workload_type', 'destination_workload', 'customresource_group', 'customresource_kind'],
  ...['kind', 'destination_service', 'sync_status', 'health_status'],
];

export const isProxy = (name: string) => /ingress-nginx|nginx-ingress/.test(name);
export const isExporter = (name: string) => EXPORTER.test(name);
