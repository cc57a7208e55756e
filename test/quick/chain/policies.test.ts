import { describe, expect, test } from 'vitest';
import { parse } from 'yaml';
import { judgeConnection } from '../../../src/network/policies.ts';
import { app, ask, caller, namespace, policy, service, townView } from './town.ts';

const [, from] = app('web', 'ready', { labels: { tier: 'front' }, ip: '10.1.0.2' });
const ports = [{ name: 'sql', containerPort: 5432 }];
const [, near] = app('db', 'ready', { container: { ports } });
const [, far] = app('db', 'ready', { namespace: 'data' });
const pods = (matchLabels) => ({ podSelector: { matchLabels } });
const spaces = (matchLabels) => ({ namespaceSelector: { matchLabels } });

function outcome(to, ...specs) {
  const policies = specs.map((spec, at) => policy(`p${at}`, spec, to.metadata.namespace));
  const view = townView([namespace('shop', { team: 'web' }), ...policies]);
  const { state, block } = judgeConnection(view, { from, to, port: 5432, protocol: 'TCP' });
  return block ? `${block.direction} ${block.miss.type}` : state;
}

test.each([
  ['open', near, { podSelector: { matchLabels: { app: 'other' } } }],
  ['Ingress no-rules', near, {}],
  ['open', near, { ingress: [{}] }],
  ['open', near, { ingress: [{ from: [] }] }],
  ['open', near, { ingress: [{ from: [pods({ tier: 'back' }), pods({ tier: 'front' })] }] }],
  ['Ingress label', near, { ingress: [{ from: [pods({ tier: 'front', app: 'api' })] }] }],
  [
    'open',
    near,
    { ingress: [{ from: [{ podSelector: { matchExpressions: [{ key: 'x', operator: 'DoesNotExist' }] } }] }] },
  ],
  ['Ingress port', near, { ingress: [{ from: [pods({})], ports: [{ port: 80 }] }] }],
  ['Ingress port', near, { ingress: [{ ports: [{ port: 5432, protocol: 'UDP' }] }] }],
  ['open', near, { ingress: [{ ports: [{ port: 5000, endPort: 6000 }] }] }],
  ['open', near, { ingress: [{ ports: [{ port: 'sql' }] }] }],
  ['Ingress port', near, { ingress: [{ ports: [{ port: 'http' }] }] }],
  ['open', near, { ingress: [{ from: [{ ipBlock: { cidr: '10.1.0.0/16' } }] }] }],
  ['Ingress range', near, { ingress: [{ from: [{ ipBlock: { cidr: '10.0.0.0/8', except: ['10.1.0.0/24'] } }] }] }],
  ['Ingress label', near, { ingress: [{ ports: [{ port: 9090 }] }, { from: [pods({ tier: 'back' })] }] }],
  ['Egress no-rules', near, { policyTypes: ['Egress'] }],
  ['open', near, { podSelector: { matchLabels: { app: 'db' } }, policyTypes: ['Egress'] }],
  ['Ingress own-namespace-only', far, { ingress: [{ from: [pods({ app: 'web' })] }] }],
  ['open', far, { ingress: [{ from: [spaces({})] }] }],
  ['open', far, { ingress: [{ from: [spaces({ 'kubernetes.io/metadata.name': 'shop' })] }] }],
  ['Ingress namespace-label', far, { ingress: [{ from: [spaces({ name: 'shop' })] }] }],
  ['Ingress label', far, { ingress: [{ from: [{ ...spaces({ team: 'web' }), ...pods({ app: 'api' }) }] }] }],
  ['open', far, { ingress: [{ from: [spaces({ team: 'web' }), pods({ app: 'api' })] }] }],
])('%s: case %#', (expected, to, spec) => {
  expect(outcome(to, spec)).toBe(expected);
});

test('policies add up', () => {
  expect(outcome(near, {}, { ingress: [{ from: [pods({ app: 'web' })] }] })).toBe('open');
});

test("a namespace's labels that cannot be read leave the answer unknown", () => {
  const objects = [policy('p', { ingress: [{ from: [spaces({ team: 'web' })] }] }, 'data')];
  const view = townView(objects, { unreadable: ['Namespace'] });
  expect(judgeConnection(view, { from, to: far, port: 5432, protocol: 'TCP' }).state).toBe('unknown');
});

describe('the policy that is suggested', () => {
  const JOB = { 'job-name': 'import', 'controller-uid': 'u1' };
  async function suggested(labels, spec) {
    const [, pod] = caller('panic: dial tcp db:5432: i/o timeout');
    const relabelled = { ...pod, metadata: { ...pod.metadata, labels, ownerReferences: undefined } };
    const { first } = await ask([
      relabelled,
      app('db', 'ready', { port: 5432 }),
      service('db', 5432),
      policy('p', spec),
    ]);
    expect(first.id).toBe('network.policy-blocked');
    const manifest = first.next.find((step) => step.includes('kind: NetworkPolicy'));
    return { steps: first.next.join('\n'), spec: manifest && parse(manifest).spec };
  }

  test("knows a Job's pod by the Job's name, and says how long that lasts", async () => {
    const podSelector = { matchLabels: { 'job-name': 'import' } };
    const out = await suggested(JOB, { policyTypes: ['Egress'] });
    expect(out.spec.podSelector).toEqual(podSelector);
    expect(out.steps).toContain('CronJob');
    expect((await suggested(JOB, {})).spec.ingress[0].from).toEqual([{ podSelector }]);
  });

  test.each([
    ['Egress', {}],
    ['Ingress', {}],
    ['Egress', { version: 'v2', 'pod-template-hash': 'abc' }],
  ])('is left out for %s of a pod with the labels %j', async (direction, labels) => {
    const { spec, steps } = await suggested(labels, { policyTypes: [direction] });
    expect(spec).toBeUndefined();
    expect(steps).toContain('first give the pod web-0 a label');
  });

  test('isolates no pod that was free before', async () => {
    const matchExpressions = [{ key: 'debug', operator: 'DoesNotExist' }];
    const podSelector = { matchLabels: { version: 'v2' }, matchExpressions };
    const { spec } = await suggested({ app: 'web', version: 'v2' }, { podSelector, policyTypes: ['Egress'] });
    expect(spec.podSelector).toEqual({ matchLabels: { app: 'web', version: 'v2' }, matchExpressions });
  });
});
