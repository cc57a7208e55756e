import { describe, expect, test } from 'vitest';
import { ChatError } from '../../../src/app/chat.ts';
import { resourceOf } from '../../../src/objects/kinds.ts';
import { APPROVER, MEMBER, startRig, stateOf, textOf } from './rig.ts';

const SECOND = 'USECOND';
const BOTH = [{ users: [APPROVER, SECOND] }];
const ARGO = { 'argocd.argoproj.io/tracking-id': 'shop:apps/Deployment:shop/web' };
const isWrite = ({ method, query, path }) => method !== 'GET' && !query.dryRun && !/reviews$|events$/.test(path);
const setImage = (image) => (deployment) => {
  deployment.spec.template.spec.containers[0].image = image;
};

async function withWeb(config = {}, options = {}) {
  const rig = await startRig({ ...config, fixes: { approvers: BOTH, ...config.fixes } });
  const web = rig.deploy('web', ({ image }) => (image.endsWith(':bad') ? 'badName' : 'ready'), {
    replicas: 2,
    ...options,
  });
  await rig.pass('1m');
  const ask = async (line, user = MEMBER, channel = 'alerts') => {
    const before = rig.posts('request').length;
    const answer = await rig.command(user, line, channel);
    expect(rig.posts('request').length, answer).toBe(before + 1);
    return rig.posts('request').at(-1);
  };
  const press = async (card, prefix = 'fix', user = APPROVER, wait = '1m') => {
    const answer = await rig.press(user, rig.button(card, prefix));
    await rig.pass(wait);
    return answer;
  };
  return {
    ...{ rig, web, ask, press },
    replicas: () => web.read().spec.replicas,
    image: () => web.read().spec.template.spec.containers[0].image,
    writes: () => rig.api.requests.filter(isWrite),
    trail: () => rig.context().store.audit.since(0),
    put: (kind, name, spec, metadata = {}) =>
      rig.api.put({
        apiVersion: resourceOf(kind).apiVersion,
        kind,
        metadata: { name, namespace: 'shop', ...metadata },
        spec,
      }),
  };
}

test('a scale changes nothing until an approver presses, is verified, recorded and can be undone', async () => {
  const { rig, ask, press, replicas, writes, trail } = await withWeb();
  const card = await ask('scale web 5');
  expect(card.metadata.event_payload).toMatchObject({
    cluster: 'prod',
    namespace: 'shop',
    object: 'deployment/web',
    state: 'open',
  });
  expect(textOf(card)).toMatch(/2 → 5\nStarts 3 pods/);
  expect(await press(card, 'fix', MEMBER)).toContain('only approvers');
  expect(writes()).toEqual([]);
  expect(textOf(rig.thread(card))).toContain(`<@${APPROVER}> <@${SECOND}> <@${MEMBER}> asks you`);

  const button = rig.button(card, 'fix');
  const answers = await Promise.all([APPROVER, SECOND].map((user) => rig.press(user, button)));
  expect(answers.filter((answer) => answer.startsWith('Approved'))).toHaveLength(1);
  await rig.pass('1m');
  expect([replicas(), stateOf(card), writes().length]).toEqual([5, 'done', 1]);
  expect(textOf(rig.thread(card))).toMatch(new RegExp(`at the request of <@${MEMBER}>.*Done: Scale web to 5`, 's'));
  const records = (await trail()).filter(({ event }) => event !== 'refused');
  expect(records.map(({ event }) => event).sort()).toEqual([
    'applied',
    'approved',
    'asked',
    'cured',
    'requested',
    'writing',
  ]);
  for (const record of records)
    expect(record).toMatchObject({ kind: 'scale', askedBy: { id: MEMBER }, request: card.metadata.event_payload.post });

  expect(JSON.stringify(rig.button(card, 'undo'))).not.toContain('failure');
  await press(card, 'undo');
  expect([replicas(), stateOf(card), rig.button(card, 'undo'), rig.cards()]).toEqual([2, 'undone', undefined, []]);
});

test.for([{}, { twoPeople: [] }, { twoPeople: ['grant'] }])(
  'scaling to 0 takes two people with the settings %j',
  async (fixes) => {
    const { ask, press, put, replicas } = await withWeb({ fixes });
    put('Service', 'front', { selector: { app: 'web' } });
    put('Service', 'other', { selector: { app: 'other' } });
    const card = await ask('scale web 0', APPROVER);
    expect(textOf(card)).toMatch(/to zero pods, and nothing answers for the Service front until[\s\S]*two approvers/);
    await press(card);
    expect(await press(card, 'approve')).toContain('second, different approver');
    expect(replicas()).toBe(2);
    await press(card, 'approve', SECOND);
    expect([replicas(), stateOf(card)]).toEqual([0, 'done']);
  },
);

