import { findLabelledFirst, labelledValue } from './labelled-values.ts';
import { continuesSentence, isObjectName, isProseWord, looksSecret } from './ordinary.ts';
import { findByName, isVariable, type Named } from './secret-names.ts';
import { readAt, type Span } from './spans.ts';
import { afterScheme, between, itemsFrom, lengthened, REST_OF_LINE, readValue, spansOf, type Value } from './values.ts';

/** One way to join a name to its value. */
interface Link {
  /** Sticky: all that lies between the two. */
  gap: RegExp;
  /** The value, with any further words of it, if this is indeed a pair. */
  secret(named: Named, value: Value, gap: string): Value | undefined;
}

// What closes a name: its quote, a bracket, PHP's visibility, Erlang's >>, a type in brackets.
const CLOSING = String.raw`(?:["'\x60”’]|\*{1,2})?(?::(?:protected|private))?(?:\]|>>| ?\((?:str|[Ss]tring)\))?`;
const gap = (separator: string) => new RegExp(`${CLOSING}(?:${separator})`, 'y');

const LINKS: Link[] = [
  {
    gap: /(?:["']?(?: [\w:]{1,40}="[^"]{0,200}"){0,4}>(?!>)|<\/\w{1,20}>\s{0,80}<\w{1,20}>)(?:<!\[CDATA\[)?(?=[^<\s])/y,
    secret: inMarkup,
  },
  {
    gap: gap(
      String.raw`[ \t]{0,80}(?:=>|->|:=|==?)\s{0,80}(?=["']|string\()|[ \t]{0,80}(?:=>|->|:=|→)[ \t]{0,80}|[ \t]{1,80}=[ \t]{0,80}|=`,
    ),
    secret: assigned,
  },
  {
    gap: gap(String.raw`[ \t.]{0,80}:(?!:)(?:[ \t]{0,8}\n[ \t]{1,80}(?=\S{1,500}(?<!:)(?:\n|$))|[ \t]{0,80})`),
    secret: afterColon,
  },
  { gap: gap(String.raw`,\s{0,80}|;(?=s:)|(?=\()`), secret: inList },
  { gap: gap(String.raw`[ \t]{0,80}[|│][ \t]{0,80}|[ \t]{2,80}|\t| ?\.{3,80} ?`), secret: inColumn },
  {
    gap: gap(
      String.raw`(?: for(?: \S{1,60}){1,2}?(?=:| is | was ))?(?: (?:is|was|provided|given|used|(?:\w{1,10} )?to))?:? `,
    ),
    secret: inSentence,
  },
];
const AFTER_FLAG = /["']?,\s{0,80}|["'] (?=["'])|\s{1,80}(?:- )?/y;

/** Finds the value of whatever is named like a secret, however the language at hand prints a pair. */
export function findPairs(text: string): Span[] {
  const locate = (named: Named) => {
    const spans = linkedValues(named).flatMap((value) => spansOf(text, value));
    return spans.length ? spans : labelledValue(named);
  };
  return [...findByName(text, locate), ...findLabelledFirst(text)];
}

function linkedValues(named: Named): Value[] {
  const { text, name, end } = named;
  const links = name.startsWith('-') ? [...LINKS.slice(1, 3), { gap: AFTER_FLAG, secret: afterFlag }] : LINKS;
  for (const link of links) {
    link.gap.lastIndex = end;
    const joint = link.gap.exec(text)?.[0];
    if (joint === undefined) continue;
    const first = readValue(text, end + joint.length);
    const items = first ? itemsFrom(text, first) : [];
    return items.flatMap((item) => link.secret(named, item, joint) ?? []).flatMap((item) => byName(named, item) ?? []);
  }
  return [];
}

/** Some names are as often given to what is no secret. */
function byName({ text, name, before }: Named, value: Value): Value | undefined {
  if (name === 'PWD' && value.text.startsWith('/')) return undefined;
  if (/^-*secret$/i.test(name) && SECRET_OBJECT.test(value.text)) return undefined;
  // As in the kubelet's "references non-existent secret key: ca.crt".
  if (/^key$/.test(name) && /secret $/.test(before)) return looksSecret(value.text, 'token') ? value : undefined;
  if (/cookie$/i.test(name) && /^[\w.-]+=/.test(value.text)) return lengthened(text, value, MORE_COOKIES);
  if (/(?:^-*(?:auth|sig|signature)|authorization|cookie)$/i.test(name) && !afterScheme(text, value)) {
    return looksSecret(value.text, 'token') && !value.text.startsWith('AWS4-') ? value : undefined;
  }
  return value;
}

const SECRET_OBJECT = /^(?:[a-z][a-z\d-]{0,62}\/[a-z\d.-]{1,253}|[a-z]+(?:[.-][a-z]+){1,2}(?:-v?\d)?|[a-z]*creds?)$/;
const MORE_COOKIES = /(?:; ?[\w.-]{1,80}=[^\s;"'\\]*){1,50}/y;

function ifItLooksSecret({ text, name, kind }: Named, value: Value): Value | undefined {
  if (/^secret$/i.test(name) && isObjectName(value.text)) return undefined;
  const credential = afterScheme(text, value);
  return looksSecret((credential ?? value).text, credential ? 'password' : kind) ? value : undefined;
}

function inMarkup({ text }: Named, { start, quoted }: Value): Value | undefined {
  const content = quoted ? '' : readAt(text, start, /[^\n]{1,500}?(?=\]\]>|<\/)/y);
  return content && !content.includes('><') ? between(text, start, start + content.length) : undefined;
}

function assigned({ text, before, end }: Named, value: Value, gap: string): Value | undefined {
  // In a connection string only a semicolon ends a value, and braces hide even that.
  const isInConnectionString = /=[^=]*; ?$/.test(before);
  const braced = readAt(text, end + gap.length, /\{(?!\{)[^}\n]{1,200}\}(?=;)/y);
  if (braced) return between(text, end + gap.length + 1, end + gap.length + braced.length - 1);
  if (gap !== '=') return /(?:^|\n)\s*\[?$/.test(before) ? lengthened(text, value, REST_OF_LINE) : value;
  const rest = isInConnectionString
    ? /[^;="'\\\n]{1,80}(?=[;"'])|(?: [^\s;=:"'\\]{1,40}){1,3}(?=\n|$)/y
    : /[^;="'\\\n]{1,80}(?=;[A-Za-z][\w ]{1,40}=)/y;
  return lengthened(text, value, rest);
}

function afterColon(named: Named, value: Value, gap: string): Value | undefined {
  const { text, name, kind, before } = named;
  if (gap.includes('\n')) return ifItLooksSecret(named, value);
  if (value.quoted || afterScheme(text, value)) return value;
  if (gap === ':') return isPartOfAName(named, value) ? undefined : value;
  if (gap.endsWith(':')) return value;
  const isKey = /(?:^|\n)[ \t]+(?:- )?$|\n$/.test(before);
  const isPassword = kind === 'password' && !/^["']/.test(gap) && !/(?:\/|name or )$/.test(before);
  const after = text.slice(value.start, value.start + 90);
  if (continuesSentence(before, after, isKey || isPassword || name === name.toUpperCase())) return undefined;
  return isKey ? lengthened(text, value, REST_OF_LINE) : value;
}

/** A colon with no space after it may lead to an image's tag, a host's port or the next part of an ARN. */
function isPartOfAName({ kind, before }: Named, { text }: Value): boolean {
  if (kind === 'password') return before.endsWith('/');
  return /\/$|\w:$/.test(before) || /^(?:v?\d{1,5}[./@-]|NoSchedule|NoExecute|.{0,7}$)/.test(text);
}

/** A tuple of two is a pair. In a longer list or a call, the next item may as well be another name. */
function inList(named: Named, value: Value, gap: string): Value | undefined {
  const { text, before } = named;
  const isAlone = /[({]\s?(?:b|<<)?["']?$/.test(before) && readAt(text, value.next, /(?:>>)? ?[)}]/y);
  const isAnotherName = /^(?:[A-Z]+(?:_[A-Z]+)+|user(?:name)?|host|email)$/.test(value.text);
  if (isAlone && value.quoted && gap.includes(',') && !isAnotherName) return value;
  if (gap.endsWith(';')) return value;
  const isItem = value.quoted || (/[[({]$/.test(before) && readAt(text, value.next, /[\])}]/y));
  return isItem && !readAt(text, value.next, / ?(?::|=>)/y) ? ifItLooksSecret(named, value) : undefined;
}

/** A table of two columns is a list of pairs. A wider one, such as kubectl's, has a secret-like name in any row. */
function inColumn(named: Named, value: Value): Value | undefined {
  const { text, name, kind, before } = named;
  const isRowOfTwo =
    /(?:^|[\n|│])\s*$/.test(before) && /^[ \t|│]*(?:\n|$)/.test(text.slice(value.next, value.next + 200));
  const isSetting = kind === 'password' && !name.includes('-') && !(isVariable(name) && /^[A-Z]+$/.test(value.text));
  return isRowOfTwo && isSetting && !isProseWord(value.text) ? value : ifItLooksSecret(named, value);
}

function inSentence(named: Named, value: Value, gap: string): Value | undefined {
  const { name, kind, before } = named;
  // The name may be a program's, as sshpass is.
  if (/^-[a-z]/.test(value.text) && !name.includes('word')) return undefined;
  if (gap.startsWith(' for') && kind !== 'password') return undefined;
  const isQuotedPassword = value.quoted && kind === 'password' && /^(?: is| was)? $/.test(gap) && !isVariable(name);
  const isDeclared = /\bENV $/.test(before) || (value.quoted && (name === 'PASSWORD' || /[{ ]:$/.test(before)));
  return isQuotedPassword || isDeclared ? value : ifItLooksSecret(named, value);
}

function afterFlag(named: Named, value: Value, gap: string): Value | undefined {
  if (value.text.startsWith('-') || (!value.quoted && (isProseWord(value.text) || value.text.endsWith(':'))))
    return undefined;
  // A comma also follows a flag that a sentence speaks of.
  const isInSentence = gap.startsWith(',') && !/[[,] ?$/.test(named.before);
  return isInSentence ? ifItLooksSecret(named, value) : value;
}
