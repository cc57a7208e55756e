import { once } from 'node:events';
import { setTimeout as delay } from 'node:timers/promises';
import type { Chat } from '../../src/app/chat.ts';
import { nameClusters } from '../../src/app/lifecycle/clusters.ts';
import { createLog } from '../../src/app/log.ts';
import type { Metrics } from '../../src/app/metrics.ts';
import { newId } from '../../src/app/state/commit.ts';
import { connectScratchRedis } from '../../src/redis/connection.ts';
import { asText } from '../../src/render/slack/as-text.ts';
import type { Message } from '../../src/render/slack/blocks.ts';
import { redisSettings, slackChannel } from '../../src/settings/environment.ts';
import { loadConfig } from '../../src/settings/load.ts';
import { parseDuration } from '../../src/text/duration.ts';
import { InputError } from '../../src/text/errors.ts';
import { count, groupBy } from '../../src/text/words.ts';
import { assembleBot } from '../jobs/start-bot.ts';
import { knownModes } from './knowledge.ts';
import { paint } from './output.ts';

/** Prints what Slack would get. Of edits, only those that change the state are shown. */
function printingChat(counted: { messages: number }): Chat {
  const states = new Map<string, unknown>();
  const print = (what: string, message: Message) =>
    console.log(`${paint('bold', `${new Date().toISOString()} ${what}`)}\n${asText(message)}\n`);
  return {
    isPaced: false,
    async post(channel, message, thread) {
      const ts = newId();
      states.set(ts, message.metadata?.event_payload.state);
      if (thread && !thread.isBroadcast) return { channel, ts };
      counted.messages++;
      print(`would post in #${channel}:`, message);
      return { channel, ts };
    },
    async update({ channel, ts }, message) {
      const state = message.metadata?.event_payload.state;
      if (state !== states.get(ts)) print(`would edit in #${channel}:`, message);
      states.set(ts, state);
    },
    ownMessages: async () => [],
    channelId: async (name) => name,
    linkTo: ({ channel }) => `#${channel}`,
    person: () => Promise.reject(new Error('a dry run has no people')),
    channel: async (id) => ({ id, isShared: false }),
  };
}

async function tally(metrics: Metrics, label: 'mode' | 'namespace'): Promise<string> {
  const { values } = await metrics.incidents.counter.get();
  const rows = [...groupBy(values, ({ labels }) => labels[label] || '(cluster)')]
    .map(([name, alike]) => ({ name, total: alike.reduce((sum, { value }) => sum + value, 0) }))
    .sort((a, b) => b.total - a.total);
  if (!rows.length) return '';
  return [
    paint('bold', `Incidents by ${label}`),
    ...rows.map(({ name, total }) => `${String(total).padStart(6)}  ${name}`),
  ].join('\n');
}

/** The real bot, with state of its own that is thrown away, and a terminal in the place of Slack. */
export async function dryRun(flags: { for?: string }): Promise<void> {
  const { env } = process;
  const duration = flags.for === undefined ? undefined : parseDuration(flags.for);
  if (flags.for !== undefined && !duration)
    throw new InputError(`--for takes a duration such as 10m, not "${flags.for}"`);
  const config = loadConfig(env);
  const [modes, clusters] = [await knownModes(config.modes), nameClusters(config)];
  const redis = await connectScratchRedis(redisSettings(env));
  const counted = { messages: 0 };
  const failure = new AbortController();
  const bot = await assembleBot({
    config,
    modes,
    clusters,
    redis,
    defaultChannel: slackChannel(env) || 'default',
    chat: printingChat(counted),
    log: createLog('warn', [], 2),
    onFatal: (error) => failure.abort(error),
  });
  const ends: Promise<unknown>[] = [once(process, 'SIGTERM'), once(process, 'SIGINT'), once(failure.signal, 'abort')];
  bot.start();
  console.error(
    `Watching ${clusters.map(({ name }) => name).join(', ')}. Nothing is posted or changed. Ctrl-C ends it with the counts.\n`,
  );
  await Promise.race(duration ? [...ends, delay(duration)] : ends);

  await bot.stop();
  await redis.close();
  failure.signal.throwIfAborted();
  const { metrics } = bot.dependencies;
  const total = `${count(counted.messages, 'message')} would have been posted.`;
  console.log([total, await tally(metrics, 'mode'), await tally(metrics, 'namespace')].filter(Boolean).join('\n\n'));
  process.exit();
}
