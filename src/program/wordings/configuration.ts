import type { ErrorValues, Surroundings, Wording } from '../error.ts';
import { pathNear } from '../values.ts';
import { anyCase, anyOf, re } from './compose.ts';

const kind = 'config-invalid';

const CONFIG_FILE =
  /(?<![\w./-])(?<path>[\w./-]{0,200}\.(?:ya?ml|conf|cfg|cnf|ini|toml|json|properties|xml|hcl|config|alloy|river)|[\w./-]{0,200}(?:Corefile|Caddyfile))(?![\w/])(?::(?<line>\d{1,6}))?/;

/** The file, its line and the word at fault, as far as the message names them. */
function placeOf({ before, match, after }: Surroundings): ErrorValues {
  const whole = before + match + after;
  const file = CONFIG_FILE.exec(whole)?.groups;
  const word =
    /^(?:[:=]? ?(?:\w{1,12} )?["'`[]([^"'`\]]{1,80})["'`\]]|: ([a-z][\w:-]{0,200}[_.:-][\w.-]{1,80}|[a-z]{2,80}(?=$|["'])))/.exec(
      after,
    );
  return {
    path: file?.path,
    line: file?.line ?? /\bline:? (\d{1,6})/.exec(match + after)?.[1],
    setting: word?.[1] ?? word?.[2],
  };
}

const FLAG = /["'`]?(?<setting>-{1,2}[\w.][\w.:+-]{0,80})/;
const FLAGS: Wording[] = [
  re`flag provided but not defined: ${FLAG}`,
  anyCase(
    re`\b(?:unknown|unrecogni[sz]ed|invalid|illegal|unexpected|unsupported|bad|no such) (?:(?:long|short|shorthand|command[ -]line) )?(?:flag|option|argument|switch)s?:? (?:'\w' in )?${FLAG}`,
  ),
  re`invalid (?:boolean )?(?:value|argument) "(?<value>[^"]{0,200})" for (?:flag )?${FLAG}`,
  re`(?:flag needs an argument:|error: argument|Invalid value for|Found argument) ${FLAG}`,
  /(?:Unrecognized VM option|unknown command) ["'](?<setting>[^"']{1,80})["'](?<!'.{1,80}')|Unrecognized VM option '(?<setting2>[^']{1,80})|unknown variable '(?<setting3>[\w.-]{1,80})=/,
  /Invalid (?:maximum|initial) heap size: (?<setting>\S{1,40})|Initial heap size set to a larger value|Improperly specified VM option|(?<!\S)(?<setting2>--[\w=-]{1,80}) is not allowed in NODE_OPTIONS/,
  /\b(?:unrecognized|invalid|illegal) option(?: --|:) '?(?<setting>[\w-]{1,80})/,
  // A stray quotation mark or an unexpanded variable among the JVM's options is taken for the class to run.
  /Could not find or load main class (?<setting>["'$–-]\S{0,80})|Could not reserve enough space for \w{0,20} ?object heap/,
].map((pattern) => ({ kind, reason: 'flag', pattern }));

const SERVERS: Wording[] = [
  // PostgreSQL, Redis, HAProxy, Apache, CoreDNS, Elasticsearch, Kafka, RabbitMQ.
  /invalid value for parameter "(?<setting>[\w.]{1,80})": "?(?<value>[^"\s]{0,80})|unrecognized configuration parameter "(?<setting2>[\w.]{1,80})"|is outside the valid range for parameter "(?<setting3>[\w.]{1,80})"/,
  /FATAL CONFIG FILE ERROR(?:.{0,100}?at line (?<line>\d{1,6}) (?:>>> )?'(?<setting>[\w-]{1,80}))?|Bad directive or wrong number of arguments/,
  /parsing \[(?<path>[^\]:]{1,200}):(?<line>\d{1,6})\] ?: (?:unknown keyword '(?<setting>[^']{1,80}))?/,
  /Syntax error on line (?<line>\d{1,6}) of (?<path>[^\s:]{1,200}): Invalid command '(?<setting>[^']{1,80})/,
  /Error during parsing:(?: [Uu]nknown (?:directive|property)| unrecognized \w{1,20}:?)?/,
  /unknown setting \[(?<setting>[\w.-]{1,120})\]|[Ff]ailed to parse (?:value \[(?<value>[^\]]{0,80})\] for )?setting \[(?<setting2>[\w.-]{1,120})\]/,
  /Invalid value (?<value>\S{0,200}) for configuration (?<setting>[\w.-]{1,120})/,
  /failed_to_(?:parse|prepare)_configuration|Conf file attempted to set unknown variable|You've tried to set (?<setting>[\w.]{1,80}), but there is no setting/,
  /\bfield (?<setting>[\w.-]{1,80}) not found in type|field not found, node: (?<setting2>\w{1,80})|\[config\] error in|unknown configuration property '(?<setting3>[\w.]{1,80})|Found option without preceding group|error initializing configuration|Unable to parse JSON as proto/,
  // Frameworks that bind settings to types.
  /Failed to bind properties under '(?<setting>[\w.[\]-]{1,120})'|Binding to target .{0,300}?failed:? Property: (?<setting2>[\w.-]{1,120})/,
  /Failed to convert configuration value (?:'[^']{0,80}' )?at '(?<setting>[\w:]{1,120})'|OptionsValidationException|Format of the initialization string does not conform|Keyword not supported: '(?<setting2>[^']{1,80})/,
  /assigning (?<variable>\w{1,80}) to \w{1,80}: converting '(?<value>[^']{0,200})'|parse error on field "(?<setting>\w{1,80})"/,
  /validation errors? for \w{0,60}(?:Settings?|Config)\w{0,30} (?<setting>[\w.]{1,80})|error parsing value for field "(?<setting2>\w{1,80})"/,
  /Could not parse (?:SQLAlchemy|rfc1738) URL|Can't load plugin: sqlalchemy\.dialects|claims to not accept jdbcUrl|URL must start with 'jdbc'|Invalid scheme, expected connection string|invalid (?:dsn|DSN)\b|ERR_SOCKET_BAD_PORT/,
].map((pattern) => ({ kind, pattern, read: placeOf }));

