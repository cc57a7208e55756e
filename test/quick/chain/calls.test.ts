import { describe, expect, test } from 'vitest';
import { builtInModes } from '../../../knowledge/index.ts';
import { diagnosePaste } from '../../../src/diagnosis/diagnose-paste.ts';
import { ago, object } from '../remedy/world.ts';
import { app, ask, caller, dns, namespace, policy, service } from './town.ts';

const refused = (to) => `Error: connect ECONNREFUSED ${to}`;
const timedOut = (to) => `panic: dial tcp ${to}: i/o timeout`;
const notFound = (host) => `Error: getaddrinfo ENOTFOUND ${host}`;
const tryAgain = (host) => `Error: getaddrinfo EAI_AGAIN ${host}`;
const NAMELESS = 'ConnectionRefusedError: [Errno 111] Connection refused';
const IP = '10.96.0.50';

const db = (state = 'ready', options = {}) => [
  app('db', state, { port: 5432, ...options }),
  service('db', 5432, { namespace: options.namespace }),
];
const headless = (state) => [app('db', state, { port: 5432 }), service('db', 5432, { clusterIP: 'None' })];
const alias = (externalName) => service('store', 5432, { type: 'ExternalName', externalName, clusterIP: undefined });
const config = (data) => object('ConfigMap', 'settings', { data });
const legacy = service('legacy', 80, { clusterIP: '10.96.0.60' });
const waiting = (script) =>
  app('web', 'starting', {
    spec: { initContainers: [{ name: 'wait', command: ['sh', '-c', script] }] },
    status: { initContainerStatuses: [{ name: 'wait', ready: false, state: { running: { startedAt: ago(70) } } }] },
  });
const FROM_CONFIG = { container: { envFrom: [{ configMapRef: { name: 'settings' } }] } };
const MOUNTED = {
  container: { volumeMounts: [{ name: 'conf', mountPath: '/conf' }] },
  spec: { volumes: [{ name: 'conf', configMap: { name: 'settings' } }] },
};
const egress = (...rules) =>
  policy('out', { podSelector: { matchLabels: { app: 'web' } }, policyTypes: ['Egress'], egress: rules });
const TO_DNS = { ports: [{ port: 53, protocol: 'UDP' }] };

