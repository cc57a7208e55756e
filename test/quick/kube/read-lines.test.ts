import { PassThrough } from 'node:stream';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { expect, onTestFinished, test, vi } from 'vitest';
import { readLines } from '../../../src/kube/cache/read-lines.ts';

function watch() {
  vi.useFakeTimers({ toFake: ['setTimeout', 'performance'] });
  onTestFinished(() => void vi.useRealTimers());
  const lines = [];
  const response = new PassThrough();
  void readLines(Object.assign(response, { socket: response }), (line) => lines.push(line), vi.fn());
  const send = async (...texts) => {
    for (const text of texts) {
      response.write(text);
      await nextTurn();
      await nextTurn();
    }
  };
  return { lines, send, isResting: () => response.isPaused() };
}

const STORM = Array.from({ length: 10 }, (_, at) => `${at}\n`);

test('a few lines are handed over at once, and whole', async () => {
  const { lines, send, isResting } = watch();
  await send('one\ntw', 'o\n', 'three\n');
  expect([lines, isResting()]).toEqual([['one', 'two', 'three'], false]);
});

test('a storm makes it rest and loses nothing, and after a lull it is quick again', async () => {
  const { lines, send, isResting } = watch();
  await send(...STORM);
  expect([lines.length < STORM.length, isResting()]).toEqual([true, true]);
  for (let second = 0; second < 3; second++) await vi.advanceTimersByTimeAsync(1000).then(() => nextTurn());
  await send('late\n');
  expect([lines.join(''), isResting()]).toEqual(['0123456789late', false]);
});

test('it does not rest while it is behind', async () => {
  const { lines, send, isResting } = watch();
  await send(...STORM.map((line) => line.padStart(300_000)));
  expect([lines.length, isResting()]).toEqual([STORM.length, false]);
});
