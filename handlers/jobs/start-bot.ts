import { setMaxListeners } from 'node:events';
import { setTimeout as delay } from 'node:timers/promises';
import type { Logger } from 'pino';
import type { Chat } from '../../src/app/chat.ts';
import { ClusterBot } from '../../src/app/cluster-bot.ts';
import type { ClusterContext, Dependencies } from '../../src/app/context.ts';
import { workOnDelivery } from '../../src/app/delivery/deliver.ts';
import type { NamedCluster } from '../../src/app/lifecycle/clusters.ts';
import { beat, beatInterval, watchHeartbeats } from '../../src/app/lifecycle/heartbeat.ts';
import { SetAside } from '../../src/app/lifecycle/set-aside.ts';
import { createMetrics } from '../../src/app/metrics.ts';
import { repeat } from '../../src/app/repeat.ts';
import type { Mode } from '../../src/diagnosis/mode.ts';
import { compileSigns } from '../../src/diagnosis/signs.ts';
import { gitAccessFor } from '../../src/git/access.ts';
import type { Identity } from '../../src/incident/heartbeat.ts';
import type { StartWatch } from '../../src/kube/cache/cache.ts';
import { Watch } from '../../src/kube/cache/watch.ts';
import { KubeClient } from '../../src/kube/client.ts';
import { identify } from '../../src/kube/identity.ts';
import type { Config } from '../../src/policy/config.ts';
import type { RedisConnection } from '../../src/redis/connection.ts';
import { BullQueues } from '../../src/redis/queues.ts';
import { Store } from '../../src/redis/store.ts';
import { pollFor, systemClock } from '../../src/text/clock.ts';
import { MINUTE, SECOND } from '../../src/text/duration.ts';
import { InputError, messageOf } from '../../src/text/errors.ts';

interface BotParts {
  config: Config;
  modes: Mode[];
  clusters: NamedCluster[];
  defaultChannel: string;
  chat: Chat;
  redis: RedisConnection;
  log: Logger;
  /** For what turns out to be wrong only once a cluster can be reached. */
  onFatal(error: unknown): void;
}

interface Bot {
  dependencies: Dependencies;
  clusterBots: ClusterBot[];
  start(): void;
  stop(): Promise<void>;
}

/** Jobs that are still running after this are handed back when their locks lapse. */
const FINISH_JOBS_WITHIN = 6 * SECOND;

/** Checks the clusters and puts the bot together. Nothing is watched or posted until `start`. */
export async function assembleBot({ clusters, defaultChannel, redis, onFatal, ...parts }: BotParts): Promise<Bot> {
  const { config, log } = parts;
  compileSigns(parts.modes);
  const stopping = new AbortController();
  setMaxListeners(0, stopping.signal);
  const metrics = createMetrics(systemClock);
  const setAside = new SetAside(log, metrics);
  const queues = new BullQueues(redis, (error, queue) =>
    log.warn({ queue, error }, 'a job failed, and will be tried again'),
  );
  const dependencies: Dependencies = {
    ...parts,
    metrics,
    queues,
    git: gitAccessFor(process.env),
    clock: systemClock,
    store: new Store(redis.client, systemClock, setAside.note),
    startedAt: Math.floor(performance.timeOrigin),
    stopping: stopping.signal,
  };
  const served = clusters.map((address) => {
    const client = new KubeClient(address, config.watch.requestsPerSecond);
    const introduce = () =>
      identify(client, address).catch((error) => {
        throw new InputError(`the cluster ${address.name} of the kubeconfig cannot be used: ${messageOf(error)}`);
      });
    return { bot: new ClusterBot(dependencies, address.name, defaultChannel, client), introduce, client };
  });

  // With one cluster there is nothing to do without it. With several, one that is down must not hold up the rest.
  const [first, another] = served;
  if (first && !another) await beat(first.bot.context, await first.introduce());
  await Promise.all(served.map(({ bot }) => bot.prepare()));

  const start = () => {
    for (const { bot, introduce, client } of served) void serve(bot, client, introduce, onFatal).catch(onFatal);
    workOnDelivery(dependencies);
    watchHeartbeats(dependencies);
    repeat(dependencies, "renew the queues' lifetimes", MINUTE, () => queues.renewLifetimes());
    if (first) setAside.keepTelling(first.bot.context);
  };
  const stop = async () => {
    stopping.abort();
    await Promise.race([queues.close(), delay(FINISH_JOBS_WITHIN)]);
  };
  return { dependencies, clusterBots: served.map(({ bot }) => bot), start, stop };
}

/** A cluster is served once it has been reached and its name has turned out to be its own. */
async function serve(
  bot: ClusterBot,
  client: KubeClient,
  introduce: () => Promise<Identity>,
  onFatal: BotParts['onFatal'],
) {
  const { context } = bot;
  const { log, cluster, stopping } = context;
  const interval = beatInterval(context);
  const untilDone = async (step: () => Promise<void>) => {
    for (let tries = 0; !stopping.aborted; tries++, await delay(interval)) {
      try {
        return await step();
      } catch (error) {
        if (!tries && !stopping.aborted) log.warn({ cluster, error }, 'cannot watch the cluster yet');
      }
    }
  };
  let identity: Identity | undefined;
  // The name can also be lost later, to a cluster that took it while this process was away.
  repeat(context, 'reach Redis', interval, () =>
    beat(context, identity).catch((error) => (error instanceof InputError ? onFatal(error) : Promise.reject(error))),
  );
  await untilDone(async () => {
    identity ??= await introduce();
    await beat(context, identity);
    bot.watch(watchesOf(context, client));
  });
  await untilDone(async () => {
    await bot.serve();
    log.info({ cluster }, 'watching');
  });
  // Until a beat says that it sees, the other processes give its answers hardly any time.
  if (await pollFor(systemClock, interval, async () => context.cache.isSeeing))
    await untilDone(() => beat(context, identity));
}

function watchesOf({ config, log, cluster, stopping }: ClusterContext, client: KubeClient): StartWatch {
  return (resource, namespace, sink) => {
    const watch = new Watch(client.urgent(), sink, {
      resource,
      namespace,
      renewAfter: config.waits.watch,
      isOptional: resource.watch === 'optional',
      signal: stopping,
      onTrouble: (error) => log.warn({ cluster, error }, `cannot watch ${resource.plural}`),
    });
    void watch.run();
    return watch;
  };
}
