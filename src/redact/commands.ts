import { isProseWord, looksSecret } from './ordinary.ts';
import { findAfter, readAt, type Span } from './spans.ts';
import { between, spansOf, type Value } from './values.ts';

/** Where a program takes a secret that no name marks. Flags such as --password are pairs, whoever takes them. */
interface Usage {
  /** The secret is the next argument, or the rest of this one. */
  flags?: string[];
  /** The secret can only be the rest of the argument. */
  gluedFlags?: string[];
  /** The letters of flags that take no value, so that another flag can be bundled after them. */
  switches?: string;
  /** The program runs another, to which a second flag belongs. */
  wraps?: boolean;
  /** The value of the flag is a user, this character and the secret. */
  afterUser?: string;
  /** The secret is one of so many arguments that follow the word. */
  within?: number;
  /** So many arguments come before those. */
  after?: number;
}

const USAGES: [program: string, Usage][] = [
  [
    'mysql(?:dump|admin|import|check|sh|binlog|pump)?|mariadb(?:-[a-z]+)?',
    { gluedFlags: ['-p'], switches: 'ABCNfnqstv' },
  ],
  ['7za?|unrar', { gluedFlags: ['-p'] }],
  ['(?:redis|valkey|keydb)-(?:cli|benchmark)', { flags: ['-a'] }],
  ['sshpass', { flags: ['-p'], switches: 'v', wraps: true }],
  ['login|mongo(?:sh|dump|restore|export|import|stat)?|cqlsh|cypher-shell|rabbitmqadmin', { flags: ['-p'] }],
  ['sqlcmd|bcp|osql|mosquitto_[ps]ub|ipmitool', { flags: ['-P'] }],
  ['(?:un)?zip', { flags: ['-P'], switches: 'ejloqruv0123456789' }],
  ['ldap(?:search|add|modify|delete|whoami|passwd)', { flags: ['-w'], switches: 'LZcnvx' }],
  [
    'curl',
    { flags: ['-u', '-U', '--user', '--proxy-user'], switches: 'BGIJLNORSZafgijklnpqsv012346#', afterUser: ':' },
  ],
  ['etcdctl|https?(?= -)', { flags: ['-u', '-a', '--user'], afterUser: ':' }],
  ['smbclient|rpcclient', { flags: ['-U', '--user'], switches: 'Nekg', afterUser: '%' }],
  ['AUTH|auth(?=["\'],)|add_user|change_password|authenticate_user|vault login|unseal', { within: 2 }],
  // A call in a trace, with the secret among its strings.
  ['(?:mysqli?_connect|__construct)(?=\\(["\'])', { after: 2, within: 1 }],
  ['(?:\\w{0,20}Credentials|\\w{0,8}BasicAuth)(?=\\(["\'])', { after: 1, within: 1 }],
  ['openssl', { flags: ['-k'] }],
  ['htpasswd|SETUSER|setuser|alias(?=\\W{1,4}set)', { within: 5 }],
  // Whatever the program, a user is followed by a password.
  ['-[uU]|--user(?:name)?', { flags: ['-p', '-P', '-w'] }],
];
const PROGRAM = new RegExp(
  String.raw`(?<![\w-])(?:${USAGES.map(([program]) => `(${program})`).join('|')})(?:\.exe)?(?=["']?[\s,(])`,
  'g',
);