const OTHERS: Wording[] = [
  // Kubernetes sets NAME_PORT to an address for every Service, which programs take for their own setting.
  {
    kind,
    reason: 'service-link',
    pattern: /(?<value>tcp:\/\/\d{1,3}(?:\.\d{1,3}){3}:\d{1,5})/,
    with: /invalid literal|NumberFormat|For input string|strconv\.|invalid port|not a (?:valid )?(?:port|number|integer)|[Ff]ailed to (?:bind prop|convert|parse)|[Ii]nvalid value|too many colons/,
  },
  {
    kind,
    pattern: /\[emerg\] (?:\d{1,7}#\d{1,7}: )?(?<problem>.{1,200}?) in (?<path>\/[^\s:]{1,200}):(?<line>\d{1,6})/,
    unless: /host not found|" variable|failed \(\d|BIO_new_file/,
    read: ({ match }) => ({ setting: /"([^"]{1,80})"/.exec(match)?.[1] }),
  },
];

const CONFIG = /(?:config(?:uration)?s?|settings)(?![\w/.-])(?! ?maps?\b)/;
const PARSERS = anyOf(
  /yaml: (?:line \d{1,6}: |unmarshal errors:|mapping values|did not find|found |control char|invalid)|toml: (?:line|error)|Near line \d{1,6} \(last key|TomlDecodeError|TOML parse error/,
  /yaml\.(?:scanner|parser|constructor)\.\w{1,30}Error|YAMLException|YAMLParseError|Psych::SyntaxError|snakeyaml\.\w{1,20}\.\w{1,30}Exception|while (?:scanning|parsing) a (?:simple key|block mapping)/,
  /configparser\.\w{1,40}Error|(?<!Container)Config(?:uration)?(?:Parse|Validation)?(?:Error|Exception)\b|ImproperlyConfigured|has invalid keys:|error\(s\) decoding/,
);

/** These also wrap a missing file or a failed call, so they count only where nothing says more. */
const GENERAL: Wording[] = [
  { kind, pattern: PARSERS, unless: /converting YAML to JSON/ },
  {
    kind,
    pattern: anyCase(
      anyOf(
        re`\b(?:invalid|bad|malformed|incorrect|illegal|unsupported|unknown|unrecogni[sz]ed|errors? (?:found )?in) (?:[\w-]{1,30} ){0,2}${CONFIG}`,
        re`\b${CONFIG} (?:\S{1,200} ){0,2}(?:is invalid|failed\b|is not valid|contains errors|has errors|validation (?:failed|error|of)|test failed|errors?\b|parse error)`,
        re`\b(?:error|failed|unable|cannot|can't|could ?n[o']t)(?: to| while| on| when)? (?:pars|validat|unmarshal|decod)\w{0,5} (?:[\w-]{1,30} ){0,2}${CONFIG}`,
      ),
    ),
    unless: /invalid configuration: no (?:configuration|server)|in-cluster|kubeconfig|\bcni\b/i,
  },
  {
    kind,
    pattern: anyCase(
      re`\b(?:error|failed|unable|cannot|can't|could ?n[o']t)(?: to| while| on| when)? (?:load|read|process|get|initiali[sz]|appl)\w{0,5} (?:[\w-]{1,30} ){0,2}${CONFIG}`,
    ),
    unless: /in-cluster|kubeconfig|\bcni\b|\bhttps?:/i,
    confidence: 'likely',
  },
  {
    kind,
    pattern:
      /\b(?:[Ii]nvalid|[Uu]nsupported|[Uu]nknown|[Uu]nrecogni[sz]ed|not a valid) (?:value for (?:\w{1,12} ){0,2}["'`]?(?<variable>[A-Z]{1,40}_\w{1,60})|log(?:ging|rus)?[ _-]?[Ll]evel|time ?zone|directive|(?<variable2>[A-Z]{1,40}_[A-Z0-9_]{1,60}))|(?<!\w)(?<variable3>[A-Z]{1,40}_[A-Z0-9_]{1,60})["'`]? (?:environment variable )?(?:must be (?:an?|one of|at least|between|either|exactly) |is (?:invalid|not valid|not a valid))/,
    confidence: 'likely',
  },
].map((wording) => ({ ...wording, read: placeOf, vague: true }) as Wording);

const MISSING_FILE: Wording = {
  kind: 'file-missing',
  pattern: anyCase(
    re`\b${CONFIG} file(?: \S{1,200})? (?:was |is )?(?:not found|does ?n[o']t exist|missing)|\b(?:no|missing|(?:not|n't|unable to) (?:find|locate)(?: \w{1,3})?) ${CONFIG} file`,
  ),
  read: (around) => {
    const place = placeOf(around);
    return { ...place, path: place.path ?? pathNear(around).path };
  },
};

export const CONFIGURATION: Wording[] = [...OTHERS, ...FLAGS, ...SERVERS, MISSING_FILE, ...GENERAL];
