import { expect, test } from 'vitest';
import {
  apply,
  cardOf,
  cards,
  cleanUp,
  eventually,
  kubectl,
  needsKubelet,
  newNamespace,
  payloadOf,
  startBot,
  startRedis,
  startSlack,
  textOf,
} from '../support/index.ts';

const PATIENCE = { timeout: 300_000, interval: 1000 };
const LOOKS_UP = `setInterval(() => dns.lookup('kubernetes.default', (error) => { if (error) throw error; }), 2000)`;
const system = (...args) => kubectl('-n', 'kube-system', ...args);

function caller(namespace, name) {
  const labels = { app: name };
  const containers = [{ name, image: 'lab.test/apps:1', command: ['node', '-e', LOOKS_UP] }];
  const template = { metadata: { labels }, spec: { terminationGracePeriodSeconds: 1, containers } };
  const spec = { minReadySeconds: 5, selector: { matchLabels: labels }, template };
  return { apiVersion: 'apps/v1', kind: 'Deployment', metadata: { name, namespace }, spec };
}

/** A rollout would keep the old pod serving, so the pod is deleted, as by a node's upgrade. */
async function runDnsWith(Corefile) {
  await system('patch', 'configmap', 'coredns', '-p', JSON.stringify({ data: { Corefile } }));
  await system('delete', 'pods', '-l', 'k8s-app=kube-dns');
}

test("a typo in the Corefile gives one message, which names it and three teams' workloads", async (context) => {
  needsKubelet(context);
  const victims = ['cart', 'outbox', 'ledger'];
  const [slack, redis, ...teams] = await Promise.all([startSlack(), startRedis(), ...victims.map(newNamespace)]);
  await apply(...victims.map((name, index) => caller(teams[index], name)));
  for (const team of teams) await kubectl('-n', team, 'rollout', 'status', 'deployment', '--timeout=300s');
  await startBot({ slack, redis, config: { watch: { namespaces: ['kube-system', ...teams] } } });

  const corefile = await system('get', 'configmap', 'coredns', '-o', 'jsonpath={.data.Corefile}');
  cleanUp(async () => {
    await runDnsWith(corefile);
    await system('rollout', 'status', 'deployment/coredns', '--timeout=120s');
  });
  await runDnsWith(corefile.replace('errors', 'erors'));

  const card = await cardOf(slack, { object: 'deployment/coredns' }, PATIENCE.timeout);
  await eventually(() => {
    expect(textOf(card)).toContain("Unknown directive 'erors'");
    for (const name of victims) expect(textOf(card)).toMatch(new RegExp(`Affects.*/${name}\\b`));
  }, PATIENCE);

  await runDnsWith(corefile);
  await eventually(() => expect(payloadOf(card).state).toBe('resolved'), PATIENCE);
  expect(cards(slack).map((it) => payloadOf(it).object)).toEqual(['deployment/coredns']);
  expect(slack.rejected()).toEqual([]);
});