// A shell's line, a list in any language, the rows of a YAML list or of kubectl describe, a call, and Redis's protocol.
const SEPARATOR =
  /\r?\n\$\d{1,5}\r?\n|\(|, with args beginning with: |,\s{0,80}(?:[bu](?=["']))?|(?: \\)?\n[ \t]{0,80}(?:- |(?<=[ \t]))|[ \t]{1,80}/y;
const ARGUMENT =
  /"(?:[^"\\\n]|\\.){0,300}"|'[^'\n]{0,300}'|(?:[^\s"',\\<]|<(?!\/)|,(?![\s"'])|\\(?![\\"'nr\n])|(?<=-\w|[:=%])(?:"[^"\n]{0,200}"|'[^'\s,][^'\n]{0,200}')){1,300}/y;
const MOST_ARGUMENTS = 24;

/** Finds the secrets among a command's arguments, whether it is printed as a line or as a list. */
export function findInCommands(text: string): Span[] {
  let readUpTo = 0;
  let rereads = 0;
  return findAfter(text, PROGRAM, (match) => {
    // One command may start within another, as after sshpass, but a text of nothing but programs is no command.
    rereads = match.index < readUpTo ? rereads + 1 : 0;
    if (rereads > 5) return [];
    const row = match.slice(1).findIndex(Boolean);
    const end = match.index + match[0].length;
    const args = argumentsAt(text, end + readAt(text, end, /["']/y).length);
    if (!rereads) readUpTo = args.at(-1)?.next ?? 0;
    const secrets = secretsAmong(text, args, USAGES[row]?.[1] ?? {});
    const isGuess = match[0].startsWith('-');
    return secrets
      .filter((value) => !isGuess || looksSecret(value.text, 'password'))
      .flatMap((value) => spansOf(text, value));
  });
}

function argumentsAt(text: string, start: number): Value[] {
  const args: Value[] = [];
  for (let position = start; args.length < MOST_ARGUMENTS; ) {
    const separator = readAt(text, position, SEPARATOR);
    const from = position + separator.length;
    const word = separator && readAt(text, from, ARGUMENT);
    if (!word || /^(?:&&|\|\|?|;)$/.test(word)) break;
    position = from + word.length;
    args.push(unquoted(text, from, position));
  }
  return args;
}

function unquoted(text: string, start: number, end: number): Value {
  const word = text.slice(start, end);
  if (/^(["']).*\1$/.test(word)) return { ...between(text, start + 1, end - 1), quoted: true, next: end };
  const closers = /(?<!\[masked)[\])`]{1,4}$/.exec(word)?.[0].length ?? 0;
  return between(text, start, end - closers);
}

function secretsAmong(
  text: string,
  args: Value[],
  { flags = [], gluedFlags = [], switches = '', wraps, afterUser, within, after = 0 }: Usage,
): Value[] {
  if (within) return args.slice(after, after + within).filter((arg) => isSecretArgument(arg.text));
  const values = args.flatMap((arg, at) => {
    const word = unbundled(arg.text, switches);
    if (flags.includes(word)) return args.slice(at + 1, at + 2).filter(isPlausible);
    const flag = [...flags, ...gluedFlags].find((flag) => word.startsWith(flag.length > 2 ? `${flag}=` : flag));
    if (!flag) return [];
    // Many people write `mysql -p PASSWORD`, though it doesn't work.
    if (flag === word) return args.slice(at + 1, at + 2).filter((next) => looksSecret(next.text, 'password'));
    const rest = unquoted(text, arg.end - word.length + flag.length + Number(word[flag.length] === '='), arg.end);
    // The rest may be that of a longer flag's name.
    return gluedFlags.includes(flag) || afterUser || looksSecret(rest.text, 'password') ? [rest] : [];
  });
  // A later flag may belong to the next command of a script, as in `mkdir -p data` or `docker run -u 1000:1000`.
  if (!afterUser) return values.filter((value, at) => !at || (!wraps && looksSecret(value.text, 'token')));
  return values.flatMap((value, at) => {
    const user = value.text.indexOf(afterUser);
    const isOther = at > 0 && /^(?:\d+:\d+$|\+%)/.test(value.text);
    return user < 0 || isOther ? [] : [unquoted(text, value.start + user + 1, value.end)];
  });
}

/** `-sSu` without the switches that lead it: `-u`. */
function unbundled(word: string, switches: string): string {
  if (!word.startsWith('-')) return word;
  let flag = 1;
  while (flag < word.length && switches.includes(word.charAt(flag))) flag++;
  return `-${word.slice(flag)}`;
}

/** Its neighbours are users, hosts and databases, whose names have dots or dashes. */
function isSecretArgument(text: string): boolean {
  return !text.startsWith('-') && looksSecret(text, /[./-]/.test(text) ? 'token' : 'password');
}

function isPlausible({ text, quoted }: Value): boolean {
  return !/^-|^\d{1,5}(?::\d{1,5})?$/.test(text) && (quoted || !isProseWord(text));
}