test('an Undo that returns to 0 takes two people too', async () => {
  const { ask, press, replicas } = await withWeb({}, { replicas: 0 });
  const card = await ask('scale web 1');
  await press(card);
  await press(card, 'undo');
  expect(replicas()).toBe(1);
  await press(card, 'approve', SECOND);
  expect(replicas()).toBe(0);
});

test('a rule gives only the kinds that it names', async () => {
  const approvers = [
    { users: [APPROVER], fixes: ['restart', 'scale-back'] },
    { users: [SECOND], fixes: ['scale'] },
  ];
  const { ask, press, replicas } = await withWeb({ fixes: { approvers } });
  const [scale, restart] = [await ask('scale web 3'), await ask('restart web')];
  expect(await press(scale)).toContain('only approvers');
  expect(await press(restart, 'fix', SECOND)).toContain('only approvers');
  await press(restart);
  await press(scale, 'fix', SECOND);
  expect([stateOf(restart), stateOf(scale), replicas()]).toEqual(['done', 'done', 3]);
});

test.for([
  ['scale web 3', (deployment) => Object.assign(deployment.spec, { replicas: 4 })],
  ['restart web', setImage('registry.test/app:3')],
  ['rollback web', setImage('registry.test/app:3')],
])('%s is refused once the workload has changed', async ([line, change]) => {
  const { rig, web, ask, press, writes } = await withWeb();
  web.edit(setImage('registry.test/app:2'));
  const card = await ask(line);
  web.edit(change);
  await press(card);
  expect([stateOf(card), writes(), rig.button(card, 'fix')]).toEqual(['not-applied', [], undefined]);
  expect(textOf(card)).toContain(`/medic ${line.replace('web', 'deployment/web')} -n shop`);
});

test('a request expires, also across a restart of the bot, or is withdrawn', async () => {
  const { rig, ask, press, writes } = await withWeb();
  const [left, withdrawn] = [await ask('restart web'), await ask('scale web 3')];
  const buttons = [left, withdrawn].map((card) => rig.button(card, 'fix'));
  expect(await rig.command(MEMBER, 'status')).toMatch(/Restart web.*waits for approval[\s\S]*Scale web to 3/);
  expect(await press(withdrawn, 'withdraw', 'UOTHER')).toContain('Only whoever asked');
  await press(withdrawn, 'withdraw', MEMBER);
  rig.kill();
  await rig.start();
  await rig.pass('1h');
  expect([left, withdrawn].map((card) => [stateOf(card), rig.button(card, '')])).toEqual([
    ['expired', undefined],
    ['withdrawn', undefined],
  ]);
  expect(textOf(left)).toContain('It expired');
  expect(await rig.press(APPROVER, buttons[0])).toContain('has expired');
  expect(await rig.press(APPROVER, buttons[1])).toContain('withdrawn');
  expect(await rig.command(MEMBER, 'status')).not.toContain('waits for');
  expect(writes()).toEqual([]);
});

test('the brakes hold requests too', async () => {
  const { rig, ask, press, replicas } = await withWeb({ fixes: { perWorkload: 1 } });
  const first = await ask('scale web 3');
  await rig.command(APPROVER, 'pause');
  expect(await press(first)).toContain('paused');
  expect(textOf(first)).toContain('Fixes are paused');
  await rig.command(APPROVER, 'resume');
  await press(first);
  const second = await ask('scale web 4');
  await press(second);
  expect(textOf(second)).toContain('limit of 1 an hour');

  const third = await ask('restart web');
  rig.kill();
  await rig.start({ fixes: { approvers: BOTH, requests: false } });
  expect(await rig.command(APPROVER, 'restart web')).toContain('Requests are switched off');
  expect(await press(third)).toContain('requests are switched off');
  await press(first, 'undo');
  expect(replicas()).toBe(2);
});

