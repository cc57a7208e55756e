import { setTimeout as delay } from 'node:timers/promises';
import { SECOND } from '../../../src/text/duration.ts';
import { textOf } from '../../slack/content.ts';
import { ALERTS, APPROVER } from '../../slack/model.ts';
import { until } from '../rig.ts';
import type { MockRig } from './rig.ts';
import { DATABASE } from './workload.ts';

/** Its time by the clock and in the bot's CPU, and the requests that the bot made meanwhile. */
export async function costOf<T>(rig: MockRig, work: () => Promise<T>) {
  const [before, cpu, start] = [await rig.requests(), rig.cpu(), Date.now()];
  const result = await work();
  const spent = { seconds: (Date.now() - start) / SECOND, cpu: rig.cpu() - cpu };
  const made = Object.entries(await rig.requests()).map(
    ([what, count]) => [what, count - (before[what] ?? 0)] as const,
  );
  return { ...spent, result, requests: made.filter(([, count]) => count).sort(([, a], [, b]) => b - a) };
}

/** Returns the answer, which must be the expected one for its time to count. */
export function ask(rig: MockRig, line: string, expected: RegExp) {
  return costOf(rig, async () => {
    const answer = await rig.slack.command(APPROVER, ALERTS, line);
    await until(() => expected.test(answer.text) || /could not finish/.test(answer.text));
    if (!expected.test(answer.text)) throw new Error(`${line}: ${answer.text}`);
    return answer.text;
  });
}

const untilOpen = (rig: MockRig, label: string, count: number) =>
  until(async () => (await rig.metric('incidents_total', label)) >= count, 500);

/** Running workloads fail at once. Five seconds in, another fails in another way. */
export async function wideOutage(rig: MockRig, workloads: number) {
  const { slack, control } = rig;
  const unrelated = async () => {
    await delay(5 * SECOND);
    const start = Date.now();
    await control('add', { ns: 'calm', name: 'bystander', state: 'badimage' });
    const secondsUntil = (check: () => unknown) => until(check, 50).then(() => (Date.now() - start) / SECOND);
    return secondsUntil(() => textOf(slack.messages()).includes('bystander'));
  };
  return costOf(rig, async () => {
    await control('set', { n: workloads, state: 'oom' });
    return (await Promise.all([unrelated(), untilOpen(rig, 'namespace="team-', workloads)]))[0];
  });
}

export function unschedulable(rig: MockRig, workloads: number) {
  return costOf(rig, async () => {
    await rig.control('add', { n: workloads, ns: 'greedy', name: 'greedy-#', state: 'pending' });
    await untilOpen(rig, 'mode="scheduling.insufficient-resources"', workloads);
  });
}

/** One database fails, and all its callers with it. Returns how many messages that made. */
export function wideChain(rig: MockRig, callers: number) {
  const { slack, control } = rig;
  return costOf(rig, async () => {
    const before = slack.messages().length;
    await control('add', { ns: 'shop', name: DATABASE, state: 'oom' });
    await control('add', { n: callers, ns: 'shop', name: 'caller-#', state: 'refused' });
    await untilOpen(rig, 'namespace="shop"', callers + 1);
    await until(async () => !(await rig.metric('queue_depth', 'delivery')), 500);
    await delay(10 * SECOND);
    return slack.messages().length - before;
  });
}
