import { setTimeout as delay } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { deploymentOf } from '../support/deployment.ts';
import {
  cardOf,
  eventually,
  kubectl,
  MEMBER,
  needsKubelet,
  startBot,
  startRedis,
  startSlack,
} from '../support/index.ts';
import {
  deploy,
  paperDeployment,
  paperNode,
  podsOf,
  put,
  setNodeReady,
  setPods,
  teamNamespaces,
  uniqueName,
} from '../support/paper.ts';

const PREFIX = uniqueName('day');
const namespace = `${PREFIX}-apps`;
const PATIENCE = { timeout: 480_000, interval: 3000 };
const SERVE = 'trap exit TERM; httpd -f -p 8080 & wait';
// Only a port that is still closed may fail it, however busy the machine is.
const readinessProbe = { tcpSocket: { port: 8080 }, periodSeconds: 3, timeoutSeconds: 30 };

const inApps = (...args) => kubectl('-n', namespace, ...args);
const container = (script, more = {}) => ({
  name: 'app',
  image: 'lab.test/busybox:1',
  command: ['sh', '-c', script],
  ...more,
});
const oneOff = (script) => ({ restartPolicy: 'Never', containers: [container(script)] });
const rolledOut = (name) => inApps('rollout', 'status', `deployment/${name}`, '--timeout=480s');

function deployment(name, script, more = {}) {
  const app = container(script, {
    ports: [{ containerPort: 8080 }],
    readinessProbe,
    volumeMounts: [{ name: 'state', mountPath: '/state' }],
    ...more,
  });
  return deploymentOf({ name, namespace }, { containers: [app], volumes: [{ name: 'state', emptyDir: {} }] });
}

async function rollOutAndScale() {
  await put(deployment('web', `sleep 4; ${SERVE}`));
  await rolledOut('web');
  for (const change of [
    'set env deployment/web VERSION=2',
    'scale deployment/web --replicas=3',
    'scale deployment/web --replicas=1',
  ]) {
    await inApps(...change.split(' '));
    await rolledOut('web');
  }
}

async function startSlowlyAndRestartOnce() {
  const crashOnce = `[ -e /state/tried ] || { touch /state/tried; echo 'ERROR: the broker is not up yet'; exit 1; }`;
  await put(deployment('slow', `sleep 45; ${SERVE}`), deployment('stumbles', `${crashOnce}; ${SERVE}`));
  await Promise.all([rolledOut('slow'), rolledOut('stumbles')]);
}

async function waitForSecret(ask) {
  await put(deployment('patient', SERVE, { envFrom: [{ secretRef: { name: 'late' } }] }));
  await eventually(async () => expect(await ask('why patient')).toMatch(/Secret[\s\S]*it is settling/), PATIENCE);
  await inApps('create', 'secret', 'generic', 'late', '--from-literal=COLOUR=blue');
  await rolledOut('patient');
}

async function runJobsAndCi() {
  const pod = (name, script) => ({
    apiVersion: 'v1',
    kind: 'Pod',
    metadata: { name, namespace },
    spec: oneOff(script),
  });
  await put(
    {
      apiVersion: 'batch/v1',
      kind: 'Job',
      metadata: { name: 'report', namespace },
      spec: { completions: 2, template: { spec: oneOff('true') } },
    },
    pod('runner-1', 'true'),
    pod('runner-2', 'echo "FAIL: 2 tests failed"; exit 1'),
    pod('runner-3', 'true'),
  );
  await inApps('wait', '--for=condition=Complete', 'job/report', '--timeout=480s');
  await inApps('wait', '--for=jsonpath={.status.phase}=Failed', 'pod/runner-2', '--timeout=480s');
}

async function replaceNodes(labels) {
  const [old, standby] = await Promise.all([paperNode('day-old', { labels }), paperNode('day-standby', { labels })]);
  const [moved] = await deploy(old, namespace, 'mover', 'ready');
  const message = 'container runtime network not ready: NetworkReady=false reason:NetworkPluginNotReady';
  const fresh = await paperNode('day-new', { labels, ready: { status: 'False', reason: 'KubeletNotReady', message } });
  await kubectl('taint', 'node', old, 'karpenter.sh/disrupted:NoSchedule');
  await setNodeReady(old, 'Unknown');
  await put(paperDeployment(standby, namespace, 'mover'));
  await setPods(
    namespace,
    (await podsOf(namespace, 'mover', 2)).filter((name) => name !== moved),
    'ready',
  );
  // Both nodes are unready for longer than a dead one would be given.
  await delay(60_000);
  await Promise.all([setNodeReady(fresh, 'True', 'KubeletReady'), kubectl('delete', 'node', old)]);
  return standby;
}

test('a day in the life of a healthy cluster gives no message, with the default waits', {
  timeout: 900_000,
}, async (context) => {
  needsKubelet(context);
  const [slack, redis] = await Promise.all([startSlack(), startRedis(), teamNamespaces(PREFIX, ['apps'])]);
  const labels = { pool: PREFIX };
  // Other tests break nodes in this cluster, and those go to the default channel.
  const channel = slack.addChannel('day');
  const routes = [
    { namespaces: [namespace], channel },
    { labels, channel },
  ];
  await startBot({ slack, redis, config: { watch: { namespaces: [namespace], nodes: true }, routes } });
  const ask = async (line) => (await slack.command(MEMBER, channel, line)).text;

  const [standby] = await Promise.all([
    replaceNodes(labels),
    rollOutAndScale(),
    startSlowlyAndRestartOnce(),
    waitForSecret(ask),
    runJobsAndCi(),
  ]);
  await eventually(async () => expect(await ask('status')).toMatch(/0 open incidents(?!, \d+ settling)/), PATIENCE);
  expect(await ask('why runner-2')).toContain('2 tests failed');

  await deploy(standby, namespace, 'marker', 'badName');
  const marker = await cardOf(slack, { object: 'deployment/marker' });
  expect(slack.messages(channel).map(({ text }) => text)).toEqual([marker.text]);
});