describe('a rollback', () => {
  test('passes over restarts, and takes a number', async () => {
    const { rig, web, ask, press, image } = await withWeb();
    expect(await rig.command(MEMBER, 'rollback web')).toContain('no earlier revision');
    await press(await ask('restart web'));
    expect(await rig.command(MEMBER, 'rollback web')).toContain('differ only by a restart');
    web.edit(setImage('registry.test/app:2'));
    await press(await ask('restart web'));
    expect(await rig.command(MEMBER, 'rollback web to 9')).toContain('can go back to 2 or 1, but not to 9');
    expect(textOf(await ask('rollback web to revision 1'))).toContain('Roll back to revision 1');
    const card = await ask('rollback web');
    await press(card);
    expect([image(), stateOf(card)]).toEqual(['registry.test/app:1', 'done']);
  });

  test('that has expired gives the words that ask for the same revision', async () => {
    const { rig, web, ask } = await withWeb({ waits: { plan: '2m' } });
    for (const tag of [2, 3]) {
      web.edit(setImage(`registry.test/app:${tag}`));
      await rig.pass('1m');
    }
    const card = await ask('rollback web to 1');
    await rig.pass('3m');
    const [, again] = /write `\/medic (.*)`/.exec(textOf(card));
    expect(textOf(await ask(again))).toContain('Roll back to revision 1');
  });

  test("is followed by an open incident's card, thread and timeline, and undone from there", async () => {
    const { rig, web, press, image } = await withWeb();
    web.edit(setImage('registry.test/app:bad'));
    await rig.pass('1m');
    const incident = rig.card('web');
    await rig.command(MEMBER, 'rollback', 'alerts', incident.ts);
    const [card] = rig.posts('request');
    await press(card, 'fix', APPROVER, '5s');
    expect([stateOf(card), stateOf(incident)]).toEqual(['fixing', 'fixing']);
    await rig.pass('2m');
    expect([stateOf(card), stateOf(incident), image()]).toEqual(['done', 'resolved', 'registry.test/app:1']);
    expect(textOf(rig.thread(incident))).toMatch(
      new RegExp(`has requested.*${card.ts}.*Applied: Roll back.*Incident summary.*requested.*Applied: Roll back`, 's'),
    );
    await press(incident, 'undo');
    expect([stateOf(card), rig.button(card, 'undo'), image()]).toEqual(['undone', undefined, 'registry.test/app:bad']);
  });

  test('that breaks the workload says so, and keeps its Undo', async () => {
    const { rig, web, ask, press, image } = await withWeb();
    for (const tag of ['bad', '3']) web.edit(setImage(`registry.test/app:${tag}`));
    const card = await ask('rollback web');
    expect(textOf(card)).toContain('has not seen revision 2 run well');
    await press(card, 'fix', APPROVER, '5m');
    expect([stateOf(card), stateOf(rig.card('web'))]).toEqual(['failed', 'open']);
    expect(await rig.command(MEMBER, 'why', 'alerts', card.ts)).toContain('deployment/web');
    await press(card, 'undo');
    expect(image()).toBe('registry.test/app:3');
  });
});

