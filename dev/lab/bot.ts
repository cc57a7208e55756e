import { rm, writeFile } from 'node:fs/promises';
import { delimiter, dirname, join } from 'node:path';
import { stringify } from 'yaml';
import { ALERTS, APPROVER, SECOND_APPROVER } from '../slack/model.ts';
import type { StandIn } from '../slack/stand-in.ts';
import { startDaemon } from './daemon.ts';
import { freePort } from './free-port.ts';
import { CLI, newFolder } from './paths.ts';
import { program } from './programs.ts';

export interface BotOptions {
  slack: StandIn;
  kubeconfig: string;
  /** Without one, the bot starts its private server. */
  redis?: { url: string; caFile?: string };
  /** Written to the file that PODMEDIC_CONFIG names. */
  config?: object;
  /** Changes to the environment; `undefined` unsets a variable. */
  env?: NodeJS.ProcessEnv;
  /** HTTP mode in place of Socket Mode. */
  http?: boolean;
  /** `false` doesn't wait for /readyz. */
  wait?: boolean;
  /** Another Node, and another copy of podmedic. */
  command?: [string, string];
}

/** Runs the built `podmedic run`. It inherits nothing but PATH, so it can't reach the user's own cluster or Slack. */
export async function startBot({ slack, kubeconfig, redis, config, env, http, wait = true, command }: BotOptions) {
  const home = newFolder('bot');
  const configFile = join(home, 'podmedic.yaml');
  if (config) await writeFile(configFile, stringify(config));
  const port = await freePort();
  const url = `http://127.0.0.1:${port}`;
  if (http) slack.deliverTo(`${url}/slack/events`);

  const [node, podmedic] = command ?? [process.execPath, CLI];
  const bot = startDaemon(node, [podmedic, 'run'], {
    cwd: home,
    env: {
      PATH: process.env.PATH + delimiter + dirname(await program('redis-server')),
      HOME: home,
      PORT: String(port),
      KUBECONFIG: kubeconfig,
      REDIS_URL: redis?.url,
      NODE_EXTRA_CA_CERTS: redis?.caFile,
      SLACK_API_URL: slack.apiUrl,
      SLACK_BOT_TOKEN: slack.botToken,
      SLACK_CHANNEL: ALERTS,
      ...(http ? { SLACK_SIGNING_SECRET: slack.signingSecret } : { SLACK_APP_TOKEN: slack.appToken }),
      PODMEDIC_APPROVERS: `${APPROVER},${SECOND_APPROVER}`,
      PODMEDIC_CONFIG: config && configFile,
      ...env,
    },
  });
  async function stop(signal?: NodeJS.Signals) {
    const exit = await bot.stop(signal);
    await rm(home, { recursive: true, force: true });
    return exit;
  }

  if (wait) {
    await bot
      .until(async () => (await fetch(`${url}/readyz`)).ok)
      .catch(async (error) => {
        await stop();
        throw error;
      });
  }
  return { url, pid: bot.pid, output: bot.output, exited: bot.exited, stop };
}