const CASES = {
  'dependency.unavailable': [
    [
      "a program's own sentence",
      [caller('FATAL: cannot reach stock, giving up'), app('stock', 'off'), service('stock', 80)],
      'stock',
      'cannot reach stock',
    ],
    ['another such sentence', [caller('request to http://db:5432/ timed out'), db('off')], 'db', 'times out'],
    ['a name', [caller(refused('db:5432'), { DB_HOST: 'db' }), db('crashing')], 'db', 'DB_HOST'],
    [
      'a cluster address',
      [caller(refused(`${IP}:5432`), { URL: 'postgres://u@db/x' }), db('crashing')],
      'db',
      'from URL',
    ],
    [
      'an address in another namespace',
      [caller(refused(`${IP}:5432`)), db('crashing', { namespace: 'data' })],
      'db',
      'in data',
    ],
    ["a pod's address", [caller(refused('10.1.0.9:5432')), db('crashing')], 'db', 'db-0'],
    [
      'a full name',
      [caller(timedOut('db.data.svc.cluster.local:5432')), db('off', { namespace: 'data' })],
      'db',
      'scaled to 0',
    ],
    [
      'a search domain',
      [
        caller(refused('db:5432'), {}, { spec: { dnsConfig: { searches: ['data.svc.cluster.local'] } } }),
        db('crashing', { namespace: 'data' }),
      ],
      'db',
      'in data',
    ],
    [
      'an ExternalName',
      [caller(refused('store:5432')), alias('db.data.svc.cluster.local'), db('crashing', { namespace: 'data' })],
      'db',
      'in data',
    ],
    ['a headless Service', [caller(notFound('db')), headless('crashing')], 'db', 'headless'],
    ["a StatefulSet's pod", [caller(notFound('db-0.db')), headless('crashing')], 'db', 'headless'],
    [
      'a selector with a typo',
      [caller(refused('db:5432')), app('db'), service('db', 5432, { selector: { app: 'bd' } })],
      'db',
      'app=bd',
    ],
    ['the only host of the spec', [caller(NAMELESS, { DB_HOST: 'db' }), db('crashing')], 'db', 'DB_HOST'],
    [
      'a ConfigMap key',
      [caller(refused(`${IP}:5432`), {}, FROM_CONFIG), config({ DB_HOST: 'db' }), db('off')],
      'db',
      'ConfigMap settings',
    ],
    [
      'a mounted file',
      [caller(refused(`${IP}:5432`), {}, MOUNTED), config({ 'app.ini': 'server db:5432;' }), db('off')],
      'db',
      'app.ini',
    ],
    [
      'an argument',
      [caller(refused(`${IP}:5432`), {}, { container: { args: ['--store=db:5432'] } }), db('off')],
      'db',
      'its command',
    ],
    [
      'a silent wait',
      [waiting('until pg_isready -h db -p 5432 -q; do sleep 1; done'), db('crashing')],
      'db',
      'keeps waiting',
    ],
    [
      'a program that stays up',
      [app('web', 'unready', { log: [refused('db:5432'), refused('db:5432')], port: 80 }), db('crashing')],
      'db',
      'refused',
    ],
    ['what has come back since', [caller(refused('db:5432')), db('ready', { since: 3 })], undefined, 'next try'],
  ],
  'dependency.name-not-found': [
    [
      'a slip',
      [caller(notFound('cahce'), { CACHE: 'cahce' }), service('cache', 6379)],
      undefined,
      'Did you mean cache?',
    ],
    ['a short name', [caller(notFound('db')), db('ready', { namespace: 'data' })], undefined, 'to db.data'],
    [
      'a slip in the namespace',
      [caller(notFound('db.dta')), db('ready', { namespace: 'data' })],
      undefined,
      'to db.data',
    ],
    ['a workload with no Service', [caller(notFound('db')), app('db')], undefined, 'expose statefulset/db'],
    ['a replica too many', [caller(notFound('db-2.db')), headless('ready')], undefined, 'only db-0'],
    [
      "the host's network",
      [caller(notFound('db'), {}, { spec: { hostNetwork: true } }), db()],
      undefined,
      'ClusterFirstWithHostNet',
    ],
    ['another domain', [caller(notFound('db.shop.svc.corp.example')), db()], undefined, 'db.shop.svc works'],
    [
      'a dead alias',
      [caller(notFound('store')), alias('gone.example.com')],
      undefined,
      'ExternalName for gone.example.com',
    ],
    [
      'a definite answer while DNS is down',
      [caller(notFound('crm.example.com')), dns('crashing')],
      undefined,
      'crm.example.com',
    ],
  ],
  'dependency.wrong-port': [
    [
      'a port that only a flag tells',
      [caller(refused('db:80')), app('db', 'ready', { container: { args: ['--port=3000'] } }), service('db', 80)],
      'db',
      'started with port 3000',
    ],
    ['a port that the Service lacks', [caller(timedOut(`${IP}:5433`)), db()], undefined, 'no port 5433'],
    ['the same while its pods are down', [caller(timedOut(`${IP}:5433`)), db('crashing')], undefined, 'no port 5433'],
    [
      'a targetPort',
      [caller(refused('db:80')), app('db', 'ready', { port: 8080 }), service('db', 80)],
      'db',
      'listen on 8080',
    ],
    [
      'a named targetPort',
      [caller(refused('db:80')), app('db', 'ready', { port: 8080 }), service('db', 80, { targetPort: 'htp' })],
      'db',
      'htp',
    ],
    [
      'a port that only the log tells',
      [caller(refused('db:80')), app('db', 'ready', { log: 'Listening on port 3000' }), service('db', 80)],
      'db',
      '3000',
    ],
    [
      'a headless Service',
      [
        caller(refused('db:80')),
        app('db', 'ready', { port: 8080 }),
        service('db', 80, { clusterIP: 'None', targetPort: 8080 }),
      ],
      undefined,
      'headless',
    ],
  ],
  'dependency.localhost': [
    ['a default', [caller(refused('127.0.0.1:5432')), db()], undefined, 'Service db has port 5432'],
    [
      'a local socket',
      [
        caller(
          'psql: error: connection to server on socket "/run/postgresql/.s.PGSQL.5432" failed: No such file or directory',
        ),
        db(),
      ],
      undefined,
      'local socket',
    ],
  ],
  'network.policy-blocked': [
    [
      'ingress',
      [
        caller(timedOut('db:5432')),
        db(),
        policy('in', { ingress: [{ from: [{ podSelector: { matchLabels: { role: 'api' } } }] }] }),
      ],
      'in',
      'no label role',
    ],
    ['egress', [caller(timedOut(`${IP}:5432`)), db(), egress(TO_DNS)], 'out', 'does not let this pod call'],
    ['the look-up', [caller(tryAgain('db')), db(), dns(), egress({ to: [{ podSelector: {} }] })], 'out', '53/UDP'],
    ['DNS over TCP alone', [caller(tryAgain('db')), db(), dns(), egress({ ports: [{ port: 53 }] })], 'out', '53/TCP'],
    [
      'the way out',
      [caller(timedOut('203.0.113.7:443')), egress(TO_DNS, { to: [{ podSelector: {} }] })],
      'out',
      'leaves the cluster',
    ],
    [
      "a namespace's label",
      [
        caller(timedOut('db.data:5432')),
        db('ready', { namespace: 'data' }),
        namespace('shop', { team: 'web' }),
        policy('in', { ingress: [{ from: [{ namespaceSelector: { matchLabels: { team: 'bank' } } }] }] }, 'data'),
      ],
      'in',
      'shop has team=web',
    ],
  ],
  'network.dns-down': [
    [
      'crashing pods',
      [
        caller(tryAgain('db')),
        db(),
        dns('crashing', { log: "Corefile:3 - Error during parsing: Unknown directive 'erors'" }),
      ],
      'coredns',
      'erors',
    ],
    ['no pods', [caller('curl: (6) Could not resolve host: crm.example.com'), dns('off')], 'coredns', 'scaled to 0'],
    [
      'no answer from ready pods',
      [caller('curl: (28) Resolving timed out after 4000 milliseconds', { URL: 'http://db' }), db(), dns()],
      undefined,
      '1 ready pod',
    ],
  ],
  'dependency.auth-failed': [
    [
      'a Secret',
      [
        caller('FATAL: password authentication failed for user "shop"', {
          PGPASSWORD: { secretKeyRef: { name: 'login', key: 'pw' } },
          MAIL_TOKEN: { secretKeyRef: { name: 'mail', key: 't' } },
        }),
      ],
      undefined,
      'from PGPASSWORD (the key pw of the Secret login).',
    ],
  ],
  'dependency.unreachable': [
    ['all in order', [caller(refused('db:5432')), db()], undefined, '1 ready pod'],
    [
      'a policy for other pods',
      [caller(timedOut('db:5432')), db(), policy('in', { podSelector: { matchLabels: { app: 'x' } } })],
      undefined,
      'no NetworkPolicy forbids',
    ],
    [
      'another Service that is down',
      [caller(refused('db:5432'), { OLD_URL: 'http://legacy' }), db(), legacy],
      undefined,
      '1 ready pod',
    ],
    [
      'a namesake that is down',
      [caller(refused('db:5432')), db(), db('crashing', { namespace: 'data' })],
      undefined,
      '1 ready pod',
    ],
    [
      'no host, and one that cannot be checked',
      [caller(NAMELESS, { OLD_URL: 'http://legacy', API_URL: 'http://api.example.com' }), legacy],
      undefined,
      'does not say which host',
    ],
    [
      'no host, and one in a Secret',
      [caller(NAMELESS, { OLD_URL: 'http://legacy', DB_URL: { secretKeyRef: { name: 's', key: 'k' } } }), legacy],
      undefined,
      'does not say which host',
    ],
    [
      'no host, and another protocol',
      [caller('psycopg2.OperationalError: timeout expired', { OLD_URL: 'http://legacy' }), legacy],
      undefined,
      'does not say which host',
    ],
    [
      'a proxy in the pod',
      [caller(refused('127.0.0.1:5432'), {}, { beside: [{ name: 'sql-proxy', args: ['--port=5432'] }] }), db()],
      undefined,
      'sql-proxy',
    ],
    [
      'a server on loopback',
      [caller(refused('db:80')), app('db', 'ready', { log: 'Listening on 127.0.0.1:80' }), service('db', 80)],
      'db',
      '0.0.0.0',
    ],
    ['outside', [caller(timedOut('db.example.com:5432'))], undefined, 'outside the cluster'],
  ],
};

