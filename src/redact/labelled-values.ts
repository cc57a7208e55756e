import { looksSecret } from './ordinary.ts';
import { isSecretUnder, type Named, secretKindOf } from './secret-names.ts';
import { findAfter, type Span } from './spans.ts';
import { BLOCK_HEADER, itemsFrom, lengthened, REST_OF_LINE, readValue, spansOf } from './values.ts';

// Records that give a name and its value each under a label: env lists, XML settings, a validator's report.

const NAME_LABEL = `(?:name|key|property|field|variable|path|param)["']?(?: ?(?:=>|[:=>]) {0,8}| )["']?`;
const IS_LABELLED = new RegExp(`${NAME_LABEL}$`, 'i');
const VALUE_LABEL =
  /(?:value|\b(?:val|args|input|got|received|parsing|converting))["']?(?: {0,40}(?:=>|[:=>]) {0,8}| (?=["'[]))/i;
const NEXT_RECORD = /\b(?:[Nn]ame|[Kk]ey|Property)["']?[:=]|\n\s*- |\n\s*\n|\\n|%0A|\}|\/>|\b[A-Z]+_[A-Z_]+\b/;
const FURTHEST = 200;

/** The value that the record of a secret-like name goes on to give. */
export function labelledValue({ text, name, kind, before, end }: Named): Span[] {
  const ahead = text.slice(end, end + FURTHEST);
  const label = VALUE_LABEL.exec(ahead);
  if (!label) return [];
  const passed = ahead.slice(0, label.index);
  const isLabelled = IS_LABELLED.test(before);
  // A line that is not indented starts another message.
  if (NEXT_RECORD.test(passed) || /\n[^\s<"']/.test(passed)) return [];
  const first = readValue(text, end + label.index + label[0].length);
  if (!first) return [];
  const isItsOwn = label[0].startsWith('args')
    ? /command/.test(before)
    : /(?:input_|rejected )$/.test(passed) || (isLabelled && /^(?:<\/\w+>)?\W*(?:Parameter)?$/.test(passed));
  if (!isItsOwn && /^(?:secret|auth|authorization)$/i.test(name) && !isLabelled) return [];
  return itemsFrom(text, first)
    .filter((value) => isItsOwn || looksSecret(value.text, kind))
    .flatMap((value) => spansOf(text, lengthened(text, value, REST_OF_LINE)));
}

const NAME = String.raw`(?<name>[\w.-]{2,100})`;
// The value must open its record: anywhere else, the name after it belongs to the next one.
const OPENS_RECORD = new RegExp(
  String.raw`value(?<=(?:- |\{|<\w{1,20} )\s{0,80}["']?value)["']? ?(?:=>|[:=]) {0,8}(?=(?:${BLOCK_HEADER.source}(?:(?!\n {0,80}- |\bvalue\b)[^]){1,4000}?|(?:(?!- |/>|\bvalue\b)[^\n{}]){1,1000}?)(?<![\s,-])[\s,]{1,80}["']?${NAME_LABEL}${NAME})`,
  'gi',
);
// As in `invalid value "…" for flag -password`.
const GIVEN_FOR = new RegExp(
  String.raw`(?:value|argument):? (?=(["'])[^\n"']{1,200}\1 (?:for|of) (?:(?:the|flag|option|key|field|property|parameter|env|environment|variable) ){0,3}["']?${NAME})`,
  'gi',
);

/** Values that come before their secret-like name. */
export function findLabelledFirst(text: string): Span[] {
  const locate = (match: RegExpExecArray) => {
    const name = match.groups?.name ?? '';
    const value = secretKindOf(name) && readValue(text, match.index + match[0].length);
    const spans = value ? spansOf(text, lengthened(text, value, REST_OF_LINE)) : [];
    return spans.filter(({ start, end }) => isSecretUnder(name, text.slice(start, end)));
  };
  return [...findAfter(text, OPENS_RECORD, locate), ...findAfter(text, GIVEN_FOR, locate)];
}
