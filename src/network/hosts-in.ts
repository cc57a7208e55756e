import { isAddress } from './addresses.ts';

export interface HostAndPort {
  host: string;
  port?: number;
  scheme?: string;
}

const HOST = String.raw`(?<host>\[[\da-f:]{2,45}\]|[a-z\d](?:[\w.-]{0,251}[a-z\d])?)`;
const PORT = String.raw`(?<port>\d{2,5})\b`;
const URL = /\b(?<scheme>[a-z][a-z\d+]{1,15}):\/\/\/?(?:[^\s/]{0,300}@)?(?<hosts>[\w.,:[\]-]{1,600})/gi;
const IN_URL = new RegExp(`^${HOST}(?::${PORT})?`, 'i');
const OUTSIDE_URLS = [
  // Connection strings, Go's MySQL driver, and the flags of clients.
  String.raw`\b(?:host|hostname|server|data source)=(?:tcp:)?${HOST}(?:[,:]|[^\n]{0,200}?\bport=)${PORT}`,
  String.raw`\b(?:host|hostname|server|data source)=(?:tcp:)?${HOST}`,
  String.raw`@tcp\(${HOST}:${PORT}`,
  String.raw`\b(?:nc|ncat|netcat|telnet)(?: -[a-z]{1,5}(?: ?\d{1,3}\b)?){0,4} ["']?${HOST}["']? ["']?${PORT}`,
  String.raw`\b(?:pg_isready|psql|mysql\w{0,5}|mariadb\S{0,6}|redis-cli|valkey-cli|mongosh)\b[^;|&\n]{0,80}? (?:-h ?|--host[ =])["']?${HOST}(?:["']? (?:-p ?|--port[ =])["']?${PORT})?`,
  String.raw`\b(?:nslookup|getent hosts) ["']?${HOST}`,
  `/dev/tcp/${HOST}/${PORT}`,
  String.raw`\(\(["']${HOST}["'], ?${PORT}`,
  String.raw`(?<=^|[\s,="'])${HOST}:${PORT}(?![:.]\d)`,
].map((source) => new RegExp(source, 'gi'));
export const PORT_OF_SCHEME: Record<string, number> = { http: 80, ws: 80, https: 443, wss: 443 };
const LONGEST = 20_000;

/** The hosts that a setting, a command line or a config file names, each once. */
export function hostsIn(whole: string): HostAndPort[] {
  const text = whole.slice(0, LONGEST);
  const inUrls = [...text.matchAll(URL)].flatMap(({ groups: { scheme = '', hosts = '' } = {} }) =>
    /^(file|unix|sqlite3?|s3|gs|classpath)$/i.test(scheme)
      ? []
      : hosts.split(',').flatMap((it) => read(IN_URL.exec(it), scheme.toLowerCase())),
  );
  const rest = text.replace(URL, ' ');
  const all = [...inUrls, ...OUTSIDE_URLS.flatMap((shape) => [...rest.matchAll(shape)].flatMap((it) => read(it)))];
  const covers = (one: HostAndPort, other: HostAndPort) =>
    one.host === other.host && (other.port === undefined || one.port === other.port);
  return all.filter((it, at) => all.findIndex((other) => covers(other, it)) === at);
}

function read(found: RegExpMatchArray | null, scheme?: string): HostAndPort[] {
  const host = found?.groups?.host?.replace(/^\[|\]$/g, '');
  if (!host || (/^[\d.]+$/.test(host) && !isAddress(host))) return [];
  return [{ host, port: Number(found?.groups?.port) || PORT_OF_SCHEME[scheme ?? ''], scheme }];
}
