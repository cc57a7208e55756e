import { setImmediate as nextTurn } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { Alarm } from '../../src/text/alarm.ts';
import { FakeClock } from './bot/clock.ts';

test.for([
  ['at its time', 500, [], 500],
  ['earlier when it is brought forward', 500, [300, 400], 300],
  ['never later', 500, [900], 500],
  ['from a sleep without end', Number.POSITIVE_INFINITY, [700], 700],
  ['at once for a time that has passed', 500, [-100], 0],
])('a sleeper wakes %s', async ([, until, others, expected]) => {
  const clock = new FakeClock(nextTurn);
  clock.setTime(0);
  const alarm = new Alarm(clock);
  const woken = alarm.sleepUntil(until).then(() => clock.now());
  for (const time of others) alarm.bringForward(time);
  await clock.pass(1000);
  expect(await woken).toBe(expected);
});

test('what was set for one sleep does not end the next', async () => {
  const clock = new FakeClock(nextTurn);
  clock.setTime(0);
  const alarm = new Alarm(clock);
  const woken = alarm.sleepUntil(500).then(() => alarm.sleepUntil(800).then(() => clock.now()));
  alarm.bringForward(100);
  await clock.pass(1000);
  expect(await woken).toBe(800);
});
