import { expect, test } from 'vitest';
import { ChatError } from '../../../src/app/chat.ts';
import { needsMebibytes } from './cluster.ts';
import { APPROVER, MEMBER, ON_CALL, startRig, stateOf, textOf } from './rig.ts';

/** Each state lasts a minute. */
async function goThrough(rig, app, ...states) {
  for (const state of states) {
    app.becomes(state);
    await rig.pass('1m');
  }
}

test('a cause that comes back calls once, and a new cause always does', async () => {
  const rig = await startRig();
  await goThrough(
    rig,
    rig.deploy('web', 'ready'),
    'badName',
    'ready',
    'badName',
    'ready',
    'badName',
    'ready',
    'outOfMemory',
  );
  expect(rig.cards()).toHaveLength(1);
  expect(rig.calls()).toEqual([
    expect.stringMatching(/Outage.*image name/),
    expect.stringMatching(/is down again.*image name/),
    expect.stringMatching(/is down again.*Out of memory/),
  ]);
});

test.for(['5m', '2h'])(
  'a cure and its Undo stay on the resolved card, and go when it fails %s later',
  async (later) => {
    const rig = await startRig();
    const web = rig.deploy('web', needsMebibytes(64));
    await rig.pass('1m');
    const card = rig.card();
    expect(await rig.press(APPROVER, rig.button(card, 'fix'))).toContain('Approved');
    await rig.pass('1m');
    await rig.pass(later);
    const undo = rig.button(card, 'undo');
    expect([stateOf(card), textOf(card), undo.text.text]).toEqual([
      'resolved',
      expect.stringContaining('Cured by'),
      'Undo',
    ]);

    await goThrough(rig, web, 'badName');
    expect(textOf(rig.card())).toMatch(/Outage: The image name/);
    expect(textOf(rig.card())).not.toContain('Cured by');
    expect(rig.cards().flatMap((it) => rig.button(it, 'undo') ?? [])).toEqual([]);
    expect(await rig.press(APPROVER, undo)).toContain('no longer be undone');
    await rig.pass('1m');
    expect(web.memory()).toBe('64Mi');
  },
);

test('an Undo goes after waits.undo', async () => {
  const rig = await startRig({ waits: { undo: '1h' } });
  rig.deploy('web', needsMebibytes(64));
  await rig.pass('1m');
  await rig.press(APPROVER, rig.button(rig.card(), 'fix'));
  await rig.pass('59m');
  expect(rig.button(rig.card(), 'undo')).toBeDefined();
  await rig.pass('2m');
  expect(rig.button(rig.card(), 'undo')).toBeUndefined();
  expect(await rig.keys('live-fixes:*')).toEqual([]);
});

test('whoever is on it can be relieved or let go, and is not on the next outage', async () => {
  const rig = await startRig();
  const web = rig.deploy('web', 'badName');
  await rig.pass('10s');
  const card = rig.card();
  for (const [user, button, shown] of [
    [MEMBER, 'take', `<@${MEMBER}> is on it`],
    [APPROVER, 'relieve', `<@${APPROVER}> is on it`],
    [APPROVER, 'release', "I'm on it"],
    [MEMBER, 'take', `<@${MEMBER}> is on it`],
  ]) {
    await rig.press(user, rig.button(card, button));
    await rig.pass('5s');
    expect(textOf(card)).toContain(shown);
  }
  await rig.pass('20m');
  expect(rig.calls()).toHaveLength(1);

  await goThrough(rig, web, 'ready', 'badName');
  expect(textOf(card)).not.toContain('> is on it');
  await rig.pass('15m');
  expect(rig.calls().at(-1)).toContain('nobody has said');
});

test('an outage that began during a mute is announced when the mute ends', async () => {
  const rig = await startRig();
  const web = rig.deploy('web', 'ready');
  await goThrough(rig, web, 'badName', 'ready');
  await rig.command(MEMBER, 'mute web 40s');
  web.becomes('badName');
  await rig.pass('39s');
  expect(rig.calls()).toHaveLength(1);
  await rig.pass('3s');
  expect(rig.calls().at(-1)).toContain('is down again');
});

test('when a crash gives way to a pod that hangs, it is still down, and the reminder comes', async () => {
  const rig = await startRig();
  const web = rig.deploy('web', 'ready');
  await goThrough(rig, web, 'crashing', 'crashing', 'starting');
  expect(textOf(rig.card())).toContain('Outage: Still down, cause unknown');
  expect(textOf(rig.card())).not.toContain('has stopped');
  expect(await rig.press(MEMBER, rig.button(rig.card(), 'check'))).toContain('no known cause');
  await rig.pass('15m');
  expect([stateOf(rig.card()), rig.calls().at(-1)]).toEqual(['open', expect.stringContaining('nobody has said')]);
});

