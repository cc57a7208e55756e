import { homedir } from 'node:os';
import { join } from 'node:path';
import { InputError } from '../text/errors.ts';

export interface SlackSettings {
  botToken: string;
  appToken?: string;
  signingSecret?: string;
  channel: string;
  apiUrl?: string;
}

export interface RedisSettings {
  /** Undefined: a private redis-server that keeps its data in `stateFolder`. */
  url?: string;
  stateFolder: string;
  /** With these, the URL's host is the name by which they know the primary. */
  sentinels?: { host: string; port: number }[];
  sentinelPassword?: string;
}

const LOG_LEVELS = ['debug', 'info', 'warn', 'error'];

type Environment = NodeJS.ProcessEnv;

/** A Secret made from a file often ends in a line break, and compose passes an unset variable as an empty one. */
function read(environment: Environment, name: string): string | undefined {
  return environment[name]?.trim() || undefined;
}

function readUrl(environment: Environment, name: string, protocols: string[]): string | undefined {
  const value = read(environment, name);
  if (value && !protocols.includes(URL.parse(value)?.protocol ?? '')) {
    throw new InputError(`${name} must be a URL that starts with ${protocols.map((it) => `${it}//`).join(' or ')}`);
  }
  try {
    decodeURIComponent(URL.parse(value ?? '')?.password ?? '');
  } catch {
    throw new InputError(`${name} has a % in its password, which must be written %25`);
  }
  return value;
}

export function slackChannel(environment: Environment): string | undefined {
  return read(environment, 'SLACK_CHANNEL')?.replace(/^#/, '');
}

export function slackSettings(environment: Environment, listens: boolean): SlackSettings {
  const botToken = read(environment, 'SLACK_BOT_TOKEN');
  const appToken = read(environment, 'SLACK_APP_TOKEN');
  const signingSecret = read(environment, 'SLACK_SIGNING_SECRET');
  const channel = slackChannel(environment);
  if (!botToken) throw new InputError('SLACK_BOT_TOKEN is not set: it is the bot token, which starts with xoxb-');
  if (botToken.startsWith('xapp-')) throw new InputError('SLACK_BOT_TOKEN holds an app-level token, not the bot token');
  if (appToken?.startsWith('xoxb-'))
    throw new InputError('SLACK_APP_TOKEN holds the bot token, not an app-level token');
  if (listens && !appToken && !signingSecret) {
    throw new InputError('neither SLACK_APP_TOKEN (Socket Mode) nor SLACK_SIGNING_SECRET (HTTP mode) is set');
  }
  if (!channel) throw new InputError('SLACK_CHANNEL is not set: it is the default channel, by id or name');
  const apiUrl = readUrl(environment, 'SLACK_API_URL', ['https:', 'http:'])?.replace(/\/?$/, '/');
  return { botToken, appToken, signingSecret, channel, apiUrl };
}

export function redisSettings(environment: Environment): RedisSettings {
  const stateHome = read(environment, 'XDG_STATE_HOME') ?? join(homedir(), '.local', 'state');
  const url = readUrl(environment, 'REDIS_URL', ['redis:', 'rediss:']);
  const path = URL.parse(url ?? '')?.pathname ?? '';
  // It is not quoted, as it may be the rest of a password with a bare slash.
  if (!/^(?:\/\d*\/?)?$/.test(path)) throw new InputError('REDIS_URL ends in a path that is no database number');
  const sentinels = read(environment, 'REDIS_SENTINELS')
    ?.split(/[,\s]+/)
    .filter(Boolean)
    .map(sentinelAt);
  if (sentinels && !url)
    throw new InputError('REDIS_SENTINELS needs REDIS_URL to name the primary, as in redis://mymaster');
  return {
    url,
    sentinels,
    sentinelPassword: read(environment, 'REDIS_SENTINEL_PASSWORD'),
    stateFolder: read(environment, 'PODMEDIC_STATE_DIR') ?? join(stateHome, 'podmedic'),
  };
}

function sentinelAt(entry: string): { host: string; port: number } {
  const [, bracketed, host = bracketed, port = 26379] =
    /^(?:\[([\da-f:]+)\]|([\w.-]+))(?::(\d{1,5}))?$/i.exec(entry) ?? [];
  if (!host) throw new InputError('REDIS_SENTINELS must be a list of HOST:PORT, with commas between');
  return { host, port: Number(port) };
}

export function listeningPort(environment: Environment): number | undefined {
  const port = read(environment, 'PORT');
  if (port && !(/^\d+$/.test(port) && Number(port) <= 65535))
    throw new InputError(`PORT is "${port}", which is no port number`);
  return port ? Number(port) : undefined;
}

export function alertmanagerToken(environment: Environment): string | undefined {
  return read(environment, 'PODMEDIC_ALERTMANAGER_TOKEN');
}

export function logLevel(environment: Environment): string {
  const level = read(environment, 'PODMEDIC_LOG_LEVEL') ?? 'info';
  if (!LOG_LEVELS.includes(level)) throw new InputError(`PODMEDIC_LOG_LEVEL must be one of ${LOG_LEVELS.join(', ')}`);
  return level;
}
