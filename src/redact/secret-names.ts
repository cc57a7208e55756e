import { findAfter, readAt, type Span } from './spans.ts';

/** Every secret-like name holds one of these, so a search can skip all other names. */
const NAME_HINT = /pass|pw|secret|token|key|cred|auth|sig|salt|session|dockerc|cookie/gi;

const PASSWORD =
  /(?:passwords?|passwd|passphrase|passcode|(?:^|_)(?:pwd|pw|pass|requirepass|masterauth|\w{1,12}storepass|storepass|keypass|sshpass|(?:db|root|admin|user|bind)(?:pass|pwd?)))(?:_?\d{1,2}|_confirmation|_hash|_value)?$/;
const KEY_KINDS =
  'api|access|secret|private|signing|encryption|account|client|licen[cs]e|master|auth|app|application|shared|session|ssh|hmac|tls|admin|service|subscription|routing|integration|unseal|certificate';
const TOKEN = new RegExp(
  `(?:secret(?:_string|_value)?|token|credentials?|api_?keys|(?:${KEY_KINDS})_?key(?:_data|_base)?|(?:^|_)(?:creds|auth|authorization|cookie|sig|signature|salt|j?session_?id|dockercfg|dockerconfigjson))(?:_?\\d{1,2})?$`,
);
const ANYWHERE_IN_VARIABLE = /(?:^|_)(?:PASSWORDS?|PASSWD|SECRETS?|TOKENS?|APIKEY|API_KEYS?)(?:_|$)|_KEY$/;
const ABOUT_A_SECRET =
  /(?:pull|existing|tls|cert|ca)_?secrets?$|(?:public|topology|label|annotation|taint|partition|cache|primary|sort)_key$|_(?:name|names|namespace|ref|file|path|dir|url|uri|endpoint|host|port|id|arn|ttl|type|mode|enabled?|length|size|timeout|expiry|expiration|lifetime|seconds|minutes|header|issuer|audience|provider|backend|engine|store|region|policy|method|prefix)$/;

/** A password may be any word at all, while a token's name also turns up in the middle of error messages. */
export type SecretKind = 'password' | 'token';

export function secretKindOf(name: string): SecretKind | undefined {
  const words = name
    .replace(/([a-z0-9])([A-Z])/g, '$1_$2')
    .replace(/[.-]/g, '_')
    .toLowerCase();
  if (ABOUT_A_SECRET.test(words)) return undefined;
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
    const kind = secretKindOf(/^key$/i.test(name) ? `${/(\w+) $/.exec(before)?.[1]}_key` : name);
    return kind ? locate({ text, name, kind, before, end: start + name.length }) : [];
  });
}
