import { residentMiB } from '../gauges.ts';
import { against, print } from '../print.ts';
import { churn } from './churn.ts';
import type { MockRig } from './rig.ts';
import { ask, type costOf, unschedulable, wideChain, wideOutage } from './scenes.ts';

/** Of the workloads, one in fifteen: 1,000 at 150,000 pods. */
const PODS_FOR_EACH_FAILURE = 150;
const UNSCHEDULABLE = 100;
const CALLERS = 500;

function describe({ seconds, cpu, requests }: Awaited<ReturnType<typeof costOf>>): string {
  const total = requests.reduce((sum, [, count]) => sum + count, 0);
  const most = requests.slice(0, 4).map(([what, count]) => `${count} ${what}`);
  return `${seconds.toFixed(1)} s, CPU ${cpu.toFixed(1)} s, ${total} requests${total ? ` (${most.join(', ')})` : ''}`;
}

const memoryOf = ({ bot }: MockRig) => `${residentMiB(bot.pid, 'now')} MiB, peak ${residentMiB(bot.pid, 'peak')} MiB`;

export function reportStart(rig: MockRig): void {
  print('A mock API server', `${rig.pods} pods on ${rig.nodes} nodes`);
  print('CPU until ready', against({ bot: rig.cpuUntilReady, floor: rig.floor }));
  print('Resident when ready', memoryOf(rig));
}

export async function reportLimit(rig: MockRig): Promise<void> {
  const failing = Math.ceil(rig.pods / PODS_FOR_EACH_FAILURE);
  print('why NAME', describe(await ask(rig, 'why service-77', /healthy/)));
  const outage = await wideOutage(rig, failing);
  print(`Until ${failing} incidents are open`, describe(outage));
  print('An unrelated failure meanwhile', `${outage.result} s`);
  print('Resident', memoryOf(rig));
  print('scan', describe(await ask(rig, 'scan', /service-\d/)));
  print('Resident at the end', memoryOf(rig));
}

export async function reportUnplaced(rig: MockRig): Promise<void> {
  const unplaced = await unschedulable(rig, UNSCHEDULABLE);
  print(`${UNSCHEDULABLE} workloads that fit on no node`, describe(unplaced));
  print('Their CPU', against({ bot: unplaced.cpu, floor: rig.floor }));
  print('Resident at the end', memoryOf(rig));
}

export async function reportChain(rig: MockRig): Promise<void> {
  const chain = await wideChain(rig, CALLERS);
  print(`A database with ${CALLERS} callers`, describe(chain));
  print('Messages', chain.result);
  print('Resident at the end', memoryOf(rig));
}

export async function reportChurn(rig: MockRig, minutes: number): Promise<void> {
  const samples = await churn(rig, minutes);
  print('Resident after each eighth', `${samples.map(({ resident }) => resident).join(', ')} MiB`);
  print('Keys in Redis', samples.map(({ keys }) => keys).join(', '));
  print("Redis's memory", `${samples.map(({ stored }) => stored.toFixed(1)).join(', ')} MiB`);
}
