import { expect, test } from 'vitest';
import { holdTurns } from '../../../src/app/delivery/pace.ts';
import { needsMebibytes } from './cluster.ts';
import { APPROVER, MEMBER, ON_CALL, startRig, stateOf, textOf } from './rig.ts';

const refused = (host) => `Error: connect ECONNREFUSED ${host}:80`;
const TEAMS = {
  routes: [
    { namespaces: ['shop'], channel: 'shop', mention: 'SSHOP' },
    { namespaces: ['mail'], channel: 'mail', mention: 'SMAIL' },
    { channel: 'alerts', mention: ON_CALL },
  ],
};

/** A rig whose workloads have a Service each, and a line in their log. */
async function startTown(config = {}) {
  const rig = await startRig(config);
  const logs = {};
  rig.api.logOf = ({ metadata: { labels }, status }) => {
    const endedAt = status.containerStatuses[0].lastState?.terminated.finishedAt;
    return endedAt && logs[labels.app] ? `${endedAt} ${logs[labels.app]}\n` : '';
  };
  const serve = (name, { namespace = 'shop', port = 80, app = name } = {}) =>
    rig.api.put({
      ...{ apiVersion: 'v1', kind: 'Service', metadata: { name, namespace } },
      spec: { selector: { app }, ports: [{ port, targetPort: port }] },
    });
  const run = (name, state, log = '', options = {}) => {
    logs[name] = log;
    serve(name, options);
    return rig.deploy(name, state, options);
  };
  const inChannel = (name) => rig.chat.messages.filter(({ channel, thread_ts }) => channel === name && !thread_ts);
  const objects = () => rig.cards().map(({ metadata }) => metadata.event_payload.object);
  return { ...rig, logs, serve, run, inChannel, objects };
}

test('a root and its victims share one card, whichever is seen first', async () => {
  const town = await startTown();
  town.run('web', 'crashing', refused('api'));
  town.run('db', 'outOfMemory');
  town.run('api', 'crashing', refused('db'));
  await town.pass('20m');
  expect(town.objects()).toEqual(['deployment/db']);
  expect(textOf(town.card())).toContain('*Affects:* deployment/api and deployment/web');
  expect(textOf(town.card())).toContain('deployment/web → deployment/api → deployment/db');
  expect(town.calls()).toEqual([expect.stringContaining('Outage'), expect.stringContaining('still down')]);
  expect(await town.command(MEMBER, 'why shop/web')).toContain('it waits for deployment/db');
});

test("a root that is scaled to 0 takes the card, with its victim's severity and mention", async () => {
  const town = await startTown({ routes: [{ severities: ['outage'], channel: 'alerts', mention: ON_CALL }] });
  const cache = town.run('cache', 'ready', '', { replicas: 0 });
  const web = town.run('web', 'crashing', refused('cache'));
  await town.pass('2m');
  expect(town.objects()).toEqual(['deployment/cache']);
  expect(town.calls()).toEqual([expect.stringMatching(/Outage.*scaled to 0/)]);

  cache.edit(({ spec }) => Object.assign(spec, { replicas: 1 }));
  await town.pass('2m');
  web.becomes('ready');
  await town.pass('10m');
  expect(town.cards().map(stateOf)).toEqual(['resolved']);
});

test('a later victim brings its own mention to the thread', async () => {
  const routes = [{ labels: { app: 'web' }, channel: 'alerts', mention: 'SWEB' }, ...TEAMS.routes.slice(-1)];
  const town = await startTown({ routes });
  town.run('db', 'outOfMemory');
  await town.pass('1m');
  town.run('web', 'crashing', refused('db'));
  await town.pass('2m');
  expect(town.inChannel('alerts')).toHaveLength(1);
  expect(town.thread(town.card()).filter(({ text }) => text.includes('SWEB'))).toHaveLength(1);
});

