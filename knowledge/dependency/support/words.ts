import type { Call } from './call.ts';
import type { Trace } from './trace.ts';

const HOW: Record<string, string> = {
  refused: 'the connection is refused',
  timeout: 'the call times out',
  'no-route': 'there is no route to it',
  reset: 'the connection is cut',
  gateway: 'the answer is that it is unavailable',
  'not-ready': 'it answers that it is not ready',
};

export const NO_ANSWER = 'Its resolver does not answer.';
export const SOCKET_FILE = 'The server that should listen on that socket has not started, or has it at another path.';

export function withPort(host: string, port: number | string | undefined): string {
  if (!port) return host;
  return host.includes(':') ? `[${host}]:${port}` : `${host}:${port}`;
}

/** "db:5432 (from DATABASE_URL)". */
export function describeTarget({ host, port, setting, call }: Trace): string {
  const target = withPort(setting?.host ?? host, call.isLookUp ? undefined : port);
  return setting ? `${target} (from ${setting.where})` : target;
}

/** Follows "The container app". */
export function describeFailure({ failure, isLookUp }: Pick<Call, 'failure' | 'isLookUp'>, target: string | undefined) {
  if (isLookUp) return `cannot resolve ${target ?? 'a host name'}.`;
  if (failure === 'local-socket')
    return 'looks for its database on a local socket, as a driver does when it has no host.';
  if (failure.startsWith('waiting')) return `keeps waiting for ${target ?? 'something that it depends on'}.`;
  const how = HOW[failure];
  return `cannot reach ${target ?? 'something that it calls'}${how ? `: ${how}` : ''}.`;
}
