import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Redis } from 'ioredis';
import { expect, test } from 'vitest';
import { APPROVER, buttonsOf, cleanUp, eventually, pressOn, startRedis, tempFolder } from '../../support/index.ts';
import { checksOf, setScene } from './scene.ts';

function connect(address: string): Redis {
  const client = new Redis(address).on('error', () => {});
  cleanUp(() => client.disconnect());
  return client;
}

const pidOf = async (client: Redis) => Number(/process_id:(\d+)/.exec(await client.info('server'))?.[1]);

test.concurrent('Redis is killed, comes back, and comes back empty', async () => {
  const [{ slack, ...scene }, redis] = await Promise.all([setScene(), startRedis()]);
  const bot = await scene.start({ redis });
  const card = await scene.failAndPost('fixable-earlier');
  await eventually(() => buttonsOf(card, 'fix').length > 0);

  await redis.kill();
  await eventually(async () => !(await checksOf(bot)).redis);
  await scene.fail('meanwhile');
  await scene.answerTo('why meanwhile', 'needed-by-meanwhile');
  expect((await pressOn(slack, APPROVER, card, 'fix')).text).toContain('cannot reach Redis');
  await redis.restart();
  await scene.expectOneCardEach('fixable-earlier', 'meanwhile');
  expect(scene.notices('')).toEqual([]);

  const { blocks } = card;
  await redis.kill();
  await scene.fail('fixable-unstored');
  await redis.restart({ empty: true });
  await scene.expectOneCardEach('fixable-earlier', 'meanwhile', 'fixable-unstored');
  expect(scene.notices('Redis has lost')).toHaveLength(1);
  await scene.remove('meanwhile');
  await scene.card('meanwhile', { state: 'resolved' });
  expect((await pressOn(slack, APPROVER, await scene.card('fixable-unstored'), 'fix')).text).toContain('paused');

  await scene.answerTo('resume', 'resumed');
  // A client that has not seen the edit still shows the old buttons.
  const stale = slack.workspace.post({ ...card, blocks, metadata: undefined });
  expect((await pressOn(slack, APPROVER, stale, 'fix')).text).not.toContain('Approved');
  expect([await scene.isFixed('fixable-earlier'), await scene.isFixed('fixable-unstored')]).toEqual([false, false]);
  expect((await pressOn(slack, APPROVER, card, 'fix')).text).toContain('Approved');
  await eventually(() => scene.isFixed('fixable-earlier'));
  await bot.stop();
});

test.concurrent('a bot that restarts with an empty Redis finds its messages again', async () => {
  const [{ slack, ...scene }, redis] = await Promise.all([setScene(), startRedis()]);
  const first = await scene.start({ redis });
  const [lasting] = await Promise.all([scene.failAndPost('lasting'), scene.failAndPost('removed')]);
  await first.stop('SIGKILL');
  await Promise.all([redis.restart({ empty: true }), scene.fail('fixable-meanwhile'), scene.remove('removed')]);

  const second = await scene.start({ redis });
  await scene.card('removed', { state: 'resolved' });
  await scene.expectOneCardEach('lasting', 'removed', 'fixable-meanwhile');
  expect(scene.notices('Redis has lost')).toHaveLength(1);
  expect((await pressOn(slack, APPROVER, await scene.card('fixable-meanwhile'), 'fix')).text).toContain('paused');
  expect(scene.stateOf(lasting)).toBe('open');
  expect(slack.rejected()).toEqual([]);
  await second.stop();
});

test('Redis stops answering on open connections', async () => {
  const [scene, redis] = await Promise.all([setScene(), startRedis()]);
  const bot = await scene.start({ redis });
  const pid = await pidOf(connect(redis.url));
  process.kill(pid, 'SIGSTOP');
  await scene.fail('meanwhile');
  await eventually(async () => !(await checksOf(bot)).redis);
  await scene.answerTo('why meanwhile', 'needed-by-meanwhile');
  process.kill(pid, 'SIGCONT');
  await scene.expectOneCardEach('meanwhile');
  expect(scene.notices('Redis has lost')).toEqual([]);
});

test('Valkey with TLS and a password works, and the password stays out of the log', async () => {
  const password = 'p@ss/w%rd-of-the-test';
  const [scene, redis] = await Promise.all([setScene(), startRedis({ valkey: true, tls: true, password })]);
  const bot = await scene.start({ redis });
  await redis.kill();
  await scene.fail('web');
  await redis.restart();
  await scene.expectOneCardEach('web');
  expect(bot.output()).not.toContain('of-the-test');
});

test('the private server outlives faults, ends with the bot, and holds only keys that expire', async () => {
  const { slack, ...scene } = await setScene();
  const folder = tempFolder();
  const start = () => scene.start({ env: { PODMEDIC_STATE_DIR: folder } });
  const client = connect(join(folder, 'redis.sock'));

  const first = await start();
  // As in `startRedis`, so that the kill loses no write.
  await client.config('SET', 'appendfsync', 'no');
  await pressOn(slack, APPROVER, await scene.failAndPost('fixable-earlier'), 'fix');
  await eventually(() => scene.isFixed('fixable-earlier'));
  await scene.answerTo('mute fixable-earlier 1h', 'uted');
  process.kill(await pidOf(client), 'SIGKILL');
  await scene.failAndPost('meanwhile');
  client.disconnect();
  await first.stop('SIGKILL');

  const second = await start();
  await scene.expectOneCardEach('fixable-earlier', 'meanwhile');
  expect(scene.notices('Redis has lost')).toEqual([]);
  await client.connect();
  const lasting = `local found = {}
    for _, key in ipairs(redis.call('KEYS', '*')) do
      if redis.call('PTTL', key) == -1 and not key:find(':queue:') then found[#found + 1] = key end
    end
    return found`;
  expect(await client.dbsize()).toBeGreaterThan(10);
  expect(await client.eval(lasting, 0)).toEqual([]);
  await second.stop();
  expect(readFileSync(join(folder, 'redis.log'), 'utf8')).toMatch(/bye bye\S*\s*$/);
});

test('a bot that has ended leaves its queues with a lifetime, and leaves a later format alone', async () => {
  const [scene, redis] = await Promise.all([setScene(), startRedis()]);
  const bot = await scene.start({ redis });
  const client = connect(redis.url);
  const { metadata } = await scene.failAndPost('newer');
  const key = `podmedic:post:${metadata?.event_payload.incident}`;
  const later = JSON.stringify({ format: 99, value: 'unknown' });
  await client.set(key, later, 'EX', 3600);
  await scene.remove('newer');
  await eventually(() => bot.output().includes('format 99'));
  await scene.expectOneCardEach('newer');
  expect(await client.get(key)).toBe(later);

  await bot.stop();
  const keys = await client.keys('*');
  const lifetimes = await Promise.all(keys.map((name) => client.pttl(name)));
  expect(keys.filter((name) => name.includes(':queue:'))).not.toEqual([]);
  expect(keys.filter((name, at) => lifetimes[at] === -1 && !name.includes(':de:'))).toEqual([]);
});