describe.each(Object.entries(CASES))('%s', (id, cases) => {
  test.each(cases)('%s', async (_, objects, blamed, words) => {
    const { first, text } = await ask(objects);
    expect([first.id, first.causedBy?.name]).toEqual([id, blamed]);
    expect(text).toContain(words);
  });
});

test('policies that cannot be read are not said to be open', async () => {
  const { text } = await ask([caller(timedOut('db:5432')), db()], { unreadable: ['NetworkPolicy'] });
  expect(text).toContain('cannot tell whether');
});

test('Services that cannot be read are not said to be missing', async () => {
  const { text } = await ask([caller(notFound('db')), db()], { unreadable: ['Service'] });
  expect(text).toContain('could not be read');
});

test('a standing error of a ready workload is told when asked, and is no alert', async () => {
  const objects = [app('web', 'ready', { log: [refused('db:5432'), refused('db:5432')] }), db('off')];
  const { first, root } = await ask(objects);
  expect([first.id, first.alerts, root.takesCard]).toEqual(['dependency.unavailable', false, false]);
  expect((await ask(objects, { asked: false })).reports).toEqual([]);
});

test('the caller of something that is only starting waits long', async () => {
  const { first, root } = await ask([caller(refused('db:5432')), db('starting', { since: 30 })]);
  expect([first.settle, root.takesCard]).toEqual(['long', false]);
});