test('a failing workload that is scaled to 0 is called so, and neither resolved nor healthy', async () => {
  const rig = await startRig();
  const web = rig.deploy('web', 'crashing');
  await rig.pass('2m');
  web.edit(({ spec }) => Object.assign(spec, { replicas: 0 }));
  await rig.pass('1m');
  expect(stateOf(rig.card())).toBe('resolved');
  for (const text of [textOf(rig.card()), await rig.command(MEMBER, 'why web')]) {
    expect(text).toContain('scaled to 0');
    expect(text).not.toMatch(/resolved|recovered|healthy/i);
  }
});

test('why tells of a first memory kill, which is no alert', async () => {
  const rig = await startRig();
  await goThrough(rig, rig.deploy('web', 'ready'), 'ready', 'killedOnce');
  const answer = await rig.command(MEMBER, 'why web');
  expect(answer).toMatch(/memory/);
  expect(answer).not.toContain('is healthy');
});

test('"Check again" with one slow read, while the workload recovers, calls nobody', async () => {
  const rig = await startRig({}, ({ api }) => api.unwatchable.add('deployments').add('replicasets'));
  const web = rig.deploy('web', 'badName');
  await rig.pass('10s');
  const release = rig.api.holdOnce(({ path }) => path.endsWith('/replicasets'));
  const answer = rig.press(MEMBER, rig.button(rig.card(), 'check'));
  expect(await answer).toContain('has not answered yet');
  await goThrough(rig, web, 'ready');
  release();
  await rig.pass('1m');
  expect([stateOf(rig.card()), rig.calls().length]).toEqual(['resolved', 1]);
});

test.for([1, 2, 3, 4, 5, 6, 7, 8])('a mute until it resolves ends, though Redis fails at write %i', async (nth) => {
  const rig = await startRig();
  const web = rig.deploy('web', 'badName');
  await rig.pass('10s');
  await rig.press(MEMBER, rig.button(rig.card(), 'mute'), { choice: 'Until it resolves' });
  web.becomes('ready');
  await rig.pass('20s');
  let writes = 0;
  rig.breakRedis(({ name }) => /eval|zadd/.test(name) && ++writes === nth);
  await rig.pass('1m');
  expect([stateOf(rig.card()), writes > nth]).toEqual(['resolved', true]);
  await goThrough(rig, web, 'badName');
  expect(rig.calls().at(-1)).toContain('is down again');
  expect(await rig.command(MEMBER, 'status')).not.toContain('Muted');
});

test('two kinds of one name have an incident each', async () => {
  const rig = await startRig();
  const knative = { apiVersion: 'serving.knative.dev/v1', kind: 'Service' };
  rig.api.kinds.push({ ...knative, plural: 'services', namespaced: true });
  const metadata = { namespace: 'shop', name: 'web' };
  const conditions = [{ type: 'Ready', status: 'False', reason: 'RevisionFailed', message: 'Revision web-1 failed' }];
  const services = [
    rig.api.put({ ...knative, metadata, status: { conditions } }),
    rig.api.put({ apiVersion: 'v1', kind: 'Service', metadata, spec: { type: 'LoadBalancer', ports: [{ port: 80 }] } }),
  ];
  for (const [
    at,
    {
      apiVersion,
      kind,
      metadata: { uid },
    },
  ] of services.entries()) {
    const [reason, message] = at
      ? ['SyncLoadBalancerFailed', 'Error syncing load balancer: failed to ensure load balancer: no free address']
      : ['InternalError', 'Revision web-1 failed'];
    const involvedObject = { apiVersion, kind, ...metadata, uid };
    rig.api.put({
      apiVersion: 'v1',
      kind: 'Event',
      metadata: { ...metadata, name: reason },
      type: 'Warning',
      involvedObject,
      reason,
      message,
    });
  }
  await rig.pass('8m');
  const payloads = rig.cards('web').map(({ metadata }) => metadata.event_payload);
  expect(payloads.map(({ group, state }) => [group, state]).sort()).toEqual([
    [undefined, 'open'],
    ['serving.knative.dev', 'open'],
  ]);
});

