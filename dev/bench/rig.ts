import { readFile, writeFile } from 'node:fs/promises';
import { setTimeout as delay } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { parse, stringify } from 'yaml';
import { KubeClient } from '../../src/kube/client.ts';
import { loadKubeconfig } from '../../src/kube/kubeconfig.ts';
import { type BotOptions, startBot } from '../lab/bot.ts';
import { startControlPlane } from '../lab/control-plane.ts';
import { startDaemon } from '../lab/daemon.ts';
import { startRedis } from '../lab/redis.ts';
import type { Keep } from '../lab/run-until-interrupted.ts';
import { startStandIn } from '../slack/stand-in.ts';

export type Rig = Awaited<ReturnType<typeof buildRig>>;

/** The bot's requests get a flow schema of their own, so that the API server itself counts them. */
const FLOW_SCHEMA = {
  apiVersion: 'flowcontrol.apiserver.k8s.io/v1',
  kind: 'FlowSchema',
  metadata: { name: 'podmedic' },
  spec: {
    matchingPrecedence: 100,
    priorityLevelConfiguration: { name: 'workload-low' },
    rules: [
      {
        subjects: [{ kind: 'ServiceAccount', serviceAccount: { namespace: 'default', name: 'podmedic' } }],
        resourceRules: [{ verbs: ['*'], apiGroups: ['*'], resources: ['*'], namespaces: ['*'], clusterScope: true }],
        nonResourceRules: [{ verbs: ['*'], nonResourceURLs: ['*'] }],
      },
    ],
  },
};

/** A real control plane and Redis, the built bot with its default settings, and the floor beside it. */
export async function buildRig(keep: Keep, options: Pick<BotOptions, 'command'>) {
  const { kubeconfig, kubectl } = keep(await startControlPlane());
  const [slack, redis] = [keep(await startStandIn()), keep(await startRedis())];
  await kubectl.apply(FLOW_SCHEMA);
  await kubectl.run(['create', 'serviceaccount', 'podmedic']);
  await kubectl.run([
    'create',
    'clusterrolebinding',
    'podmedic',
    '--clusterrole=cluster-admin',
    '--serviceaccount=default:podmedic',
  ]);

  const config = loadKubeconfig({ kubeconfig });
  const { server, caFile } = config.getCurrentCluster() ?? {};
  const floorEnv = { SERVER: server, CA_FILE: caFile, TOKEN: config.getCurrentUser()?.token };
  const floor = keep(
    startDaemon(process.execPath, [fileURLToPath(new URL('floor.mjs', import.meta.url))], { env: floorEnv }),
  );
  await floor.until(() => floor.output().includes('watching'));

  const token = await kubectl.run(['create', 'token', 'podmedic', '--duration=3h']);
  const asBot = { ...parse(await readFile(kubeconfig, 'utf8')), users: [{ name: 'admin', user: { token } }] };
  await writeFile(`${kubeconfig}-bot`, stringify(asBot));
  const startReplica = async () => keep(await startBot({ slack, redis, kubeconfig: `${kubeconfig}-bot`, ...options }));
  const bot = await startReplica();
  const api = new KubeClient({ kubeconfig }, 100_000);

  const sum = (metrics: string, line: RegExp) =>
    [...metrics.matchAll(line)].reduce((total, [, value]) => total + Number(value), 0);
  return {
    api,
    bot,
    floor,
    slack,
    redis,
    startReplica,
    async untilSlackIsQuiet() {
      for (let posts = -1; posts < slack.calls('chat.postMessage').length; await delay(3000))
        posts = slack.calls('chat.postMessage').length;
    },
    requests: async () =>
      sum(
        await api.text({ path: '/metrics' }),
        /^apiserver_flowcontrol_dispatched_requests_total\{flow_schema="podmedic".*\} (\S+)/gm,
      ),
    botMetric: async (name: string) =>
      sum(await (await fetch(`${bot.url}/metrics`)).text(), new RegExp(`^podmedic_${name}\\{.*\\} (\\S+)`, 'gm')),
    cardOf: (name: string) => slack.messages().find(({ metadata }) => metadata?.event_payload.object === name),
  };
}

export async function until(check: () => unknown, interval = 10): Promise<void> {
  const deadline = Date.now() + 15 * 60_000;
  while (!(await check())) {
    if (Date.now() > deadline) throw new Error(`gave up waiting for ${check}`);
    await delay(interval);
  }
}