test('a typo in the Corefile gives one card that names it, and each team one line that does not', async () => {
  const town = await startTown(TEAMS);
  const system = { namespace: 'kube-system' };
  town.run('coredns', 'crashing', "/etc/coredns/Corefile:2 - Error during parsing: Unknown directive 'erors'", system);
  town.serve('kube-dns', { ...system, port: 53, app: 'coredns' });
  const teams = { cart: 'shop', search: 'shop', outbox: 'mail', ledger: 'bank' };
  const victims = Object.entries(teams).map(([name, namespace]) =>
    town.run(name, 'crashing', 'Error: getaddrinfo EAI_AGAIN db', { namespace }),
  );
  await town.pass('3m');

  expect(town.objects()).toEqual(['deployment/coredns']);
  expect(textOf(town.card())).toMatch(/erors[\s\S]*deployment\/ledger in bank and 3 workloads of other teams/);
  expect(textOf(town.inChannel('alerts'))).not.toMatch(/cart|search|outbox|SSHOP/);
  const [shop, mail] = ['shop', 'mail'].map(town.inChannel);
  expect([shop.length, mail.length]).toEqual([1, 1]);
  expect(textOf(shop)).toMatch(/cart.*search.*wait for \*deployment\/coredns in kube-system\*.*SSHOP/);
  expect((mail[0].edits[0] ?? mail[0]).text).toContain('SMAIL');
  expect(textOf([...shop, ...mail])).not.toContain('erors');
  expect(await town.command(MEMBER, 'why shop/cart', 'shop')).not.toContain('erors');

  town.deploy('coredns', 'ready', system);
  await town.pass('1m');
  for (const victim of victims) victim.becomes('ready');
  await town.pass('2m');
  expect([town.card(), ...shop, ...mail].map(stateOf)).toEqual(['resolved', 'resolved', 'resolved']);
  expect(town.cards()).toHaveLength(1);
});

test('a root that is muted holds nobody back', async () => {
  const town = await startTown();
  town.run('db', 'outOfMemory');
  town.run('web', 'crashing', refused('db'));
  await town.pass('2m');
  await town.press(MEMBER, town.button(town.card(), 'mute'), { choice: 'Until it resolves' });
  await town.pass('10s');
  expect(town.objects()).toEqual(['deployment/db', 'deployment/web']);
});

test.each([
  ['has opted out', { annotations: { optOut: true } }, { annotations: { 'podmedic/alerts': 'off' } }],
  ['is not watched', { watch: { exclude: ['data'] } }, {}],
])('nor does one that %s', async (_, config, options) => {
  const town = await startTown(config);
  town.run('db', 'outOfMemory', '', { namespace: 'data', ...options });
  town.run('web', 'crashing', refused('db.data'));
  await town.pass('30s');
  expect(town.objects()).toEqual(['deployment/web']);
});

test('a card that was posted before its root was known is edited to point there', async () => {
  const town = await startTown();
  const db = town.run('db', 'ready');
  await town.pass('1m');
  town.run('web', 'crashing', refused('db'));
  await town.pass('1m');
  expect(town.objects()).toEqual(['deployment/web']);
  db.becomes('outOfMemory');
  await town.pass('2m');
  expect(textOf(town.card('web'))).toContain(`<${town.chat.linkTo(town.card('db'))}|the card of its cause>`);
  expect(textOf(town.card('db'))).toContain('deployment/web');
});

/** The card of `web`, whose log has said nothing so far, waits in line while Slack takes no posts in its channel. */
async function withCardInLine(config, channel) {
  const town = await startTown(config);
  await holdTurns(town.context(), { isEdit: false, channel }, 60_000);
  const web = town.run('web', 'crashing');
  await town.pass('10s');
  expect(town.logged).toContainEqual(expect.objectContaining({ msg: 'incident open', mode: 'container.crash-loop' }));
  const says = async (line) => {
    town.logs.web = line;
    web.becomes('starting');
    web.becomes('crashing');
    await town.pass('3m');
  };
  return { town, says };
}

test.for([
  ['fails', (town) => town.run('db', 'outOfMemory')],
  ['is scaled to 0', (town) => town.run('db', 'ready', '', { replicas: 0 })],
])('a card that still waits for its turn is dropped once its root is known, which %s', async ([, breakRoot]) => {
  const { town, says } = await withCardInLine({}, 'alerts');
  breakRoot(town);
  await says(refused('db'));
  expect(town.objects()).toEqual(['deployment/db']);
  expect(textOf(town.card())).toContain('*Affects:* deployment/web');
  expect(town.calls()).toHaveLength(1);
});

test('a card that is dropped for a root in another channel gives way to a line, which calls', async () => {
  const { town, says } = await withCardInLine(TEAMS, 'shop');
  town.run('db', 'outOfMemory', '', { namespace: 'data' });
  await says(refused('db.data'));
  expect(town.inChannel('shop').map(({ metadata }) => metadata.event_type)).toEqual(['podmedic_waiting']);
  expect(town.chat.messages.filter(({ text, edits }) => (edits[0]?.text ?? text).includes('SSHOP'))).toHaveLength(1);
});

test('a card that was dropped is posted after all, and calls, when its failure gets a cause of its own', async () => {
  const { town, says } = await withCardInLine({}, 'alerts');
  town.run('db', 'outOfMemory');
  await says(refused('db'));
  expect(town.objects()).toEqual(['deployment/db']);
  await says('Error: listen EADDRINUSE: address already in use :::80');
  expect(town.objects()).toEqual(['deployment/db', 'deployment/web']);
  expect(town.calls()).toEqual([expect.stringContaining('deployment/db'), expect.stringContaining('deployment/web')]);
});

