/** An address on which a program says that it listens. */
export interface Listener {
  host: string;
  port: number;
  isLoopback: boolean;
  /** Where it says so. */
  index: number;
}

const HOST = String.raw`\d{1,3}(?:\.\d{1,3}){3}|localhost|\[[\da-f:]{2,40}\]|::1?|\*|\+`;
const ANNOUNCED = new RegExp(
  String.raw`\b(?:listen(?:ing|s|er)?|serving|running (?:on|at)|started|starting|bound|binding|ready on|available (?:on|at)|Local:|Network:)(?<between>.{0,80}?)` +
    String.raw`(?:(?<![\w.])(?<host>${HOST})(?:"?,? port[ =]|:)|(?<=[ "=]):)(?<port>\d{2,5})\b(?![:.]\d)`,
  'gi',
);
/** An address that it calls, or a side door that is meant to be private. */
const NOT_ITS_SERVER = /connect|dial|fail|error|upstream|\bfrom\b|debug|pprof|jmx/i;
const MOST_LISTENERS = 200;

function isLoopback(host: string): boolean {
  return /^(?:127\.|localhost$|\[?::1\]?$)/i.test(host);
}

export function listenersIn(text: string): Listener[] {
  const listeners: Listener[] = [];
  for (const { index, groups: { between = '', host = '', port } = {} } of text.matchAll(ANNOUNCED)) {
    if (NOT_ITS_SERVER.test(text.slice(Math.max(0, index - 12), index) + between)) continue;
    if (listeners.push({ host, port: Number(port), isLoopback: isLoopback(host), index }) === MOST_LISTENERS) break;
  }
  return listeners;
}

/** Some servers announce each of their addresses, of which loopback is only one. */
export function loopbackOnly<T extends Listener>(listeners: T[]): T[] {
  const open = new Set(listeners.filter((each) => !each.isLoopback).map(({ port }) => port));
  return listeners.filter(({ port }) => !open.has(port));
}

const ANNOUNCED_PORT =
  /\b(?:listen(?:ing)?|serving|started|running)\b.{0,60}?(?:\bport(?:\(s\))?[ :=]{1,3}|(localhost|[\d.]{7,15}|\]| ):)(\d{2,5})\b/i;

/** Looser than `listenersIn`: "on port 80" will do. Servers print "localhost" whatever they bind, so that proves nothing. */
export function portsAnnouncedIn(log: readonly string[]) {
  return log.flatMap((line) => {
    const [, host, port] = ANNOUNCED_PORT.exec(line.slice(0, 500)) ?? [];
    return port ? [{ line, port: Number(port), isLoopback: host === '127.0.0.1' }] : [];
  });
}