describe('what would revert it', () => {
  const scaleTargetRef = { kind: 'Deployment', name: 'web' };
  const ownerReferences = [{ apiVersion: 'keda.sh/v1alpha1', kind: 'ScaledObject', name: 'queue', uid: 'so' }];

  test.for([
    [9, {}, /autoscaler auto \(HPA\) keeps it between 2 and 4, and will revert this within seconds/],
    [3, {}, /will revert this as soon as its metrics/],
    [0, {}, /does nothing at 0/],
    [0, { ownerReferences }, /KEDA \(ScaledObject queue\).*will revert/],
  ])('an autoscaler, for %i replicas', async ([replicas, metadata, warning]) => {
    const { ask, put } = await withWeb();
    put('HorizontalPodAutoscaler', 'auto', { scaleTargetRef, minReplicas: 2, maxReplicas: 4 }, metadata);
    expect(textOf(await ask(`scale web ${replicas}`))).toMatch(warning);
  });

  test.for([
    [2, 'reverted'],
    [4, 'failed'],
  ])('a scale that something moves to %i is %s', async ([replicas, state]) => {
    const { rig, web, ask, press } = await withWeb();
    const card = await ask('scale web 9');
    await press(card, 'fix', APPROVER, '5s');
    web.edit((deployment) => Object.assign(deployment.spec, { replicas }));
    await rig.pass('1m');
    expect([stateOf(card), rig.button(card, 'undo')]).toEqual([state, undefined]);
  });

  test.for(['rollback web', 'scale web 3'])('GitOps, for %s', async (line) => {
    const { rig, web, ask, press } = await withWeb({}, { annotations: ARGO });
    web.edit(setImage('registry.test/app:2'));
    const withheld = await ask(line);
    expect(textOf(withheld)).toMatch(/Argo CD.*reverts[\s\S]*kubectl/);
    expect([stateOf(withheld), rig.button(withheld, 'fix')]).toEqual(['withheld', undefined]);
    rig.kill();
    await rig.start({ fixes: { approvers: [{ users: [APPROVER] }, { users: [SECOND], patchGitOps: true }] } });
    const card = await ask(line);
    expect(textOf(card)).toMatch(/Argo CD.*reverts/);
    expect(await press(card)).toContain('lacks patchGitOps');
    await press(card, 'fix', SECOND);
    expect(stateOf(card)).toBe('done');
  });

  test('Argo CD leaves a restart alone, so nothing says otherwise', async () => {
    const { ask } = await withWeb({}, { annotations: ARGO });
    const card = await ask('restart web');
    expect([stateOf(card), textOf(card).includes('reverts')]).toEqual(['open', false]);
  });

  test('GitOps that takes over after the preview', async () => {
    const { web, ask, press, replicas } = await withWeb();
    const card = await ask('scale web 3');
    web.edit(({ metadata }) => Object.assign(metadata, { annotations: ARGO }));
    await press(card);
    expect([stateOf(card), replicas()]).toEqual(['not-applied', 2]);
  });
});

describe('a run', () => {
  async function withCronJob(spec = {}) {
    const stage = await withWeb();
    const template = {
      spec: { restartPolicy: 'Never', containers: [{ name: 'app', image: 'registry.test/report:1' }] },
    };
    const jobTemplate = { metadata: { labels: { team: 'shop' } }, spec: { template } };
    stage.put('CronJob', 'report', { schedule: '0 0 1 1 *', jobTemplate, ...spec });
    const jobs = () => stage.rig.api.list(resourceOf('Job'));
    const end = (type) =>
      stage.rig.api.put({ ...jobs()[0], status: { conditions: [{ type, status: 'True', reason: 'Why' }] } });
    return { ...stage, jobs, end };
  }

  test.for([
    ['Complete', 'done'],
    ['Failed', 'failed'],
  ])('whose Job ends as %s is %s', async ([type, state]) => {
    const { rig, ask, press, jobs, end } = await withCronJob({ suspend: true });
    const [card, twin] = [await ask('run report'), await ask('run report now')];
    expect(textOf(card)).toContain('suspended');
    await press(card);
    await press(twin);
    expect([stateOf(card), stateOf(twin)]).toEqual(['fixing', 'not-applied']);
    expect(jobs()).toMatchObject([{ metadata: { labels: { team: 'shop' }, ownerReferences: [{ name: 'report' }] } }]);
    end(type);
    await rig.pass('10s');
    expect([stateOf(card), rig.button(card, 'undo')]).toEqual([state, undefined]);
  });

  test('keeps to Forbid, at the preview and at the press', async () => {
    const { rig, ask, press, jobs, put } = await withCronJob({ concurrencyPolicy: 'Forbid' });
    const card = await ask('run report');
    const { apiVersion, kind, metadata } = rig.api.get(resourceOf('CronJob'), 'shop', 'report');
    put(
      'Job',
      'report-1',
      {},
      { ownerReferences: [{ apiVersion, kind, name: 'report', uid: metadata.uid, controller: true }] },
    );
    await press(card);
    const late = await ask('run report');
    for (const it of [card, late]) expect(textOf(it)).toContain('report-1 is still active');
    expect([stateOf(card), stateOf(late), jobs().length]).toEqual(['not-applied', 'withheld', 1]);
  });

  test('is made once by a bot that dies before it hears the answer', async () => {
    const { rig, ask, press, jobs, end } = await withCronJob({ concurrencyPolicy: 'Forbid' });
    const card = await ask('run report');
    rig.api.holdOnce(isWrite);
    await press(card, 'fix', APPROVER, '2s');
    rig.kill();
    await rig.pass('10m');
    end('Complete');
    await rig.start();
    await rig.pass('1m');
    expect([jobs().length, stateOf(card)]).toEqual([1, 'done']);
  });

  test('that podmedic may not make gets the command', async () => {
    const { rig, ask } = await withCronJob();
    rig.api.failOnce(({ method, path }) => method === 'POST' && path.endsWith('/jobs'), 403);
    const card = await ask('run report');
    expect([stateOf(card), textOf(card)]).toEqual(['withheld', expect.stringContaining('kubectl create job')]);
  });
});

