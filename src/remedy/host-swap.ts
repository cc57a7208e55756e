/** One host in place of another, inside a value that is never stored, as it may be a URL with a password. */
export interface HostSwap {
  from: string;
  to: string;
}

const HOST_NAME = /^[a-z0-9](?:[a-z0-9._-]{0,251}[a-z0-9.])?$/i;
const BEFORE_HOST =
  /(?:^|:\/\/|@|tcp[(:]|, ?|(?:host|hostname|server|source|addr|address|endpoint)s?="?|\s-h |--host )$/i;
const AFTER_HOST = /^(?:$|:\d|:\$|[/?#,;)"'\s])/;
/** Up to the next URL: what an `@` follows is a user or a password. */
const IN_LOGIN = /^(?:(?!:\/\/)\S)*@/;
const LONGEST_VALUE = 10_000;

/** The offsets at which this text occurs, each with whether it is a whole host there. */
function occurrences(value: string, host: string): { at: number; isHost: boolean }[] {
  const found = [];
  for (let at = value.indexOf(host); at >= 0; at = value.indexOf(host, at + host.length)) {
    const [before, after] = [value.slice(Math.max(0, at - 20), at), value.slice(at + host.length)];
    found.push({
      at,
      isHost: BEFORE_HOST.test(at > 20 ? `…${before}` : before) && AFTER_HOST.test(after) && !IN_LOGIN.test(after),
    });
  }
  return found;
}

const hostsIn = (value: string, host: string) => occurrences(value, host).filter(({ isHost }) => isHost);

/** Undefined unless the value names `from` and not `to`, so that swapping back restores it exactly. */
export function swapHost(value: unknown, { from, to }: HostSwap): string | undefined {
  if (typeof value !== 'string' || value.length > LONGEST_VALUE || value.includes('\n')) return undefined;
  if (!HOST_NAME.test(from) || !HOST_NAME.test(to) || hostsIn(value, to).length) return undefined;
  const places = hostsIn(value, from);
  const swapped = places.reduceRight((text, { at }) => text.slice(0, at) + to + text.slice(at + from.length), value);
  return places.length && hostsIn(swapped, to).length === places.length ? swapped : undefined;
}

export const swappedBack = ({ from, to }: HostSwap): HostSwap => ({ from: to, to: from });

/** The same swap for sed, on a line in which the value follows `prefix`. It holds nothing of the value but the hosts. */
export function sedScriptFor(value: string, { from, to }: HostSwap, prefix = '', address = ''): string {
  const skipped = prefix.split(from).length - 1;
  return occurrences(value, from)
    .flatMap(({ isHost }, nth) =>
      isHost ? [`${address}s/${from.replaceAll('.', '[.]')}/${to}/${skipped + nth + 1}`] : [],
    )
    .reverse()
    .join(';');
}