test('the members of a cycle whose cards both wait for their turn get one card', async () => {
  const { town, says } = await withCardInLine({}, 'alerts');
  const api = town.run('api', 'crashing');
  await town.pass('10s');
  town.logs.api = refused('web');
  api.becomes('starting');
  api.becomes('crashing');
  await says(refused('api'));
  expect(town.cards()).toHaveLength(1);
  expect(textOf(town.card())).toMatch(/Affects:\* deployment\/(api|web)/);
});

test.each([
  ['the same channel', {}, 'alerts'],
  ['another channel', TEAMS, 'shop'],
])('a victim in %s gets a card once it has failed again after the cure', async (_, config, channel) => {
  const town = await startTown(config);
  const db = town.run('db', 'outOfMemory', '', { namespace: 'data' });
  const web = town.run('web', 'crashing', refused('db.data'));
  await town.pass('2m');
  db.becomes('ready');
  await town.pass('3m');
  expect(town.objects()).toEqual(['deployment/db']);

  town.logs.web = 'TypeError: rows is not iterable';
  web.becomes('starting');
  web.becomes('crashing');
  await town.pass('1m');
  expect(town.card('web').channel).toBe(channel);
  expect(textOf(town.card('web'))).toContain('TypeError');
});

test('the button is on the root, and its preview restarts the victims', async () => {
  const town = await startTown();
  town.run('db', needsMebibytes(64));
  const web = town.run('web', 'crashing', refused('db'));
  await town.pass('2m');
  expect(textOf(town.card())).toContain('restarts the crashed pods of web');
  expect(await town.press(APPROVER, town.button(town.card(), 'fix'))).toContain('Approved');
  await town.pass('10s');
  web.becomes('ready');
  await town.pass('3m');
  expect(town.objects()).toEqual(['deployment/db']);
  expect(textOf(town.card())).toMatch(/Resolved[\s\S]*Cured by/);
});

test.for(['roles', 'users'].flatMap((late) => ['1s', '15s', '40s', '2m'].map((after) => [late, after])))(
  'a cycle has one card, though the log of %s shows it only after %s',
  async ([late, after]) => {
    const town = await startTown();
    const errors = { roles: refused('users'), users: refused('roles') };
    for (const [name, log] of Object.entries(errors)) town.run(name, 'crashing', name === late ? '' : log);
    await town.pass(after);
    town.logs[late] = errors[late];
    await town.pass('20m');
    expect(town.cards()).toHaveLength(1);
    expect(textOf(town.card())).toMatch(/Affects:\* deployment\/(roles|users)/);
    expect(textOf(town.card())).toContain('in turn');
  },
);

test.for(['roles', 'users'])('the members of a cycle do not wait for each other when %s fails later', async (late) => {
  const town = await startTown();
  const early = late === 'roles' ? 'users' : 'roles';
  town.run(early, 'crashing', refused(late));
  const app = town.run(late, 'starting', refused(early));
  await town.pass('8s');
  app.becomes('crashing');
  await town.pass('10s');
  expect(town.objects()).toEqual(['deployment/roles']);
  await town.pass('10m');
  expect(town.objects()).toEqual(['deployment/roles']);
  expect(textOf(town.card())).toContain('*Affects:* deployment/users');
});

test('a victim behind another gets no card while that one waits for its next try after the cure', async () => {
  const town = await startTown();
  const db = town.run('db', 'outOfMemory');
  const victims = [town.run('api', 'crashing', refused('db')), town.run('web', 'crashing', refused('api'))];
  await town.pass('3m');
  db.becomes('ready');
  await town.pass('1m');
  victims[1].becomes('starting');
  victims[1].becomes('crashing');
  await town.pass('3m');
  for (const victim of victims) {
    victim.becomes('ready');
    await town.pass('3m');
  }
  expect(town.objects()).toEqual(['deployment/db']);
});

test.for(['web', 'edge', 'api'].flatMap((first) => ['1s', '20s', '70s'].map((lead) => [first, lead])))(
  'while a root is slow to start, only the victim next to it is posted, though %s fails %s ahead',
  async ([first, lead]) => {
    const town = await startTown();
    town.run('db', 'starting');
    const calls = { web: 'edge', edge: 'api', api: 'db' };
    const apps = Object.entries(calls).map(([name, callee]) =>
      town.run(name, name === first ? 'crashing' : 'starting', refused(callee)),
    );
    await town.pass(lead);
    for (const app of apps) app.becomes('crashing');
    await town.pass('4m');
    expect(town.objects()).toEqual(['deployment/api']);
    expect(textOf(town.card())).toContain('*Affects:* deployment/edge and deployment/web');
  },
);
