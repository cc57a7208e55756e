import {
  conditionsOf,
  isTrue,
  type Kind,
  type Kinds,
  type KubeObject,
  RESOURCES,
  resourceOf,
} from '../objects/kinds.ts';
import { problemsOf } from '../objects/nodes.ts';
import { isReady } from '../objects/pods.ts';
import type { ObjectRef } from '../objects/ref.ts';
import { sortByKeys } from '../text/words.ts';
import {
  type BuiltInEntries,
  failing,
  HEALTHY,
  type Health,
  type KindEntry,
  off,
  specReplicas,
  unknown,
} from './entry.ts';

const BAD_WHEN_FALSE = /^(Ready|Available|Progressing|ScalingActive|AbleToScale)$/;
const BAD_WHEN_TRUE = /^(Failed|FailureTarget|ReplicaFailure|NetworkUnavailable|\w+Pressure|\w*Error)$/;

const progressing = (why: string): Health => ({ state: 'progressing', why });

/** Kubernetes' own controllers set a condition only when they mean it. */
function byConditions(object: KubeObject): Health | undefined {
  const bad = conditionsOf(object).filter(({ type, status }) =>
    status === 'Unknown' ? type === 'Ready' : (status === 'True' ? BAD_WHEN_TRUE : BAD_WHEN_FALSE).test(type),
  );
  return bad.length ? failing(...bad) : undefined;
}

export function replicatedHealth(object: KubeObject): Health {
  const { spec, status } = object as Kinds['Deployment'];
  if (spec?.replicas === 0) return off('scaled to 0');
  const isShort = (status?.readyReplicas ?? 0) < specReplicas(object);
  return byConditions(object) ?? (spec?.paused ? off('paused') : isShort ? progressing('short of pods') : HEALTHY);
}

function daemonSetHealth({ status }: Kinds['DaemonSet']): Health {
  if (status?.desiredNumberScheduled === 0) return off('meant for no node');
  return status && status.numberReady >= status.desiredNumberScheduled ? HEALTHY : progressing('short of pods');
}

function jobHealth(job: Kinds['Job']): Health {
  if (isTrue(job, 'Complete')) return HEALTHY;
  const isHeld = job.spec?.suspend || job.spec?.parallelism === 0;
  return byConditions(job) ?? (isHeld ? off('suspended') : HEALTHY);
}

function podHealth(pod: Kinds['Pod']): Health {
  if (pod.status?.phase === 'Failed') return failing();
  return pod.status?.phase === 'Succeeded' || isReady(pod) ? HEALTHY : progressing('not ready');
}

function nodeHealth(node: Kinds['Node']): Health {
  if (!conditionsOf(node).length) return unknown('it has not reported yet');
  const conditions = [...(byConditions(node)?.conditions ?? []), ...problemsOf(node)];
  return conditions.length ? failing(...conditions) : node.spec?.unschedulable ? off('cordoned') : HEALTHY;
}

function autoscalerHealth(autoscaler: Kinds['HorizontalPodAutoscaler']): Health {
  const conditions = conditionsOf(autoscaler);
  if (conditions.some(({ reason }) => reason === 'ScalingDisabled')) return off('idle, as its target is scaled to 0');
  return byConditions(autoscaler) ?? (conditions.length ? HEALTHY : unknown('its controller has not reported yet'));
}

function claimHealth(claim: Kinds['PersistentVolumeClaim']): Health {
  if (claim.status?.phase === 'Lost') return failing();
  return byConditions(claim) ?? (claim.status?.phase === 'Bound' ? HEALTHY : progressing('not bound'));
}

function volumeHealth({ status: { phase = '', reason, message } = {} }: Kinds['PersistentVolume']): Health {
  if (phase === 'Failed') return failing({ type: 'phase', status: phase, reason: reason ?? phase, message });
  if (phase === 'Released') return off('released by its claim');
  return phase === 'Bound' || phase === 'Available' ? HEALTHY : progressing('pending');
}

function budgetHealth({ status }: Kinds['PodDisruptionBudget']): Health {
  if (!status?.expectedPods) return unknown('it covers no pod');
  return status.currentHealthy >= status.desiredHealthy ? HEALTHY : unknown('it has fewer ready pods than it asks for');
}

export function scaleTargetOf({ spec, metadata }: Kinds['HorizontalPodAutoscaler']): ObjectRef | undefined {
  if (!spec) return undefined;
  const { apiVersion = 'apps/v1', kind, name } = spec.scaleTargetRef;
  return { apiVersion, kind, name, namespace: metadata.namespace };
}

const owns = (...kinds: Kind[]) => kinds.map(resourceOf);
const replicated = { health: replicatedHealth, workload: { replicas: specReplicas }, watch: 'optional' } as const;

const ENTRIES: BuiltInEntries = {
  Pod: { health: podHealth, watch: 'required' },
  Event: { watch: 'required' },
  Node: { health: nodeHealth, watch: 'optional', wakes: true },
  Deployment: { ...replicated, children: owns('ReplicaSet'), wakes: true },
  ReplicaSet: replicated,
  StatefulSet: { ...replicated, wakes: true },
  DaemonSet: {
    health: daemonSetHealth,
    workload: { replicas: ({ status }: Kinds['DaemonSet']) => status?.desiredNumberScheduled },
    watch: 'optional',
    wakes: true,
  },
  Job: { health: jobHealth, workload: {}, watch: 'optional', wakes: true },
  CronJob: {
    health: ({ spec }: Kinds['CronJob']) => (spec?.suspend ? off('suspended') : HEALTHY),
    children: owns('Job'),
    workload: {},
    watch: 'optional',
    wakes: true,
  },
  HorizontalPodAutoscaler: {
    health: autoscalerHealth,
    references: (autoscaler) => [scaleTargetOf(autoscaler)].filter((target) => !!target),
    watch: 'optional',
    wakes: true,
  },
  Service: { health: () => unknown('that depends on what is behind it'), watch: 'optional' },
  ConfigMap: { watch: 'optional' },
  NetworkPolicy: { watch: 'optional' },
  Ingress: {
    health: ({ status }: Kinds['Ingress']) =>
      status?.loadBalancer?.ingress?.length ? HEALTHY : unknown('no controller has given it an address'),
  },
  PersistentVolumeClaim: { health: claimHealth },
  PersistentVolume: { health: volumeHealth },
  PodDisruptionBudget: { health: budgetHealth },
  Namespace: { health: () => unknown('a namespace does as well as what is in it') },
};

export const REPLICATION_CONTROLLER: KindEntry = {
  apiVersion: 'v1',
  kind: 'ReplicationController',
  plural: 'replicationcontrollers',
  namespaced: true,
  shortNames: ['rc'],
  health: replicatedHealth,
  workload: { replicas: specReplicas },
};

export const BUILT_IN: KindEntry[] = [
  // Pods come first wherever kinds are listed.
  ...sortByKeys(RESOURCES, ({ kind }) => [Number(kind !== 'Pod')]).map((resource) => ({
    ...resource,
    health: () => unknown('its kind reports no health'),
    ...ENTRIES[resource.kind as Kind],
  })),
  REPLICATION_CONTROLLER,
  {
    apiVersion: 'apiregistration.k8s.io/v1',
    kind: 'APIService',
    plural: 'apiservices',
    namespaced: false,
    shortNames: [],
  },
];
