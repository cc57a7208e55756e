import { isStandIn } from './mask.ts';
import type { SecretKind } from './secret-names.ts';

const words = (list: string) => new Set(list.split(/\s+/));

/** These say what is the matter with a secret, even when nothing follows them. */
const STATES = words(`absent accepted blank changed configured denied deprecated disabled empty enabled expired failed
  forbidden found incorrect invalid loaded locked malformed mismatch missing ok optional present provided refreshed
  rejected required revoked rotated set unauthorized unavailable unknown unset updated valid wrong eof`);
const SENTENCE_OPENERS = words(`a access an at authentication bad can can't cannot configmap connection context could
  couldn't did does doesn't environment error expected field file get has illegal input is key length may must needs no
  not object open parameter parse permission please post read received rpc secret secrets should stat str string the this
  timed timeout too type unable unbound undefined unexpected unsupported value variable was`);
const JOINERS = words('and argument flag for from if in instead on option or require requires to when with');

const WORD_AND_NEXT = /^([A-Za-z][A-Za-z'.-]{0,40}?)(\d{0,3})\.?(?![^\s:,;"')\]}\\&<])(:(?:\s|$)| \S{1,40}|)/;
const STATUS_OR_ADDRESS = /^(?:[45]\d\d [A-Z]|\d{1,3}(?:\.\d{1,3}){3}\b)/;
const COMPLAINT =
  /\b(?:must|should|can(?:no|')t|required|missing|invalid|expired|incorrect|too \w+|not (?:set|\w+ed))\b/i;

/** A word that no one would take for a value after a flag or a scheme such as "Bearer". */
export function isProseWord(word: string): boolean {
  const lower = word.toLowerCase();
  return STATES.has(lower) || JOINERS.has(lower) || (SENTENCE_OPENERS.has(lower) && lower !== 'secret');
}

/** A validator's words about a field, where its value could have been: `"password": "must not be blank"`. */
export function isComplaint(value: string): boolean {
  return (
    STATES.has(value.toLowerCase()) || (/^[A-Za-z']+(?: [\w'()]+[,.]?){1,20}$/.test(value) && COMPLAINT.test(value))
  );
}

/**
 * Whether what follows "name: " is more of an error message and not a value, as in "failed to fetch token: unexpected
 * status". Where a value is expected, as after a password or a field, only the plainest signs count.
 */
export function continuesSentence(before: string, after: string, expectsValue: boolean): boolean {
  if (/^\d{1,6} bytes\b/.test(after)) return true;
  const [, word = '', digits = '', next = ''] = WORD_AND_NEXT.exec(after) ?? [];
  // The next link of a chain of errors may be a package such as oauth2 or x509.
  if (next.startsWith(':') && !(digits && expectsValue)) return true;
  if (digits) return false;
  const lower = word.toLowerCase();
  if (STATES.has(lower) || (/^[A-Z][a-z]+$/.test(word) && /^ (?:must|should|cannot|required)$/.test(next))) return true;
  if (expectsValue) return SENTENCE_OPENERS.has(lower) && /^ [^:=]+$/.test(next);
  if (SENTENCE_OPENERS.has(lower) || STATUS_OR_ADDRESS.test(after)) return true;
  if (!/^(?:[A-Z][a-z']{1,14}){1,4}$|^[a-z']{1,15}$/.test(word)) return false;
  return (
    /(?:[Ff]ailed|[Uu]nable) to |[Ee]rror |not /.test(before) || (/^ [^=]+$/.test(next) && !/^ [A-Z_]+:$/.test(next))
  );
}

const PIECE = `(?:[A-Z]?[a-z']+(?:[A-Z][a-z]{2,})*(?:[A-Z]{2,4})?|[A-Z]+(?:[a-z]{2,}(?:[A-Z][a-z]{2,})*)?)`;
const NOT_RANDOM = [
  new RegExp(String.raw`^[-(.$]{0,2}${PIECE}(?:[-_./]${PIECE}|[-_.]v?\d{1,3}){0,12}[)!?:]?$`),
  /^[A-Z][A-Z\d]*(?:_[A-Z\d]+)+$/,
  /^[([]?v?\d[\d.:/TZ+-]*(?:[a-zA-Z]{1,3}|(?:[hms][\d.]*)+)?$/, // a number, a time, a version or an address
  /^(?:[a-z][a-z\d+]*:\/\/|[.~]?\/[a-z.]|[([]?[A-Za-z_.-]+(?:=(?!=?$)|:$|\()|(?:value|key|name|type)=|[a-z\d.-]+:\d+$|[\w.-]+@[a-z\d.-]+\.[a-z]+$)/,
  /^(?:base64|sha-?\d+|argon2|pbkdf2|oauth2|pkcs#?\d+|[hre]s\d{3})/i,
  /^\W*$/,
];

/** Where the place alone doesn't show that a value is secret, it must be unlike a word, a name, a number or a path. */
export function looksSecret(value: string, kind: SecretKind): boolean {
  // What is still escaped is judged once it has been decoded.
  if (value.length < 6 || /[\s|[\]{}<>]|^--|\\[/ux]|&#?\w{2,4};|%2[0-9A-F]|%3[ADF]/.test(value) || isStandIn(value))
    return false;
  if (NOT_RANDOM.some((pattern) => pattern.test(value.slice(0, 100)))) return false;
  // What stands near "token" or "key" is as often the name of one.
  return kind === 'password' || !isObjectName(value) || /(?=[a-z]*\d)(?=\d*[a-z])[a-z\d]{10}/.test(value.slice(0, 100));
}

export function isUuid(value: string): boolean {
  return /^[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}$/i.test(value);
}

/** Whether a long stretch of it is neither words nor a number, which is rare in a name that a person chose. */
export function looksGenerated(value: string): boolean {
  const stretches = value.slice(0, 100).match(/[A-Za-z\d]{8,}/g) ?? [];
  return stretches.some(
    (stretch) => !/^[A-Z]*(?:[a-z]{2,}\d{0,4}(?:[A-Z][a-z]+\d{0,4})*[A-Z]{0,4}|\d*)$/.test(stretch),
  );
}

export function isObjectName(value: string): boolean {
  return /^[a-z\d][a-z\d./-]*$/.test(value);
}

/** Safe to mask wherever it stands, as it can't also be the name of a user, a host or an object. */
export function isUnmistakable(secret: string): boolean {
  return secret.length < 500 && looksSecret(secret, 'token') && !(isObjectName(secret) && /[./-]/.test(secret));
}

export function isPath(value: string): boolean {
  return /^[.~]?(?:\/[a-z.][\w.-]{0,30}){2,12}$/.test(value) && !/[A-Z]/.test(value);
}
