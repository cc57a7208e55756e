import type { ErrorValues, Surroundings, Wording } from '../error.ts';
import { anyCase, anyOf, END_Q, partInAnyCase, Q, re } from './compose.ts';

const kind = 'env-missing';

/** DATABASE_URL: a name that can only be a variable's. */
const SNAKE = /(?<![\w-])[A-Z][A-Z0-9]{0,40}(?:_{1,2}[A-Z0-9]{1,40}){1,10}(?![\w-])/;
const NOT_A_NAME =
  /(?!(?:ERROR|FATAL|WARN|WARNING|INFO|DEBUG|CRITICAL|PANIC|ENV|UTC|ERR|ENVIRONMENT(?= VAR)|VAR(?:IABLE)?S?)\b)/;
const CAPITALS = re`(?<![\w-])${NOT_A_NAME}[A-Z][A-Z0-9_]{2,80}(?![\w-])`;
const VARIABLE = /\benv(?:ironment(?:al)?)?[ ._-]?var(?:iable)?(?:s|\(s\))?(?!\w)/;
const UNSET = anyOf(
  /(?:(?:is|are|was|were|has|have) )?(?:required,? but (?:is |was )?)?(?:not|n't|never) (?:been )?(?:set|defined|provided|specified|configured|present|supplied)\b/,
  /(?:(?:is|are|was|were) )?(?:missing|required|unset|undefined|empty|blank|mandatory)\b/,
  /(?:must|needs? to|has to|have to|should) be (?:set|defined|provided|specified|configured|present|non-?empty)\b/,
  /(?:must|can|may|should) ?not be (?:empty|blank|null|unset)|is ?n't (?:set|defined)|has no value/,
);
const ASKS =
  /(?:[Mm]ust|[Nn]eeds? to|[Hh]ave to|[Pp]lease|[Ff]orgot to) (?:set|specify|provide|define|supply|export)\b/;
/** Guidance and conditions, which are no failure. */
const HYPOTHETICAL =
  /\b(?:[Ii]f|[Ww]hen|[Uu]nless) (?:the )?(?:env\w{0,8} var\w{0,6} )?\W?[A-Z_]{3,80}\W? (?:env\w{0,8} var\w{0,6} )?is\b/;

function variableNear({ before, match, after }: Surroundings): ErrorValues {
  const quoted = /["'`]([A-Za-z_][\w.]{1,80})["'`]/.exec(match + after.slice(0, 60))?.[1];
  const earlier = [...before.slice(-100).matchAll(new RegExp(SNAKE, 'g'))].at(-1)?.[0];
  const inside = CAPITALS.exec(match)?.[0];
  return {
    variable:
      inside ?? SNAKE.exec(after.slice(0, 120))?.[0] ?? quoted ?? earlier ?? CAPITALS.exec(after.slice(0, 30))?.[0],
  };
}

/** How languages and settings libraries fail on a variable that is not there. */
const RUNTIMES: Wording[] = [
  { kind, pattern: re`KeyError: '(?<variable>${SNAKE})'|key not found: "(?<variable2>${CAPITALS})"` },
  { kind, pattern: re`(?:environ\[.{0,600}?|raise KeyError\(key\) from None )KeyError: '(?<variable>\w{1,80})'` },
  {
    kind,
    pattern:
      /(?<![\w$])\$?(?<variable>[A-Za-z_]\w{0,80}): (?:unbound variable|(?:parameter|\[masked\]) (?:null or )?not set|\[masked\] variable)/,
  },
  {
    kind,
    pattern:
      /required key (?<variable>\S{1,80}) missing value|could not fetch environment variable "(?<variable2>\w{1,80})"/,
  },
  {
    kind,
    pattern: /\bvalue: NotPresent\b|: NotPresent\b|EnvVar\(NotPresent|environment variable not found/i,
    read: variableNear,
  },
  {
    kind,
    pattern:
      /Could not resolve placeholder '?(?:\$\{)?(?<variable>[\w.-]{1,120})|Could not expand value (?<variable2>[\w.-]{1,120})|Could not resolve substitution to a value: \$\{(?<variable3>[\w.-]{1,120})/,
  },
  {
    kind,
    pattern: re`(?:claims to not accept jdbcUrl,|For input string:|UnknownHostException:) "?[\w:/]{0,40}\$\{(?<variable>${SNAKE})\}`,
  },
  {
    kind,
    pattern:
      /(?:Set|by setting) the (?<variable>\w{1,80}) environment variable|(?<!\w)(?<variable2>\w{1,80}) not found\. Declare it as envvar/,
  },
  {
    kind,
    pattern:
      /validation errors? for \w{0,60}(?:Settings?|Config|Env)\w{0,30} (?<variable>[\w.]{1,80}):? (?:\S{1,12} )?[Ff]ield required/,
  },
  { kind, pattern: re`(?<variable>${SNAKE})"?:? (?:\[ ?['"])?(?:Field required|Required\b)` },
  {
    kind,
    pattern: re`"path": \[ ?"(?<variable>${SNAKE})" ?\], ?"message": ?"(?:Required|Invalid input: expected \w{1,10}, received undefined)`,
  },
  { kind, pattern: /Undefined (?:array key|index):? "?(?<variable>[A-Z]{1,40}_[A-Z0-9_]{1,60})/, confidence: 'likely' },
];

/** Settings that frameworks and images insist on, which reach a container as variables or arguments. */
const SETTINGS: Wording[] = [
  { pattern: /superuser password is not specified/, read: () => ({ variable: 'POSTGRES_PASSWORD' }) },
  { pattern: /Database is uninitialized and password option is not specified/, read: variableNear },
  { pattern: /End-User License Agreement \(EULA\) must be accepted/, read: () => ({ variable: 'ACCEPT_EULA' }) },
  { pattern: /Missing [`']?secret_key_base/, read: () => ({ variable: 'SECRET_KEY_BASE' }) },
  { pattern: /Missing encryption key to decrypt file/, read: () => ({ variable: 'RAILS_MASTER_KEY' }) },
  { pattern: /No application encryption key has been specified/, read: () => ({ variable: 'APP_KEY' }) },
  {
    pattern:
      /You must specify a region|Region is missing|Missing ?Region|Missing region in config|Unable to load region from/,
    read: () => ({ variable: 'AWS_REGION' }),
  },
  { pattern: /The (?<variable>\w{1,80}) setting must not be empty/ },
  {
    pattern:
      /required flag\(s\) "(?<setting>[\w-]{1,80})"|[Rr]equired flags? "?(?<setting2>-{0,2}[\w-]{1,80})"? (?:not set|not provided|was not)/,
  },
  {
    pattern:
      /the following (?:required )?arguments (?:are required|were not provided): (?<setting>[\w/-]{1,80})|Missing (?:required )?option:? '(?<setting2>[\w=<>-]{1,80})/,
  },
  {
    pattern:
      /The config property (?<setting>[\w."-]{1,120}) is (?:required but|defined as the empty)|No configuration setting found for key '(?<setting2>[\w.-]{1,120})/,
  },
  {
    pattern:
      /Missing required (?:configuration|config|setting|property)(?: \w{1,10})?:? ["'`]?(?<setting>[\w.-]{1,120})/i,
  },
  {
    pattern:
      /Configuration key "(?<setting>[\w.:-]{1,120})" does not exist|Configuration property "(?<setting2>[\w.-]{1,120})" is not defined/,
  },
  { pattern: /Failed to configure a DataSource: '(?<setting>url)' attribute is not specified/ },
  {
    pattern:
      /Value cannot be null\.? \(Parameter '(?<setting>\w{0,40}(?:[Cc]onnectionString|uriString))'|The (?<setting2>ConnectionString) property has not been initialized|Connection string '(?<setting3>\w{1,80})' (?:was )?not found/,
  },
  {
    pattern:
      /The `(?<setting>uri)` parameter to `openUri\(\)` must be a string, got "undefined"|JwtStrategy requires a secret|secretOrPrivateKey must have a value|Strategy requires a (?<setting2>clientID) option/,
  },
].map((wording) => ({ kind, reason: 'setting', ...wording }));

/** The same said in a program's own words. */
const SENTENCES: Wording[] = [
  anyCase(
    re`${VARIABLE}:? ${Q}\$?\{?[\w.]{2,80}\}?${END_Q}(?:(?:,| and| or) ${Q}\w{2,80}${END_Q}){0,4},? (?:${UNSET}|(?:is |was )?not found|does not exist)`,
  ),
  anyCase(re`${VARIABLE} (?:${UNSET}|(?:is |was )?not found)`),
  anyCase(
    re`\b(?:missing|undefined|unset|empty|no value (?:\w{1,10} )?for|(?:not|n't|unable to|failed to) (?:find|get|read|resolve)) (?:[\w-]{1,80}["'\x60]? ){0,3}(?:${VARIABLE}|env\b)`,
  ),
  re`${ASKS} (?:\S{1,80} ){0,4}(?:${SNAKE}|${partInAnyCase(VARIABLE)})`,
  // In `SSL_MODE: REQUIRED` the word is the value.
  re`${SNAKE}${END_Q}:? (?:\(?(?:env|ENV|environment|variable|var|setting|value|config|parameter|key)\)? ){0,2}(?!REQUIRED|MANDATORY)${partInAnyCase(UNSET)}`,
  re`${SNAKE}${END_Q} (?:is )?not found in (?:the )?env`,
  re`(?:[Mm]issing|[Nn]o value for) (?:(?:required|mandatory|the|value|for|variable|config|configuration|setting|key):? ){0,3}${Q}\$?${SNAKE}`,
  re`\b[Nn]o ${SNAKE} (?:was |is )?(?:set|provided|specified|defined|given)`,
].map((pattern) => ({ kind, pattern, read: namedFirst, unless: anyOf(HYPOTHETICAL, /InnoDB/) }));

/** In "DB_URL environment variable is not set" the name stands just before the match. */
function namedFirst(around: Surroundings): ErrorValues {
  const leading = re`(${CAPITALS})${END_Q} $`.exec(around.before.slice(-90))?.[1];
  return leading && /^env/i.test(around.match) && !CAPITALS.test(around.match)
    ? { variable: leading }
    : variableNear(around);
}

const VAGUE: Wording[] = [
  // A shell's `${NAME:?message}`, and nginx given a template that nothing filled in.
  {
    kind,
    pattern: re`sh: (?:line )?\d{1,5}: (?<variable>${CAPITALS}): (?!(?:command )?not found|readonly)|\[emerg\] (?:\S{1,16} )?unknown "(?<variable2>\w{1,80})" variable`,
    confidence: 'likely',
    vague: true,
  },
  {
    kind,
    reason: 'setting',
    pattern:
      /(?<![\w.-])["'`]?(?<setting>[\w.-]{2,80})["'`]? (?:option|flag|setting|(?:config(?:uration)? )?(?:parameter|property)) (?:is (?:required|not set|missing|mandatory)|must be (?:set|specified|provided))|\bmissing (?:required )?(?:setting|option|flag|config(?:uration)?(?: (?:key|value|option))?):? ["'`]?(?<setting2>[\w.-]{2,80})/i,
    unless: /missing config\w{0,7} file/i,
    confidence: 'likely',
    vague: true,
  },
  {
    kind,
    pattern: /references unset environment variable|Missing environment variable in config/,
    read: variableNear,
    confidence: 'likely',
  },
  {
    kind,
    reason: 'setting',
    pattern:
      /(?<![\w.-])["'`]?(?<setting>--[a-z][\w.-]{1,60}|[a-z][\w.-]{0,40}[_.-](?:key|secret|token|url|uri|password|id|host|name|endpoint|address))["'`]? (?:(?:flag|option|setting) )?(?:is (?:required|not set|missing|empty)|must be (?:set|specified|provided)|(?:must |can)not be empty)/i,
    confidence: 'likely',
    vague: true,
  },
  {
    kind,
    reason: 'setting',
    pattern:
      /\b(?:no|missing|empty) (?<setting>(?:\w{1,20} )?(?:api[ _-]?key|token|secret|connection string|licen[cs]e key|password|dsn|url)) (?:was |is )?(?:provided|configured|specified|set|given)\b/i,
    unless: /fe_sendauth|basic auth|\b401\b/,
    confidence: 'likely',
    vague: true,
  },
];

export const VARIABLES: Wording[] = [...RUNTIMES, ...SETTINGS, ...SENTENCES, ...VAGUE];
