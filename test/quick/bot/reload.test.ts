import { expect, test } from 'vitest';
import { stringify } from 'yaml';
import { ConfigReload } from '../../../src/app/lifecycle/config-reload.ts';
import { loadConfig } from '../../../src/settings/load.ts';
import { APPROVER, startRig, textOf } from './rig.ts';

const team = (approvers = []) => ({
  routes: [],
  fixes: {},
  teams: [{ namespaces: ['*'], channel: 'alerts', approvers }],
});

async function rigWithFile(config) {
  const rig = await startRig(config);
  const file = { text: stringify(config), reads: [], timesRead: 0 };
  const read = () => {
    file.timesRead++;
    const text = file.reads.shift() ?? file.text;
    if (text instanceof Error) throw text;
    return text;
  };
  const parse = (source) => loadConfig({ PODMEDIC_CONFIG: 'podmedic.yaml' }, source);
  new ConfigReload(rig.context(), [rig.context()], { source: file.text, read, parse }).start();
  const save = (next) => {
    file.text = next.constructor === Object ? stringify(next) : next;
    return rig.pass('10s');
  };
  const notices = () => rig.chat.messages.map(textOf).filter((text) => text.includes('config file'));
  return { rig, file, save, notices };
}

test('an open card gains its button with a new approver, who is refused again once removed', async () => {
  const { rig, save, notices } = await rigWithFile(team());
  rig.deploy('web', 'outOfMemory');
  await rig.pass('20m');
  expect(rig.button(rig.card('web'), 'fix')).toBeUndefined();

  await save(team([APPROVER]));
  const button = rig.button(rig.card('web'), 'fix');
  expect(button).toBeDefined();

  await save(team(['UOTHER']));
  expect(await rig.press(APPROVER, button)).toMatch(/only approvers/i);
  expect(rig.cards()).toHaveLength(1);
  expect(notices()).toEqual([]);
});

test.for([
  ['a mistyped key', 'teams:\n  - namespaces: [a]\n    chanel: a\n', 'podmedic.yaml:3: unknown key "chanel"'],
  ['broken YAML', 'logs: {}\nteams: [\n', 'podmedic.yaml:3: '],
  ['an empty file', '\n', 'it is empty'],
  ['a file that is gone', new Error('PODMEDIC_CONFIG cannot be read: ENOENT'), 'cannot be read'],
])('%s is refused once, and the last good config stays until it is mended', async ([, bad, why]) => {
  const { rig, save, notices } = await rigWithFile(team());
  const inForce = async () => (await rig.context().metrics.configInForce.get()).values[0].value;
  await save(team([APPROVER]));
  await save(bad);
  await rig.pass('5m');
  expect(notices()).toEqual([expect.stringContaining(why)]);
  expect(rig.context().policy.fixes.approvers).toMatchObject([{ users: [APPROVER] }]);
  expect(await inForce()).toBe(0);

  await save(team(['UOTHER']));
  expect(notices().at(-1)).toContain('in force again');
  expect(rig.context().policy.fixes.approvers).toMatchObject([{ users: ['UOTHER'] }]);
  expect(await inForce()).toBe(1);
});

test('a file that is caught half written is never in force', async () => {
  const config = { ...team(), logs: { default: 'off' } };
  const { rig, file } = await rigWithFile(config);
  file.reads.push(stringify(team()));
  await rig.pass('10s');
  expect(file.reads).toEqual([]);
  expect(rig.logged.filter(({ msg }) => msg.includes('config'))).toEqual([]);
  expect(rig.context().policy.logs.default).toBe('off');
});

test('what is read at the start waits for a restart and is named, and the rest applies', async () => {
  const { rig, save, notices } = await rigWithFile(team());
  await save({ ...team([APPROVER]), watch: { namespaces: ['a'] }, waits: { recheck: '1s', short: '5s' } });
  expect(notices()).toEqual([expect.stringMatching(/except for .?watch.? and .?waits\.recheck.?\. Restart/)]);
  expect(rig.context().policy).toMatchObject({ waits: { recheck: 20_000, short: 5000 }, cluster: 'prod' });
  expect(rig.context().policy.watch.namespaces).toBeUndefined();
});

test('a file that stays the same is read once in five seconds', async () => {
  const { rig, file } = await rigWithFile(team());
  file.timesRead = 0;
  await rig.pass('62s');
  expect(file.timesRead).toBe(12);
});
