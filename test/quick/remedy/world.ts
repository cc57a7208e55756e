import { assess } from '../../../src/diagnosis/health.ts';
import { Journal } from '../../../src/journal/journal.ts';
import { resourceOf } from '../../../src/objects/kinds.ts';
import { refOf, refTo } from '../../../src/objects/ref.ts';
import { DEFAULT_GRANTABLE } from '../../../src/remedy/grantable.ts';
import { planRemedies } from '../../../src/remedy/plan.ts';

export const NOW = Date.parse('2026-03-01T12:00:00Z');
export const ago = (seconds) => new Date(NOW - seconds * 1000).toISOString();

export function object(kind, name, { metadata = {}, owner = undefined, ...rest } = {}) {
  const ownerReferences = owner && [{ ...refOf(owner), uid: owner.metadata.uid, controller: true }];
  return {
    apiVersion: resourceOf(kind).apiVersion,
    kind,
    metadata: { name, namespace: 'shop', uid: `uid-${name}`, ownerReferences, ...metadata },
    ...rest,
  };
}

export const podSpec = (app = {}, rest = {}) => ({
  containers: [{ name: 'app', image: 'app:1', resources: { limits: { memory: '32Mi' } }, ...app }],
  ...rest,
});

export function workload(kind, spec = podSpec(), { metadata = {}, ...rest } = {}) {
  const template = { metadata: { labels: { app: 'web' } }, spec };
  const selected = { replicas: 1, selector: { matchLabels: { app: 'web' } }, template };
  const own = kind === 'CronJob' ? { jobTemplate: { spec: { template } } } : selected;
  return object(kind, 'web', { metadata, spec: { ...own, ...rest } });
}

export function replicaSet(owner, number, spec = owner.spec.template.spec) {
  const labels = { app: 'web', 'pod-template-hash': `hash${number}` };
  const annotations = { 'deployment.kubernetes.io/revision': `${number}` };
  const template = { metadata: { labels }, spec };
  return object('ReplicaSet', `web-${number}`, { owner, metadata: { labels, annotations }, spec: { template } });
}

export const ready = (seconds) => ({ ready: true, restartCount: 0, state: { running: { startedAt: ago(seconds) } } });
export const starting = { ready: false, restartCount: 0, state: { waiting: { reason: 'ContainerCreating' } } };
export const crashed = ({ lived = 2, reason = 'OOMKilled', restartCount = 3 } = {}) => ({
  ready: false,
  restartCount,
  state: { waiting: { reason: 'CrashLoopBackOff' } },
  lastState: { terminated: { reason, exitCode: 137, startedAt: ago(lived + 1), finishedAt: ago(1) } },
});

export function pod(
  owner,
  status,
  { name = `${owner.metadata.name}-0`, age = 600, spec = owner.spec.template.spec } = {},
) {
  const lastTransitionTime = status.state.running?.startedAt ?? ago(age);
  return object('Pod', name, {
    owner,
    metadata: { labels: owner?.spec.template.metadata.labels, creationTimestamp: ago(age) },
    spec,
    status: {
      phase: 'Running',
      conditions: [{ type: 'Ready', status: status.ready ? 'True' : 'False', lastTransitionTime }],
      containerStatuses: [{ name: 'app', ...status }],
    },
  });
}

export const node = (memory, labels = {}) =>
  object('Node', `node-${memory}`, { metadata: { labels }, status: { allocatable: { memory, cpu: '4' } } });

/** `objects` are the subject's children and pods, and whatever else the cluster holds. */
export function world(
  top,
  objects = [],
  { unreadable = [], allowed = false, asked = false, journal = new Journal() } = {},
) {
  const all = objects.some(({ kind }) => kind === 'Node') ? objects : [...objects, node('8Gi')];
  const known = (kind, value) => {
    if (unreadable.includes(kind)) return { state: 'unknown', why: 'not permitted' };
    return value === undefined ? { state: 'absent' } : { state: 'present', value };
  };
  const ofKind = (...kinds) => all.filter(({ kind }) => kinds.includes(kind));
  const view = {
    now: NOW,
    list: (kind) => known(kind, ofKind(kind)),
    get: (kind, name) =>
      known(
        kind,
        ofKind(kind).find(({ metadata }) => metadata.name === name),
      ),
    object: ({ kind, name }) => view.get(kind, name),
    events: () => known('Event', []),
    configValues: (name) => known('ConfigMap', view.get('ConfigMap', name).value?.data),
    earlierValues: (name, namespace) => known('', journal.configs.earlierValuesOf(refTo('ConfigMap', name, namespace))),
    changes: (ref) => known('', journal.changesTo(ref)),
    allowed: () => known('review', allowed),
  };
  const family = { children: ofKind('Deployment', 'ReplicaSet', 'Job'), pods: ofKind('Pod') };
  return { subject: assess(refOf(top), top, family, NOW, asked), view };
}

export function plan({ subject, view }, proposal, options = {}) {
  const defaults = { grantable: DEFAULT_GRANTABLE, patchGitOps: false, healthyRevisions: [] };
  return planRemedies(subject, { proposals: [proposal] }, view, { ...defaults, ...options })[0];
}

/** A Deployment whose one pod keeps running out of memory. */
export function failing(top = workload('Deployment'), others = [], options = {}) {
  const current = replicaSet(top, 1);
  return world(top, [current, pod(current, crashed()), ...others], options);
}

export const RAISE = { kind: 'raise-memory', container: 'app' };
export const changesOf = (remedy) => remedy.changes.map(({ field, before, after }) => `${field}: ${before} → ${after}`);
