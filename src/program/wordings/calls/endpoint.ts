import { isAddress } from '../../../network/addresses.ts';
import { PORT_OF_SCHEME } from '../../../network/hosts-in.ts';
import { sortByKeys } from '../../../text/words.ts';

/** Whom a program called. `host` is a name where the text has one, and `address` what that name resolved to. */
export interface Endpoint {
  host?: string;
  address?: string;
  port?: number;
}

interface Mention extends Endpoint {
  host: string;
  index: number;
  /** Place in `SHAPES`: the more particular the shape, the surer the reading. */
  shape: number;
}

const IP = String.raw`(?:\d{1,3}(?:\.\d{1,3}){3}|\[[\da-f:.]{2,45}\]|::1\b|(?:0:){7}1)`;
const NAME = String.raw`[a-z\d_](?:[\w.-]{0,251}[a-z\d])?`;
const PARTS = {
  HOST: `(?<host>${IP}|${NAME})`,
  ADDRESS: `(?<address>${IP})`,
  ANY_IP: IP,
  PORT: String.raw`(?<port>\d{2,5})(?!\d)`,
  QUOTE: `['"‘’\`]`,
};
const shape = (source: string) =>
  new RegExp(
    source.replace(/HOST|ADDRESS|ANY_IP|PORT|QUOTE/g, (part) => PARTS[part as keyof typeof PARTS]),
    'gi',
  );

const SHAPES = [
  // Names that did not resolve.
  `(?:: |['"=])lookup HOST(?= {5}|:)`,
  String.raw`\b(?:enotfound|eai_again|eai_fail|enodata|eservfail|query\w+ e[a-z]+) HOST`,
  String.raw`UnknownHostException: (?!failed|unable|no such|temporary|name |\w+ \w)HOST`,
  String.raw`\b(?:resolve|resolving|translate|resolution failed for|getaddrinfo for|can't find|look ?up) (?:the )?(?:host ?name|host address|host|address|name|proxy)?:? ?QUOTEHOST(?::PORT)?\.?QUOTE`,
  String.raw`\b(?:resolve host(?:name)?:?|resolution failed for(?: target)?|getaddrinfo for|can't find|unknown host:?) (?:dns:/{0,3})?(?!address\b|name\b)HOST(?::PORT)?`,
  `(?:bad address|host not found in (?:upstream|resolver)|server host|no such host:?) QUOTEHOST(?::PORT)?`,
  String.raw`(?:^|[\s'"])HOST(?::PORT)?(?: could not be resolved|: (?:Name or service not known|Name does not resolve|Temporary failure in name|forward host lookup))`,
  // Drivers that spell out host and port.
  String.raw`(?:server at|on host) "HOST"(?: \(ADDRESS\))?(?:(?:, port|.{0,60}? on port) PORT)?`,
  String.raw`\b(?:host(?:name)?|address)QUOTE? ?[=:] ?QUOTE?HOSTQUOTE?[,;) ]{1,3}\(?QUOTE?portQUOTE? ?[=:] ?QUOTE?PORT`,
  String.raw`\b(?:MySQL|MariaDB|to) server on 'HOST(?::PORT)?'`,
  String.raw`\b(?:to|host) \[?HOST\]?(?: \(ADDRESS\))?,? (?:on )?port:? PORT`,
  String.raw`\(\(?'HOST', PORT[,)]`,
  String.raw`(?<![\w/.-])HOST/(?:ADDRESS|<unresolved>):PORT`,
  String.raw`connecting to HOST(?::PORT)? \((?:[\w.-]+\)\|)?ADDRESS(?::\d+|\|)`,
  String.raw`\bhost=HOST (?:user|database|dbname)=`,
  String.raw`\(host='HOST'`,
  String.raw`(?:^|: )HOST \(ADDRESS:PORT\)`,
  String.raw`\[(?<host>ANY_IP)\] PORT \(`,
  // Any address with a port.
  String.raw`(?<![\w.])(?:::ffff:)?(?<host>ANY_IP):PORT`,
  String.raw`\b(?<scheme>[a-z][a-z\d+]{1,15})://(?:[^\s/@]{1,200}@)?HOST(?::PORT)?`,
  String.raw`(?:\b(?:to|at|tcp[46]?|on|with|from|for|host|server|broker|node|reach|e[a-z]{6,11}|refused|timed out|known|unavailable):? |[(\['"=]|Unspecified/)\[?HOST:PORT(?![:.]\d)`,
  String.raw`(?:^|\s)HOST:PORT(?:: | - |/\w+: )`,
  String.raw`\b(?:remote host \(|(?:connect(?:ing|ion)?|route) to (?:host )?)(?<host>ANY_IP)`,
  String.raw`\b(?:connect(?:ing|ion)? to|reach|waiting (?:for|on)) (?:host |server |service )?QUOTE?(?<host>[a-z][\w-]*(?:\.[\w-]*[a-z\d])+)`,
  String.raw`\b(?:(?:for|to|on) host|connect to \w{1,12} (?:server|at)|server at) QUOTE?(?!at\b|on\b)HOST(?:QUOTE?:QUOTE?PORT)?(?=QUOTE|\.\.\.|[:,]|\s*$)`,
].map(shape);

