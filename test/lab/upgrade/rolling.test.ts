import { expect, test } from 'vitest';
import { releasedCli } from '../../../dev/lab/release.ts';
import {
  ALERTS,
  APPROVER,
  buttonsOf,
  cardOf,
  cards,
  eventually,
  MEMBER,
  payloadOf,
  podmedic,
  postsOfType,
  pressOn,
  SECOND_APPROVER,
  textOf,
} from '../../support/index.ts';
import { deploy, paperDeployment, podsOf, put, setPods } from '../../support/paper.ts';
import { setStage } from '../fixes/stage.ts';
import { recordFixture } from './record.ts';

const RELEASED = '0607796';
const CONFIG = { fixes: { twoPeople: ['create-service-account'] } };

test('a rolling update from the released build loses nothing and repeats nothing', { timeout: 1_200_000 }, async () => {
  const [stage, cli] = await Promise.all([setStage(CONFIG, { PODMEDIC_CLUSTER: 'prod' }), releasedCli(RELEASED)]);
  const { slack, namespace, redis } = stage;
  const say = async (user, line) => (await slack.command(user, ALERTS, line)).text;
  const becomes = (card, state) => eventually(() => expect(payloadOf(card).state).toBe(state), { timeout: 300_000 });
  const old = await stage.launch({ command: [process.execPath, cli] });

  const lacksAccount = paperDeployment(namespace, namespace, 'half-approved');
  lacksAccount.spec.template.spec.serviceAccountName = 'needed-by-it';
  const [unpressed, cured, mutedPods] = await Promise.all([
    stage.breakOne('unpressed'),
    stage.breakOne('cured'),
    deploy(namespace, namespace, 'muted', 'badName'),
    deploy(namespace, namespace, 'good', 'ready'),
    put(lacksAccount),
  ]);
  const [muted, half] = await Promise.all(
    ['muted', 'half-approved'].map((it) => cardOf(slack, { object: `deployment/${it}` })),
  );
  const [broken] = await podsOf(namespace, 'cured-');
  await pressOn(slack, APPROVER, cured.card, 'fix');
  await setPods(
    namespace,
    (await podsOf(namespace, 'cured-', 2)).filter((name) => name !== broken),
    'ready',
  );
  await pressOn(slack, APPROVER, half, 'fix');
  await pressOn(slack, MEMBER, muted, 'take');
  await pressOn(slack, MEMBER, muted, 'mute', { option: 'Until it resolves' });
  await say(MEMBER, `mute mode probe.* 20d -n ${namespace}`);
  await becomes(cured.card, 'resolved');
  await eventually(() => buttonsOf(half, 'approve').length > 0 && textOf(muted).includes('Muted'));
  await eventually(async () => (await redis.dump()).includes(`podmedic:healthy:prod:${namespace}`));
  await say(APPROVER, 'pause');
  await eventually(() => postsOfType(slack, 'notice').length > 0);
  const [fix, undo, approve] = [
    await unpressed.button(),
    buttonsOf(cured.card, 'undo')[0],
    buttonsOf(half, 'approve')[0],
  ];
  if (process.env.RECORD_FIXTURE) await recordFixture(process.env.RECORD_FIXTURE, stage, CONFIG);

  // Slack hands each request to either process.
  const current = await stage.launch();
  await eventually(() => current.output().includes('standing by'));
  const during = await stage.breakOne('during');
  for (const _ of [1, 2]) expect((await pressOn(slack, APPROVER, during.card, 'fix')).text).toContain('paused');
  expect(await say(APPROVER, 'resume')).toContain('resumed');
  const button = await during.button();
  const presses = await Promise.all(
    [APPROVER, SECOND_APPROVER].map((user) => stage.pressOld(user, during.card, button)),
  );
  expect(presses.filter(({ text }) => text.includes('Approved'))).toHaveLength(1);
  expect(await redis.dump()).not.toContain('"format":2');
  await old.stop();

  await eventually(() => current.output().includes('"watching"'));
  await eventually(() => expect(textOf(slack.replies(during.card))).toContain('Applied'));
  expect(await say(MEMBER, 'status')).toMatch(/probe\.\* in[\s\S]*until it resolves: deployment\/muted/);
  for (const [user, pressed] of [
    [APPROVER, fix],
    [APPROVER, undo],
    [SECOND_APPROVER, approve],
  ])
    expect((await stage.pressOld(user, muted, pressed)).text).toContain('Approved');
  await eventually(async () =>
    expect([await unpressed.cpu(), await cured.cpu(), await during.revisions()]).toEqual(['500m', '500', 2]),
  );
  await eventually(() => stage.run('get', 'serviceaccount', 'needed-by-it'));
  await setPods(namespace, mutedPods, 'ready');
  await becomes(muted, 'resolved');

  const objects = cards(slack).map((card) => payloadOf(card).object);
  expect([objects.length, new Set(objects).size, postsOfType(slack, 'notice').length]).toEqual([5, 5, 2]);
  const { stdout } = await podmedic(['audit'], { env: { REDIS_URL: redis.url } });
  const trail = stdout.split('\n').map((line) => JSON.parse(line));
  const eventsOf = (name) => trail.filter(({ object }) => object === `deployment/${name}`).map(({ event }) => event);
  expect(eventsOf('cured')).toEqual(['approved', 'writing', 'applied', 'cured', 'approved', 'writing', 'applied']);
  expect(eventsOf('during').filter((event) => event === 'applied')).toHaveLength(1);

  await eventually(async () => expect(await redis.dump()).toMatch(/podmedic:format\r\n\$1\r\n2/));
  const back = await stage.launch({ command: [process.execPath, cli], wait: false });
  expect([(await back.exited).code, back.output()]).toEqual([2, expect.stringContaining('use a newer release')]);
});