test.each([
  ['orders', 'dependency.unavailable'],
  ['leadership', 'probe.readiness'],
])('a program that keeps waiting for %s is %s', async (what, id) => {
  const log = [`waiting for ${what}`, `waiting for ${what}`];
  const orders = [app('orders', 'crashing'), service('orders', 80)];
  const { first } = await ask([app('web', 'unready', { log, port: 80, env: { URL: 'http://orders' } }), orders]);
  expect(first.id).toBe(id);
});

test.each([
  ['until [ -f /data/ok ]; do sleep 1; done', 'crashing', undefined],
  ['until pg_isready -q; do sleep 1; done', 'crashing', 'dependency.unavailable'],
  ['until pg_isready -q; do sleep 1; done', 'ready', 'dependency.unreachable'],
  ['for f in /sql/*; do psql -qf $f; sleep 1; done', 'ready', undefined],
])('an init container that runs %s beside a %s database is %s', async (script, state, id) => {
  const objects = waiting(script);
  objects[1].spec.initContainers[0].env = [{ name: 'PGHOST', value: 'db' }];
  expect((await ask([objects, db(state)])).first?.id).toBe(id);
});

test('a word that is no host is not taken for one', async () => {
  const { first } = await ask([caller('FATAL: cannot reach consensus', { DB_HOST: 'db' }), db('crashing')]);
  expect(first.id).toBe('container.crash-loop');
});

test.each([
  ['db   2/3   3   2   5d', false],
  ['db   2/3   5d', false],
  ['db-admin   0/1   1   0   5d', false],
  ['db   0/3   3   0   5d', true],
  ['db   1/2   Running   0   5d', true],
  ['db-0   1/2   Running   0   5d', true],
  ['db-0   0/1   Init:0/1   0   5d', true],
])('a refused call pasted with the row "%s" lacks a ready pod: %s', (row, lacks) => {
  const [first] = diagnosePaste(`${row}\n${refused('db:5432')}`, builtInModes);
  expect(first.id).toBe(lacks ? 'dependency.unavailable' : 'dependency.unreachable');
});