/** The caller's own end of a connection, its resolver, and the request that a proxy was serving. */
const NOT_THE_CALLEE =
  /[\d.]+:\d+->|\[[\da-f:]+\]:\d+->|\bon \S+:53\b|\b(?:udp|tcp) \S*?:53\b|, (?:client|server): [^,]*|, (?:host|referrer|request): "[^"]*"|\b(?:listening|running|serving|started) (?:on|at) (?!host )\S+/gi;
const SOURCE_FILE = /\.(?:go|py|rb|java|kt|scala|c?js|mjs|ts|php|rs|cs|cc|cpp|c|h|exs?|erl|lua|sh|conf|ya?ml|xml)$/;
const DOCUMENTATION =
  /(?:^|\.)(?:sqlalche\.me|curl\.(?:haxx\.)?se|aka\.ms|pris\.ly|go\.microsoft\.com|go\.dev)$|^docs?\./;
const NO_HOST =
  /^(?:\d+|line|pid|code|errno|status|node|port|error|null|none|undefined|the|exit|v?\d+\.\d+(?:\.\d+)?|.*T\d\d)$/i;

/** The endpoint that an error names. Of several, the one nearest to `near`, where the failure is told. */
export function endpointIn(error: string, near = 0): Endpoint {
  const text = error.replace(NOT_THE_CALLEE, (found) => ' '.repeat(found.length));
  const mentions = SHAPES.flatMap((pattern, at) =>
    [...text.matchAll(pattern)].flatMap((it) => mentionOf(it, at) ?? []),
  );
  const ranked = sortByKeys(mentions, ({ index, shape }) => [
    Math.floor(Math.abs(index - near) / 250),
    shape,
    Math.abs(index - near),
  ]);
  const [best] = ranked;
  if (!best) return {};
  const agrees = ({ port }: Mention) => !port || !best.port || port === best.port;
  const isName = !isAddress(best.host);
  const named = isName ? best : ranked.find((it) => !isAddress(it.host) && agrees(it));
  const addressed = isName ? ranked.find((it) => isAddress(it.host) && it.port && agrees(it)) : best;
  const samePlace = ranked.find(({ host, port }) => host === best.host && port);
  return {
    host: named?.host ?? best.host,
    address: best.address ?? addressed?.host,
    port: best.port ?? samePlace?.port ?? addressed?.port,
  };
}

function mentionOf({ groups = {}, index }: RegExpExecArray, at: number): Mention | undefined {
  const bare = (host: string | undefined) => host?.replace(/^\[(?:::ffff:)?|\]$/g, '');
  const host = bare(groups.host) ?? '';
  const port = Number(groups.port) || PORT_OF_SCHEME[groups.scheme?.toLowerCase() ?? ''];
  if (!isAddress(host) && (SOURCE_FILE.test(host) || DOCUMENTATION.test(host) || NO_HOST.test(host))) return undefined;
  if ((port ?? 0) > 65_535 || /^(file|jar|webpack|unix)$/.test(groups.scheme ?? '')) return undefined;
  return { host, address: bare(groups.address), port, index, shape: at };
}
