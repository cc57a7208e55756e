import { isUuid, looksGenerated, looksSecret } from './ordinary.ts';
import { findAfter, readAt, type Span } from './spans.ts';

/** Every secret-like name holds one of these, so a search can skip all other names. */
const NAME_HINT = /pass|pw|secret|token|key|cred|auth|sig|salt|session|dockerc|cookie|pat(?![a-z])/gi;

const PASSWORD_OWNERS =
  'db|root|admin|user|bind|pg|(?:my|ms)?sql|postgres|mongo|redis|rabbit(?:mq)?|amqp|mqtt|smtp|imap|e?mail|s?ftp|ldap|vpn';
const PASSWORD = new RegExp(
  String.raw`(?:passwords?|passwd|passphrase|passcode|(?:^|_)(?:pwd|pw|pass|requirepass|masterauth|\w{1,12}storepass|storepass|keypass|sshpass|(?:${PASSWORD_OWNERS})(?:pass|pwd?)))(?:_?\d{1,2}|_confirmation|_hash|_value)?$`,
);
const KEY_KINDS =
  'api|access|secret|private|signing|encryption|account|client|licen[cs]e|master|auth|app|application|shared|session|ssh|hmac|tls|admin|service|subscription|routing|integration|unseal|certificate|jw[tse]|aes|cipher|crypto|encrypt|decryption|fernet';
const TOKEN = new RegExp(
  `(?:secret(?:_string|_value)?|token|credentials?|api_?keys|(?:${KEY_KINDS})_?key(?:_data|_base)?|(?:^|_)(?:creds|auth|authorization|cookie|sig|signature|salt|j?session_?id|dockercfg|dockerconfigjson|(?:git(?:hub|lab|ea)?|gh|azure|devops|ado|docker(?:hub)?)_?pat))(?:_?\\d{1,2})?$`,
);
const ANYWHERE_IN_VARIABLE = /(?:^|_)(?:PASSWORDS?|PASSWD|SECRETS?|TOKENS?|APIKEY|API_KEYS?)(?:_|$)|_KEY$/;
const ABOUT_A_SECRET =
  /(?:^|_)(?:(?:image)?pull|(?:pre)?existing|m?tls|(?:m?tls|ssl|root|client|server)?(?:ca|cert|cacert))_?secrets?$|(?:^|_)(?:(?:rsa|ssh|jwt)?public|topology|label|annotation|taint|partition|cache|primary|sort)_key$|_(?:name|names|namespace|ref|file|path|dir|url|uri|endpoint|host|port|id|arn|ttl|type|mode|enabled?|length|size|timeout|expiry|expiration|lifetime|seconds|minutes|header|issuer|audience|provider|backend|engine|store|region|policy|method|prefix)$/;
const PASSWORD_FILE = '.pgpass';

/** A password may be any word at all, while a token's name also turns up in the middle of error messages. */
export type SecretKind = 'password' | 'token';

const isToken = (value: string) => isUuid(value) || looksSecret(value, 'token');

/** Names that are as often given to what is no secret, each with the values that are one. The first to match counts. */
const DOUBTFUL: [name: RegExp, isSecret: (value: string) => boolean][] = [
  // Vault's secret ID is a password, while a cloud's is the name, path or ARN of a secret.
  [
    /(?:^|_)(?:(?<!key_)vault|app_?role|role)_secret_?id$/,
    (value) => !value.includes('/') && !value.startsWith('ocid1.'),
  ],
  [/secret_?id$/, (value) => !/[/!]|^arn:|^ocid1\./.test(value) && (isUuid(value) || looksGenerated(value))],
  // Azure's access keys, or a table's column or row.
  [
    /(?:^|_)(?:primary|secondary)_?key$/,
    (value) =>
      looksGenerated(value) && !isUuid(value) && (value.length >= 32 || /[a-z].*[A-Z]|[A-Z].*[a-z]/.test(value)),
  ],
  [/^primary key$/, (value) => /^[\w+/]{40,}={0,2}$/.test(value) && looksGenerated(value)],
  // What a header holds, or which header it is.
  [
    /(?:auth|authorization|authentication|token|secret|api_?key|cookie)_?headers?(?:_value)?$/,
    (value) => value.split(' ').some((word) => !/^x-/i.test(word) && isToken(word)),
  ],
  [/(?:^|_)(?:session_id|pat)$/, isToken],
  // Any other owner of a password, but no word that happens to end so.
  [/[a-z](?<!by|com|sur|tres|over|under|ask|proxy|multi|(?:^|_)no)pass$/, (value) => looksSecret(value, 'password')],
];

/** The kind of secret that a name may stand for. `isSecretUnder` settles it where the value is known. */
export function secretKindOf(name: string): SecretKind | undefined {
  return certainKindOf(name) ?? (testOfValues(name) && 'token');
}

export function isSecretUnder(name: string, value: string): boolean {
  return !!(certainKindOf(name) ?? testOfValues(name)?.(value));
}

function testOfValues(name: string): ((value: string) => boolean) | undefined {
  const words = wordsOf(name);
  return name === PASSWORD_FILE ? undefined : DOUBTFUL.find(([pattern]) => pattern.test(words))?.[1];
}

function wordsOf(name: string): string {
  return name
    .replace(/([a-z0-9])([A-Z])/g, '$1_$2')
    .replace(/[.-]/g, '_')
    .toLowerCase();
}

function certainKindOf(name: string): SecretKind | undefined {
  const words = wordsOf(name);
  if (ABOUT_A_SECRET.test(words) || name === PASSWORD_FILE) return undefined;
  if (PASSWORD.test(words)) return 'password';
  if (isVariable(name) && ANYWHERE_IN_VARIABLE.test(name)) return 'password';
  return TOKEN.test(words) ? 'token' : undefined;
}

export function isVariable(name: string): boolean {
  return /^[A-Z][A-Z0-9_]*$/.test(name);
}

/** A secret-like name where it stands in a text. */
export interface Named {
  text: string;
  name: string;
  kind: SecretKind;
  /** The few characters that lead up to it. */
  before: string;
  end: number;
}

const LONGEST_NAME = 100;
const NAME_CHARACTER = /[\w.-]/;

/** The name that "key" makes with the word before it. In a sentence, a primary key is nearly always a table's. */
function keyAfter(before: string): string {
  const word = /(\w+) $/.exec(before)?.[1] ?? '';
  return /^primary$/i.test(word) ? 'primary key' : `${word}_key`;
}

/** The spans that `locate` finds for each secret-like name. */
export function findByName(text: string, locate: (named: Named) => Span[]): Span[] {
  let searched = 0;
  return findAfter(text, NAME_HINT, ({ index }) => {
    if (index < searched) return [];
    let start = index;
    while (start > searched && NAME_CHARACTER.test(text.charAt(start - 1))) start--;
    searched = index + readAt(text, index, /(?:[\w-]|\.(?!\.))+/y).length;
    if (searched - start > LONGEST_NAME) return [];
    // The letter of an escaped line break is no part of it.
    if (start < index && /^\\[nrt]/.test(text.slice(start - 1, start + 1))) start++;
    const name = text.slice(start, searched).replace(/[.-]$/, '');
    const before = text.slice(Math.max(0, start - 40), start);
    const fullName = /^key$/i.test(name) ? keyAfter(before) : name;
    const kind = secretKindOf(fullName);
    if (!kind) return [];
    const spans = locate({ text, name, kind, before, end: start + name.length });
    return spans.filter((span) => isSecretUnder(fullName, text.slice(span.start, span.end)));
  });
}
