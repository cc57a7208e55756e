import { beforeAll, describe, expect, test } from 'vitest';
import {
  ALERTS,
  APPROVER,
  BRISK,
  buttonsOf,
  cardOf,
  cards,
  eventually,
  kubectl,
  MEMBER,
  pressOn,
  SCOPES,
  startBot,
  startRedis,
  startSlack,
  textOf,
} from '../support/index.ts';
import { deploy, paperDeployment, paperNode, put, teamNamespaces, uniqueName } from '../support/paper.ts';

const PREFIX = uniqueName('asking');
const [SHOP, PAY, HUSHED] = ['shop', 'pay', 'hushed'].map((team) => `${PREFIX}-${team}`);
const PASTE = 'Last State: Terminated\n  Reason: OOMKilled\n  Exit Code: 137';
let slack;
let redis;
let node;
let bot;
let start;
let cachePod;

beforeAll(async () => {
  redis = await startRedis();
  [slack, node] = await Promise.all([
    startSlack(),
    paperNode('asking'),
    teamNamespaces(PREFIX, ['shop', 'pay', 'hushed']),
  ]);
  // What may pass by itself is still settling when the tests end.
  const config = { watch: { namespaces: [SHOP, PAY, HUSHED] }, waits: { ...BRISK, short: '1h' } };
  start = () => startBot({ slack, redis, config, env: { PODMEDIC_CLUSTER: 'prod' } });
  bot = await start();
  await ask('status');
  const named = (kind, name, spec) => ({ apiVersion: 'v1', kind, metadata: { name, namespace: SHOP }, spec });
  [[cachePod]] = await Promise.all([
    deploy(node, SHOP, 'cache', 'badName'),
    deploy(node, SHOP, 'web.v2', 'ready'),
    deploy(node, SHOP, 'gateway', 'ready'),
    deploy(node, PAY, 'gateway', 'ready'),
    put(
      named('PersistentVolumeClaim', 'uploads', {
        storageClassName: PREFIX,
        accessModes: ['ReadWriteOnce'],
        resources: { requests: { storage: '1Gi' } },
      }),
      named('Service', 'front', { selector: { app: 'gatewy' }, ports: [{ port: 80 }] }),
    ),
  ]);
  await answers('why cache', 'Its card> is in');
});

const ask = async (line, user = MEMBER) => (await slack.command(user, ALERTS, line)).text;
const answers = (line, words) => eventually(async () => expect(await ask(line)).toContain(words), { interval: 2000 });

describe('why', () => {
  test.for([
    'cache',
    'deploy/cache',
    'deployment cache',
    'Cache?',
    'cach',
    'NS/cache',
    'NS/deployments/cache',
    'POD',
    'po/POD -n NS',
    '“cache” —namespace NS —cluster=prod',
    'deployment/cache in NS on prod',
  ])('%s', async (words) => {
    const {
      text,
      answers: [answer],
    } = await slack.command(MEMBER, ALERTS, `why ${words.replace('NS', SHOP).replace('POD', cachePod)}`);
    expect(text).toMatch(new RegExp(`deployment/cache in ${SHOP}: .*[\\s\\S]*Its card> is in <#${ALERTS}>`));
    expect(answer.visibleTo).toBe(MEMBER);
  });

  test.for([
    ['<http://web.v2|web.v2>', 'is healthy: 1 of 1 pod ready'],
    ['no/NODE', 'is healthy'],
    ['pvc/uploads', 'storage class does not exist'],
    ['svc/front', 'gatewy'],
    ['cahce', 'Did you mean'],
    ['zebra', 'Nothing that can be asked about here is called "zebra"'],
    ['deploymnet/cache -n NS', 'did you mean deployment?'],
    ['secret/token', 'never reads Secrets'],
    ['cache --cluster prd', 'Did you mean prod?'],
    ['cache --all', 'The options are'],
    ['', 'Name one object'],
  ])('%s → %s', async ([words, answer]) => {
    expect(await ask(`why ${words.replace('NODE', node).replace('NS', SHOP)}`)).toContain(answer);
  });

  test('several matches give a picker, and an answer can be shared', async () => {
    const {
      answers: [picker],
    } = await slack.command(MEMBER, ALERTS, 'why gateway');
    expect(buttonsOf(picker, 'pick')).toHaveLength(2);
    const {
      answers: [answer],
    } = await pressOn(slack, MEMBER, picker, 'pick');
    await pressOn(slack, MEMBER, answer, 'share');
    expect(textOf(slack.messages(ALERTS))).toMatch(
      new RegExp(`gateway in .* is healthy[\\s\\S]*Shared by <@${MEMBER}>`),
    );
  });

  test('a pod that is gone is answered from its incident', async () => {
    const [pod] = await deploy(node, PAY, 'short-lived', 'badName');
    await cardOf(slack, { object: 'deployment/short-lived' });
    await kubectl('delete', 'deployment/short-lived', '-n', PAY, '--cascade=foreground');
    await eventually(
      async () => expect(await ask(`why ${pod}`)).toMatch(/is gone. It belonged to[\s\S]*invalid reference format/),
      { interval: 2000 },
    );
    await answers('why short-lived', 'is gone');
  });

  test('says that a failure is settling, and a fix moves to the public card', async () => {
    const deployment = paperDeployment(node, PAY, 'sync');
    Object.assign(deployment.spec.template.spec, { serviceAccountName: 'sync-runner' });
    await put(deployment);
    await answers('why sync', 'settling until');
    const {
      answers: [answer],
    } = await slack.command(APPROVER, ALERTS, 'why sync');
    expect(buttonsOf(answer, 'fix')).toEqual([]);
    expect(cards(slack, { object: 'deployment/sync' })).toEqual([]);
    expect((await pressOn(slack, APPROVER, answer, 'open_card')).text).toContain('Fixes are made there');
    const card = await cardOf(slack, { object: 'deployment/sync' });
    await eventually(() => buttonsOf(card, 'fix').length > 0);
    expect(await ask('status')).toMatch(/deployment\/sync[\s\S]*Fix waiting/);
  });
});

