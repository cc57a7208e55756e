import { builtInModes } from '../../../knowledge/index.ts';
import { diagnose, findSubject } from '../../../src/app/diagnosing/diagnose.ts';
import { refOf } from '../../../src/objects/ref.ts';
import { DEFAULT_GRANTABLE } from '../../../src/remedy/grantable.ts';
import { viewOf } from '../knowledge/live.ts';
import { ago, NOW, object } from '../remedy/world.ts';

// Several namespaces of plain objects, in which each pod carries its own log.

const ended = { reason: 'Error', exitCode: 1, startedAt: ago(6), finishedAt: ago(4) };
const STATES = {
  ready: { ready: true, restartCount: 0, state: { running: { startedAt: ago(900) } } },
  unready: { ready: false, restartCount: 0, state: { running: { startedAt: ago(90) } } },
  starting: { ready: false, restartCount: 0, state: { waiting: { reason: 'ContainerCreating' } } },
  crashing: {
    ready: false,
    restartCount: 3,
    state: { waiting: { reason: 'CrashLoopBackOff' } },
    lastState: { terminated: ended },
  },
};

const variables = (env) =>
  Object.entries(env).map(([name, value]) =>
    typeof value === 'string' ? { name, value } : { name, valueFrom: value },
  );

/** A StatefulSet and its one pod, which is left out when the state is "off". */
export function app(name, state = 'ready', options = {}) {
  const { namespace = 'shop', log = [], env = {}, labels = {}, port, ip = '10.1.0.9', since = 900 } = options;
  const own = { app: name, ...labels };
  const listens = port && { ports: [{ containerPort: port }], readinessProbe: { tcpSocket: { port } } };
  const container = { name, image: 'app:1', env: variables(env), ...listens, ...options.container };
  const spec = { restartPolicy: 'Always', containers: [container, ...(options.beside ?? [])], ...options.spec };
  const set = object('StatefulSet', name, {
    metadata: { namespace, uid: `${namespace}-${name}` },
    spec: {
      replicas: state === 'off' ? 0 : 1,
      selector: { matchLabels: { app: name } },
      template: { metadata: { labels: own }, spec },
    },
  });
  if (state === 'off') return [set];
  const status = STATES[state];
  const pod = object('Pod', `${name}-0`, {
    owner: set,
    metadata: { namespace, uid: `${namespace}-${name}-0`, labels: own, creationTimestamp: ago(since) },
    spec: { nodeName: 'node-1', hostname: `${name}-0`, subdomain: name, ...spec },
    status: {
      phase: 'Running',
      podIP: ip,
      conditions: [{ type: 'Ready', status: status.ready ? 'True' : 'False', lastTransitionTime: ago(since) }],
      containerStatuses: [{ name, ...status }, ...(options.beside ?? []).map((it) => ({ ...STATES.ready, ...it }))],
      ...options.status,
    },
    log: [log].flat(),
  });
  return [set, pod];
}

export const caller = (log, env = {}, options = {}) => app('web', 'crashing', { log, env, ip: '10.1.0.2', ...options });

export function service(name, port, { namespace = 'shop', targetPort = port, ...spec } = {}) {
  return object('Service', name, {
    metadata: { namespace, creationTimestamp: ago(5000) },
    spec: { clusterIP: '10.96.0.50', selector: { app: name }, ports: [{ port, targetPort }], ...spec },
  });
}

export const policy = (name, spec, namespace = 'shop') =>
  object('NetworkPolicy', name, { metadata: { namespace }, spec: { podSelector: {}, ...spec } });

export const namespace = (name, labels = {}) =>
  object('Namespace', name, { metadata: { namespace: undefined, labels } });

export function dns(state = 'ready', options = {}) {
  const inSystem = { namespace: 'kube-system' };
  return [
    ...app('coredns', state, { ...inSystem, ip: '10.1.0.53', ...options }),
    service('kube-dns', 53, { ...inSystem, clusterIP: '10.96.0.10', selector: { app: 'coredns' } }),
  ];
}

export function townView(objects, { unreadable = [] } = {}) {
  const known = (kind, value) => {
    if (unreadable.includes(kind)) return { state: 'unknown', why: 'not permitted' };
    return value === undefined ? { state: 'absent' } : { state: 'present', value };
  };
  const within = (kind, namespace) =>
    objects.filter((it) => it.kind === kind && (!namespace || it.metadata.namespace === namespace));
  const get = (kind, name, namespace) =>
    known(
      kind,
      within(kind, namespace).find(({ metadata }) => metadata.name === name),
    );
  return {
    ...viewOf(objects),
    get,
    object: ({ kind, name, namespace }) => get(kind, name, namespace),
    list: (kind, namespace) => known(kind, within(kind, namespace)),
    configValues: (name, namespace) => known('ConfigMap', get('ConfigMap', name, namespace).value?.data),
    earlierValues: () => known('', []),
    changes: () => known('', []),
    log: (pod, container) =>
      known(
        'log',
        container === pod.spec.containers[0].name || container === 'wait'
          ? pod.log.map((text) => ({ at: NOW - 5000, text }))
          : [],
      ),
  };
}

/** Diagnoses the first object as `why` does, and follows it to its root. */
export async function ask(parts, { unreadable = [], asked = true, ...options } = {}) {
  const objects = parts.flat(3);
  const view = townView(objects, { unreadable });
  const collector = { unread: new Map(), resolve: async (asker) => asker(view) };
  const subject = await findSubject(collector, refOf(objects[0]), { asked });
  const diagnosis = await diagnose(collector, subject, {
    modes: builtInModes,
    plan: { grantable: DEFAULT_GRANTABLE, patchGitOps: false, healthyRevisions: [] },
    readsRunningLog: true,
    onBrokenMode(_, error) {
      throw error;
    },
    ...options,
  });
  const [first] = diagnosis.reports;
  return { ...diagnosis, first, text: first && [first.cause, ...first.evidence, ...first.next].join('\n') };
}
