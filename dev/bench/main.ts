import { availableParallelism } from 'node:os';
import { parseArgs } from 'node:util';
import { messageOf } from '../../src/text/errors.ts';
import type { BotOptions } from '../lab/bot.ts';
import { buildIfStale } from '../lab/build.ts';
import { releasedCli } from '../lab/release.ts';
import { type Keep, runUntilInterrupted } from '../lab/run-until-interrupted.ts';
import { measureFaults } from './faults.ts';
import { measureLatencies } from './latency.ts';
import { reportChain, reportChurn, reportLimit, reportStart, reportUnplaced } from './limit/report.ts';
import { buildMockRig } from './limit/rig.ts';
import { Load } from './load.ts';
import { against, print } from './print.ts';
import { buildRig, type Rig } from './rig.ts';
import { measureStorm, STORM } from './storm.ts';

const { values } = parseArgs({
  options: {
    faults: { type: 'boolean' },
    large: { type: 'boolean' },
    unplaced: { type: 'boolean' },
    chain: { type: 'boolean' },
    churn: { type: 'string' },
    pods: { type: 'string' },
    commit: { type: 'string' },
  },
});
const isOnMock = values.large || values.unplaced || values.chain || !!values.churn || !!values.pods;

function numberOf(flag: string, text: string, least: number): number {
  if (Number(text) >= least) return Number(text);
  throw new Error(`--${flag} takes a number, of at least ${least}`);
}

async function reportFaults(rig: Rig, load: Load): Promise<void> {
  const { outage, takeover, stopping } = await measureFaults(rig, load);
  print('Resident after each fifth, with Redis away', `${outage.memory.join(', ')} MiB; peak ${outage.peak} MiB`);
  print('From its return to the last card', `${outage.toCards} s`);
  print('From SIGKILL to the last unfinished card', `${takeover} s`);
  print('From SIGTERM to exit', `${stopping.whenWell} s; ${stopping.whenCutOff} s with Slack and Redis away`);
}

async function reportStorm(rig: Rig, load: Load): Promise<void> {
  const storm = await measureStorm(rig, load);
  print(
    'From the first object to the last incident',
    `${storm.seconds.toFixed(0)} s, of which events ${storm.floodSeconds.toFixed(0)} s`,
  );
  print('CPU in all', against(storm.cpu));
  print('CPU while the events poured in', against(storm.floodCpu));
  print('Peak resident memory', `${storm.peak.bot} MiB, floor ${storm.peak.floor} MiB`);
  print('Resident after each fifth of the events', `${storm.memory.join(', ')} MiB`);
  print(
    'Messages',
    `${storm.messages}; ${storm.posts} with thread replies; ${storm.edits} edits; ${storm.refused} refused`,
  );
  print('Requests to the API server', storm.requests);
  print('An unrelated failure in mid-storm', `${storm.bystander} s`);
  const { toMessage, toWrite } = await measureLatencies(rig, load);
  print('From event to message when calm, median', `${toMessage} s`);
  print('From press to write, median', `${toWrite} s`);
}

/** This checkout's, or that of an earlier commit to compare it with. */
async function botToMeasure(): Promise<Pick<BotOptions, 'command'>> {
  if (values.commit) return { command: [process.execPath, await releasedCli(values.commit)] };
  await buildIfStale();
  return {};
}

async function onMock(keep: Keep) {
  const pods = numberOf('pods', values.pods ?? '150000', 1000);
  const minutes = values.churn && numberOf('churn', values.churn, 1);
  const rig = await buildMockRig(keep, pods, await botToMeasure());
  reportStart(rig);
  if (minutes) return () => reportChurn(rig, minutes);
  return () => (values.chain ? reportChain : values.unplaced ? reportUnplaced : reportLimit)(rig);
}

async function onControlPlane(keep: Keep) {
  const rig = await buildRig(keep, await botToMeasure());
  print('A real API server', JSON.stringify(STORM));
  return () => (values.faults ? reportFaults : reportStorm)(rig, new Load(rig.api));
}

await runUntilInterrupted(async (keep) => {
  console.log(`Node ${process.version}, ${availableParallelism()} cores\n`);
  const report = await (isOnMock ? onMock(keep) : onControlPlane(keep));
  // Not awaited, so that Ctrl-C need not wait for the end.
  report()
    .catch((error) => {
      console.error(messageOf(error));
      process.exitCode = 1;
    })
    .finally(() => process.kill(process.pid, 'SIGINT'));
});