describe('other commands', () => {
  test.for([
    ['', '/medic why NAME'],
    ['help', '/medic mute NAME'],
    ['wyh cache', 'Try `/medic why`'],
    ['stauts', 'Try `/medic status`'],
    ['frobnicate', 'Try `/medic help`'],
    ['scan', 'deployment/cache'],
    [`scan ${HUSHED}`, 'Nothing is failing'],
    ['status', 'deployment/cache'],
    ['audit', 'No fixes or refusals'],
    [`explain ${PASTE}`, 'container.oom-killed'],
    ['explain all is well', 'No known failure'],
    ['explain', 'Paste the error'],
    ['mute cache', 'for how long'],
    ['mute cache 1y', '30 days at most'],
    [`mute mode image.notfound 1h -n ${SHOP}`, 'Did you mean image.not-found?'],
    ['unmute cache', 'There is no mute'],
  ])('%j', async ([line, answer]) => {
    expect(await ask(line)).toContain(answer);
  });

  test('a mention is answered in its thread, privately', async () => {
    const card = await cardOf(slack, { object: 'deployment/cache' });
    await slack.mention(MEMBER, ALERTS, 'why cache', { thread: card });
    const answer = await eventually(
      () => slack.ephemerals(MEMBER).find(({ thread_ts }) => thread_ts === card.ts) ?? false,
    );
    expect(textOf(answer)).toContain('invalid reference format');
  });

  test('"Explain this" reads a message, and its snippet if the scope is granted', async () => {
    const explain = async (message) => (await slack.shortcut(MEMBER, message, 'explain')).text;
    expect(await explain(slack.say(APPROVER, ALERTS, `any idea?\n\`\`\`${PASTE}\`\`\``))).toContain(
      'container.oom-killed',
    );
    const withSnippet = slack.say(APPROVER, ALERTS, 'see attached', { snippet: PASTE });
    expect(await explain(withSnippet)).toContain('container.oom-killed');
    slack.setScopes(SCOPES.filter((scope) => scope !== 'files:read'));
    expect(await explain(withSnippet)).toContain('files:read');
  });

  test('a press ends in an answer even if that is an error', async () => {
    const card = await cardOf(slack, { object: 'deployment/cache' });
    expect((await pressOn(slack, MEMBER, card, 'take', { value: 'forgotten' })).text).toContain('no longer works');
    slack.refuse('users.info', 'fatal_error', { times: 20 });
    const { text } = await pressOn(slack, slack.addUser('newcomer'), card, 'check');
    slack.recover();
    expect(text).toContain('could not finish that');
  });
});

test('mutes of a namespace, a mode and a cluster hold alerts back, name who set them, and survive a restart', async () => {
  expect(await ask(`mute namespace ${HUSHED} for 2 hours`)).toContain(`everything in ${HUSHED}`);
  expect(await ask(`mute mode image.* 1d -n ${PAY}`)).toContain(`image.* in ${PAY}`);
  await bot.stop();
  bot = await start();
  const [[pod]] = await Promise.all([deploy(node, HUSHED, 'first', 'badName'), deploy(node, PAY, 'second', 'badName')]);
  for (const name of ['first', 'second']) await answers(`why ${name}`, `No alert. Muted by <@${MEMBER}>`);
  await ask('mute cluster 1h', APPROVER);
  await deploy(node, SHOP, 'third', 'badName');
  await answers('why third', `No alert. Muted by <@${APPROVER}>`);
  expect(await ask('status')).toContain('everything on prod');

  await ask('unmute cluster', APPROVER);
  await cardOf(slack, { object: 'deployment/third' });
  expect(textOf(cards(slack))).not.toMatch(/deployment\/(first|second)/);
  await ask(`mute mode image.* 1s -n ${PAY}`);
  await cardOf(slack, { object: 'deployment/second' });
  await ask(`unmute namespace ${HUSHED}`);
  const card = await cardOf(slack, { object: 'deployment/first' });
  await pressOn(slack, MEMBER, card, 'mute', { option: 'For 1 hour' });
  await eventually(() => expect(textOf(card)).toContain('Muted'));
  expect(await ask(`unmute ${pod}`)).toContain('No longer muted: deployment/first');
  await eventually(() => expect(textOf(card)).not.toContain('Muted'));
});

test('with several clusters, a name on both gives a picker, and --cluster chooses', async () => {
  const config = { watch: { namespaces: [PAY] }, slack: { listen: false } };
  const env = { PODMEDIC_CLUSTER: 'staging', SLACK_CHANNEL: slack.addChannel('staging') };
  // The bot that the test above restarted has ended with it.
  await bot.stop();
  await Promise.all([start(), startBot({ slack, redis, config, env })]);
  const asApprover = async (line) => (await slack.command(APPROVER, ALERTS, line)).text;
  await eventually(async () => expect(await asApprover(`why ${PAY}/gateway`)).toMatch(/on prod[\s\S]*on staging/));
  expect(await asApprover('why gateway --cluster staging')).toContain('is healthy: 1 of 1 pod ready. (staging)');
  expect(await ask('why gateway --cluster staging')).toContain('Nothing that can be asked about here');
  expect(await asApprover('mute cluster 1h')).toContain('Name the cluster');
});