describe('the card goes to the channel of the namespace', () => {
  test('when an approver asks where the others may not read, and nowhere when anyone else does', async () => {
    const { rig, ask } = await withWeb();
    expect((await ask('restart web', APPROVER, 'random')).channel).toBe('alerts');
    expect(await rig.command(MEMBER, 'restart web -n shop', 'random')).toContain('may not ask');
    expect(rig.posts('request')).toHaveLength(1);
  });

  test('when podmedic is not in the one that asks', async () => {
    const routes = [{ namespaces: ['shop'], severities: ['low'], channel: 'minor' }];
    const { rig, ask } = await withWeb({ routes });
    const post = rig.chat.post.bind(rig.chat);
    rig.chat.post = (channel, ...rest) =>
      channel === 'minor' ? Promise.reject(new ChatError('channel', 'not_in_channel')) : post(channel, ...rest);
    const card = await ask('restart web', MEMBER, 'minor');
    expect([card.channel, textOf(card)]).toEqual(['alerts', expect.stringContaining('cannot post in #minor')]);
  });
});

test('a request that Redis has lost says so, and opens no incident', async () => {
  const { rig, ask } = await withWeb();
  const goBack = await rig.snapshot();
  const card = await ask('restart web');
  rig.kill();
  await goBack();
  await rig.start();
  await rig.pass('2m');
  expect([stateOf(card), rig.button(card, 'fix'), rig.cards()]).toEqual(['lost', undefined, []]);
});

test('unclear words get a reason and no card, and clear ones find their workload', async () => {
  const { rig, ask, put, writes } = await withWeb();
  rig.deploy('twin', 'ready');
  rig.deploy('twin', 'ready', { namespace: 'bank' });
  rig.deploy('idle', 'ready', { replicas: 0 });
  put('Service', 'front', {});
  const refusals = {
    restart: 'Name one workload',
    'restart we': 'Did you mean deployment/web in shop on prod',
    'restart web twin': 'Name one workload',
    'restart twin': 'Several objects',
    'restart front': 'service/front is a Service',
    'restart idle': 'asks for no pods',
    'restart web --force': 'Unknown option',
    'run web': '`run` takes a CronJob',
    'run kubectl delete ns shop': 'runs no commands',
    'rollback web to last': "no revision's number",
    'rollback web 0': "no revision's number",
    'scale web': 'number is missing',
    'scale 3': 'Name one workload',
    'scale web 2': 'has 2 replicas already',
    'scale web 1001': 'too many',
    'scale web 3 4': 'Name one workload',
    ...Object.fromEntries(
      ['-1', '1.5', '+2', '1e3', '0x10', 'two', '1,000'].map((it) => [`scale web ${it}`, 'no number of replicas']),
    ),
  };
  for (const [line, reason] of Object.entries(refusals))
    expect.soft(await rig.command(APPROVER, line), line).toContain(reason);
  expect([rig.posts('request'), writes()]).toEqual([[], []]);

  const [{ metadata }] = rig.api.list(resourceOf('Pod'), 'shop', 'app=web');
  for (const line of [
    `scale ${metadata.name} 3`,
    'scale deploy web to 3 replicas',
    'scale deployment/web in shop on prod 3',
  ])
    expect(textOf(await ask(line))).toContain('Scale web to 3');
});

test("kubectl's options give the number too, and two numbers are refused", async () => {
  const { rig, web, ask } = await withWeb();
  for (const line of ['scale web --replicas=3', 'scale --replicas 3 deploy/web -n shop', 'scale web replicas=3'])
    expect((await ask(line)).text).toContain('Scale web to 3');
  web.edit(setImage('registry.test/app:2'));
  await rig.pass('1m');
  expect(textOf(await ask('rollback web --to-revision=1'))).toContain('app:2 → registry.test/app:1');
  for (const line of ['scale web 4 --replicas=3', 'scale web --replicas=4 --replicas=3', 'restart web --replicas=3'])
    await rig.command(MEMBER, line);
  expect(rig.posts('request')).toHaveLength(4);
});