test('an outage beyond the flood allowance calls once, under the summary', async () => {
  const rig = await startRig({ noise: { floodFrom: 2 } });
  for (const name of 'abcde') rig.deploy(name, 'badName');
  await rig.pass('1m');
  const [summary] = rig.posts('summary');
  expect([rig.cards().length, textOf(summary)]).toEqual([2, expect.stringContaining('3 failures')]);
  expect(rig.thread(summary)).toMatchObject([{ reply_broadcast: true, text: expect.stringContaining(ON_CALL) }]);
});

/** Kinds are discovered, and an add-on's objects listed, on a timer of their own, whether or not anything is failing. */
const isDiscovery = (path) => /^\/(api\/v1|apis|apis\/[^/]+\/[^/]+)$/.test(path);
const isPollOfAddOn = (path) => isDiscovery(path) || /^\/apis\/[^/]+\.[^/]+\/[^/]+\/[^/]+$/.test(path);

test('a quiet incident asks the API server nothing, and is reconciled only by the resync', async () => {
  const rig = await startRig({ logs: { sweep: [] } });
  const web = rig.deploy('web', 'badName');
  await rig.pass('25m');
  const requests = rig.api.requests.length;
  const queue = rig.queues.named('work-prod');
  const [add, added] = [queue.add.bind(queue), []];
  queue.add = (key, options) => added.push(options.priority) && add(key, options);
  await rig.pass('1h');
  const asked = rig.api.requests.slice(requests).filter(({ path }) => !isPollOfAddOn(path));
  expect([asked, new Set(added)]).toEqual([[], new Set(['resync'])]);
  expect(added.length).toBeLessThanOrEqual(6);
  await goThrough(rig, web, 'ready');
  expect(stateOf(rig.card())).toBe('resolved');
});

test('a watch that has stalled on a moment of health resolves nothing', async () => {
  const rig = await startRig();
  const web = rig.deploy('web', 'badName');
  await rig.pass('1m');
  web.becomes('ready');
  await rig.pass('3s');
  const catchUp = rig.api.delayWatches();
  await goThrough(rig, web, 'badName');
  catchUp();
  await rig.pass('1m');
  expect([[rig.card(), ...rig.card().edits].map(stateOf).includes('resolved'), rig.calls().length]).toEqual([false, 1]);
});

test('an outage that has eased by the time that Slack takes its card still calls', async () => {
  const rig = await startRig();
  const post = rig.chat.post;
  rig.chat.post = () => Promise.reject(new ChatError('wait', 'ratelimited', 20_000));
  const web = rig.deploy('web', 'badName', { replicas: 2 });
  await rig.pass('5s');
  web.becomes((_, number) => (number ? 'ready' : 'badName'));
  rig.chat.post = post;
  await rig.pass('1m');
  expect(rig.calls()).toEqual([expect.stringContaining('Failing: deployment/web')]);
});

test('a group calls once for the outages that join it or arise in it, and again after waits.reopen', async () => {
  const rig = await startRig({ noise: { groupFrom: 3 } });
  const half = (_, number) => (number ? 'ready' : 'noRegistry');
  const [a, b] = [...'abc'].map((name) => rig.deploy(name, half, { replicas: 2 }));
  await rig.pass('2m');
  expect([rig.posts('group').length, rig.calls()]).toEqual([1, []]);
  const joiners = ['pay', 'shop'].map((name) => rig.deploy(name, 'noRegistry'));
  await rig.pass('2m');
  await goThrough(rig, a, 'noRegistry', 'ready');
  await rig.pass('15m');
  expect(rig.calls()).toEqual([
    expect.stringContaining('is now an outage'),
    expect.stringContaining('nobody has said'),
  ]);

  for (const joiner of joiners) joiner.remove();
  await rig.pass('35m');
  b.becomes('noRegistry');
  await rig.pass('20m');
  expect(rig.calls().slice(2)).toEqual([
    expect.stringMatching(/b.* is now an outage/),
    expect.stringContaining('nobody has said'),
  ]);
});

test('a reply that waited while the cause changed does not repeat the reply about the new cause', async () => {
  const rig = await startRig();
  const post = rig.chat.post.bind(rig.chat);
  rig.chat.post = (channel, message, thread) =>
    thread ? Promise.reject(new ChatError('transient', 'no answer')) : post(channel, message);
  await goThrough(rig, rig.deploy('web', 'ready'), 'badName', 'outOfMemory');
  rig.chat.post = post;
  await rig.pass('5m');
  expect(rig.thread(rig.card()).map(({ text }) => text)).toEqual([
    expect.stringContaining('More about: Out of memory'),
  ]);
});
