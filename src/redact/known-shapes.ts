import { isStandIn } from './mask.ts';
import { type Span, spanOf } from './spans.ts';

/** Credentials that their issuers made recognisable. */
const TOKEN_SHAPES = [
  /eyJ[\w-]{8,}\.[\w-]{8,}(?:\.[\w-]*){0,3}/, // JWT
  /(?:LS0tLS1CRUdJTi|eyJhdXRocyI6|ZXlKaGJHY2lP)[\w+/=]+/, // a PEM file, Docker config or JWT in base64
  /(?:AKIA|ASIA)[A-Z0-9]{16}\b/,
  /(?:AIza|GOCSPX-|ya29\.)[\w-]{20,}/,
  /(?:gh[pousr]_|github_pat_)\w{20,}/,
  /gl(?:pat|dt|rt|ptt|cbt)-[\w.-]{16,}/,
  /(?:xox[abeoprs]|xapp)-[A-Za-z0-9]{1,20}-[\w-]{6,}/,
  /(?:[sr]k_(?:live|test)|whsec)_\w{10,}/,
  /sk-(?:(?:ant|proj|svcacct)-[\w-]{20,}|[A-Za-z0-9]{32,})/,
  /(?:npm|hf|do[opr]_v1|shp(?:at|ss|ca)|glsa|glc)_[A-Za-z0-9_=]{30,}/,
  /(?:dckr_pat_|pypi-AgE|hv[sbr]\.|tskey-|sha256~|AGE-SECRET-KEY-1)[\w-]{20,}/,
  /SG\.[\w-]{16,64}\.[\w-]{16,}/,
  /[\w~.]{3}\dQ~[\w~.-]{31,34}/, // Microsoft Entra client secret
];
const TOKEN = new RegExp(String.raw`(?<![\w-])(?:${TOKEN_SHAPES.map(({ source }) => source).join('|')})`, 'g');

/** In each pattern, the first group stays and what follows it is the secret. The sign saves most texts the search. */
const AFTER_A_PREFIX: [sign: RegExp, ...patterns: RegExp[]][] = [
  [
    /-----BEGIN /,
    // A key that was cut off has no end line.
    /(-----BEGIN [A-Z ]{0,30}PRIVATE KEY(?: BLOCK)?-----)(?:(?:[^-]|-(?!----)){1,12000}(?=-----END)|(?:(?:\s|\\n){1,80}[\w+/=]{20,}){1,400})/g,
  ],
  [
    /@/,
    // Up to the last @, as people leave @ and / unescaped. A port before a path, or an image's digest, is no password.
    /(:\/\/[^\s:/@"']{0,200}:)(?!\d{1,5}[/?,"']|\/\/)(?:(?!:\/\/)[^\s"]){1,256}(?=@(?!sha\d)[\w[$%(/-])/g,
    // What looks like a port and a path is a password after all where the scheme has no such paths, or a host follows.
    /(\b(?:postgres(?:ql)?|mysql|mariadb|mongodb|rediss?|amqps?|mssql|sqlserver|nats|smtps?|ldaps?|s?ftp|clickhouse)(?:\+\w{1,20})?:\/\/[\w.%-]{0,200}:)\d{1,5}[/?,](?:(?!:\/\/)[^\s"=]){0,256}(?=@[\w[$])/g,
    /(https?:\/\/[\w%-]{1,200}:)\d{1,5}[/?][^\s"/=@]{1,256}(?=@[a-z0-9-]{1,63}(?:(?:\.[a-z0-9-]{1,63}){0,8}:\d{2,5}\b|(?:\.[a-z][a-z0-9-]{0,62}){1,8}(?:[/\s"']|$)))/g,
    /(:\/\/)[\w-]{20,200}(?=@(?!sha\d))/g,
    /((?<![\w.-])[\w.-]{1,64}:)[^\s:/"']{1,128}(?=@(?:tcp\(|unix\(|(?!sha\d)[\w.-]{1,253}(?::\d{2,5}\b|\/\w)))/g,
    /((?:jdbc:oracle:\w{1,8}:|\b(?:sqlplus|expdp|impdp) (?:-\w ){0,3})\w{1,64}\/)[^\s@]{1,128}(?=@)/g,
  ],
  [
    /hooks|telegram|[?&](?:key|code)=/,
    /(hooks\.slack\.com\/(?:services|workflows|triggers)\/|discord(?:app)?\.com\/api\/webhooks\/|api\.telegram\.org\/bot)[\w/:-]{10,}/g,
    /([?&](?:key|code)=)[\w%.~=-]{16,}/g,
  ],
  [
    /bearer |basic |identified |set password /i,
    /(\bbearer )(?=[\w.~+/=-]{0,40}\d)[\w.~+/=-]{12,}/gi,
    /(\bBasic )(?=[A-Za-z+/]{0,40}[\d=])(?=.{0,40}[a-z][A-Z])[A-Za-z\d+/]{12,}={0,2}/g,
    /(\bidentified (?:with \w{1,40} )?by (?:password )?(["']))(?:(?!\2).){1,200}/gi,
    /(\bset password for \S{1,200} = ')[^']{1,200}/gi,
    /(\bIDENTIFIED BY )(?!PASSWORD )[^\s"'\\;]{1,200}/g,
  ],
  [
    /after host|[Pp]ort (?:could|number)|nonnumeric/,
    // A parser that stumbles over a URL's password takes it for the port, and quotes it.
    /(invalid port ":|Port could not be cast to integer value as '|nonnumeric port: '|URL invalid port number: )(?![$%{<]|tcp:|\d{1,6}["'\s])[^\s"']{1,200}/g,
  ],
  [
    /--(?:pass|token)|chpasswd/,
    // A value glued to its flag. Without a digit it could be the rest of a longer flag's name.
    /(--(?:password|passwd|token))(?=[a-zA-Z]{0,60}\d)[^\s"'=]{6,200}(?![^\s"'])/g,
    /(\b(?:echo|printf) (?:-n )?["']?)[^\s"'|]{1,200}(?=["']? ?\|[^|\n]{0,200}(?:--password-stdin|chpasswd))/g,
  ],
  [
    /^[ \t]{0,40}[A-Za-z0-9+/]{64}/m,
    // One line of a key, as a log holds each line on its own.
    /^([ \t]{0,40})(?=[^\n]{0,63}[A-Z])(?=[^\n]{0,63}[g-z])(?=[^\n]{0,63}\d)[A-Za-z0-9+/]{64}(?:[A-Za-z0-9+/]{6})?$/gm,
  ],
];

/** Finds secrets that give themselves away by their form, or by their place in a URL or a statement. */
export function findKnownShapes(text: string): Span[] {
  const prefixed = AFTER_A_PREFIX.filter(([sign]) => sign.test(text))
    .flatMap(([, ...patterns]) => patterns.flatMap((pattern) => [...text.matchAll(pattern)]))
    .map((match) => ({ start: match.index + (match[1]?.length ?? 0), end: spanOf(match).end }))
    .filter(({ start, end }) => !isStandIn(text.slice(start, end)));
  return [...prefixed, ...[...text.matchAll(TOKEN)].map((match) => spanOf(match))];
}
