import { expect, test } from 'vitest';
import { Triggers } from '../../../src/app/watching/triggers.ts';

const RECHECK = 20_000;
const web = { apiVersion: 'apps/v1', kind: 'Deployment', namespace: 'shop', name: 'web' };

/** The times at which a reconcile is asked for, in the first minute. */
function reconciles(signAt) {
  const triggers = new Triggers(RECHECK);
  const times = [];
  for (let now = 0; now <= 60_000; now += 10) {
    if (signAt(now)) triggers.add(web, true, signAt(now), now);
    const isDue = triggers.nextDueAt <= now;
    expect(triggers.takeDue(now).length > 0).toBe(isDue);
    if (isDue) times.push(now);
  }
  return times;
}

test.for([
  ['one sign', (now) => now === 0 && 'BackOff', [10]],
  ['a storm of one sign', () => 'BackOff', [10, 20_010, 40_010]],
  ['a new sign in a storm', (now) => (now === 5000 ? 'OOMKilled' : now < 6000 && 'BackOff'), [10, 5010, 25_010]],
  ['a sign that returns after a lull', (now) => now % 30_000 === 0 && 'BackOff', [10, 30_010]],
])('%s', ([, signAt, times]) => {
  expect(reconciles(signAt)).toEqual(times);
});

test('each workload is passed on once, and trouble outweighs a change', () => {
  const triggers = new Triggers(RECHECK);
  const api = { ...web, name: 'api' };
  triggers.add(web, true, 'BackOff', 0);
  triggers.add(web, false, 'ready', 0);
  triggers.add(api, false, 'ready', 0);
  expect(triggers.takeDue(100)).toEqual([
    { ref: web, isTrouble: true },
    { ref: api, isTrouble: false },
  ]);
});

test('a trigger that could not be passed on comes due again', () => {
  const triggers = new Triggers(RECHECK);
  triggers.add(web, true, 'BackOff', 0);
  const [trigger] = triggers.takeDue(100);
  triggers.putBack(trigger, 2000);
  expect([triggers.takeDue(1999), triggers.takeDue(2000)]).toEqual([[], [trigger]]);
});

test('a sign that many show is common, and an unrelated one is not', () => {
  const triggers = new Triggers(RECHECK);
  for (const name of 'abcde') triggers.add({ ...web, name }, true, 'BackOff', 0);
  triggers.add(web, true, 'FailedMount', 0);
  const common = triggers.takeDue(100).filter(({ isCommon }) => isCommon);
  expect(common.map(({ ref }) => ref.name)).toEqual(['d', 'e']);
});
