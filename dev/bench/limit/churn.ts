import { setTimeout as delay } from 'node:timers/promises';
import { Redis } from 'ioredis';
import { HOUR, MINUTE, SECOND } from '../../../src/text/duration.ts';
import { residentMiB } from '../gauges.ts';
import type { MockRig } from './rig.ts';

const SAMPLES = 8;
const LIFE = 30 * SECOND;
const AGED_EVERY = 10;

/** Keys have that much less to live, and known-good revisions were seen that much earlier. Queues and rates are spared. */
const AGE = `
for _, key in ipairs(redis.call('KEYS', '*')) do
  local left = redis.call('PTTL', key)
  if left > 3600000 and not key:find(':queue:') then
    redis.call('PEXPIRE', key, left - ARGV[1])
    if key:find(':healthy:') then
      for _, revision in ipairs(redis.call('ZRANGE', key, 0, -1)) do redis.call('ZINCRBY', key, -ARGV[1], revision) end
    end
  end
end`;

/**
 * Each second, workloads under new names come, and one of them fails. All go again after half a minute. Redis keeps
 * things for up to 30 days, so there each second counts as an hour.
 */
export async function churn({ control, bot, redis }: MockRig, minutes: number) {
  const client = new Redis(redis.url);
  const samples: { resident: number; keys: number; stored: number }[] = [];
  for (let rounds = 0; samples.length < SAMPLES; ) {
    for (const end = Date.now() + (minutes * MINUTE) / SAMPLES; Date.now() < end; await delay(SECOND)) {
      await control('add', { n: 4, ns: 'preview', name: 'well-#', pods: 10, state: 'ok', life: LIFE });
      await control('add', { ns: 'preview', name: 'broken-#', state: 'badimage', life: LIFE });
      if (++rounds % AGED_EVERY === 0) await client.eval(AGE, 0, AGED_EVERY * HOUR);
    }
    const stored = Number(/used_memory:(\d+)/.exec(await client.info('memory'))?.[1]) / 2 ** 20;
    samples.push({ resident: residentMiB(bot.pid, 'now'), keys: await client.dbsize(), stored });
  }
  client.disconnect();
  return samples;
}
