import { rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { execa } from 'execa';
import { type BotOptions, startBot } from '../../lab/bot.ts';
import { startDaemon } from '../../lab/daemon.ts';
import { freePort } from '../../lab/free-port.ts';
import { newFolder } from '../../lab/paths.ts';
import { startRedis } from '../../lab/redis.ts';
import type { Keep } from '../../lab/run-until-interrupted.ts';
import { startStandIn } from '../../slack/stand-in.ts';
import { cpuSeconds } from '../gauges.ts';
import { until } from '../rig.ts';

export type MockRig = Awaited<ReturnType<typeof buildMockRig>>;

const PODS_ON_A_NODE = 30;
const beside = (file: string) => fileURLToPath(new URL(file, import.meta.url));

/** The built bot and a real Redis, on a mock API server with so many pods. The floor runs first, alone. */
export async function buildMockRig(keep: Keep, pods: number, options: Partial<BotOptions> = {}) {
  const [port, nodes] = [await freePort(), Math.ceil(pods / PODS_ON_A_NODE)];
  const server = `http://127.0.0.1:${port}`;
  const mock = keep(
    startDaemon(process.execPath, ['--import', 'tsx', beside('api-server.ts'), ...[port, pods, nodes].map(String)]),
  );
  await mock.until(() => mock.output().includes('ready'));
  const floor = Number((await execa(process.execPath, [beside('floor.mjs'), server])).stdout);

  const folder = newFolder('bench');
  keep({ stop: () => rm(folder, { recursive: true, force: true }) });
  const kubeconfig = join(folder, 'kubeconfig');
  const config = {
    clusters: [{ name: 'mock', cluster: { server, 'insecure-skip-tls-verify': true } }],
    users: [{ name: 'mock', user: { token: 'mock' } }],
    contexts: [{ name: 'mock', context: { cluster: 'mock', user: 'mock' } }],
    'current-context': 'mock',
  };
  await writeFile(kubeconfig, JSON.stringify(config));
  const [slack, redis] = [keep(await startStandIn()), keep(await startRedis())];
  const bot = keep(await startBot({ slack, redis, kubeconfig, wait: false, ...options }));

  const metric = async (name: string, label = '') => {
    const lines = (await (await fetch(`${bot.url}/metrics`, { headers: { connection: 'close' } })).text()).split('\n');
    const wanted = lines.filter((line) => line.startsWith(`podmedic_${name}{`) && line.includes(label));
    return wanted.reduce((sum, line) => sum + Number(line.split(' ').at(-1)), 0);
  };
  await until(() => metric('watch_up').catch(() => 0), 250);
  const control = async (verb: string, query: Record<string, string | number> = {}) =>
    (await fetch(`${server}/ctl/${verb}?${new URLSearchParams(query as Record<string, string>)}`)).json();
  const cpu = () => cpuSeconds(bot.pid);
  return {
    ...{ pods, nodes, floor, bot, slack, redis, metric, control, cpu, cpuUntilReady: cpu() },
    requests: async () => ((await control('stats')) as { counts: Record<string, number> }).counts,
  };
}
