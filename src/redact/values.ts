import { isStandIn, MASK } from './mask.ts';
import { isComplaint, isPath, isProseWord } from './ordinary.ts';
import { readAt, type Span } from './spans.ts';

/** A value as any language prints it, without its quotes and wrapping. */
export interface Value extends Span {
  text: string;
  quoted: boolean;
  /** Past its closing quote. */
  next: number;
}

// What stands between a separator and a string: Some(, [, <<, string(8), s:8:, (len=8), a type, b.
const WRAPPING =
  /(?:[\w.:&*]{0,40}[[({]\s{0,40}|<<|string\(\d{1,5}\) |s:\d{1,5}:|\((?:\*?string|len=\d{1,5})\) ?|(?:str|[Ss]tring) = ){0,4}(?:[bur@]|~c)?(?=["'`“‘])/y;
const QUOTED =
  /"(?:[^"\\\n]|\\.){0,8192}"|'(?:[^'\\\n]|\\.|''(?=\w)){0,8192}'|`[^`\n]{0,500}`|“[^“”\n]{0,500}”|‘[^‘’\n]{0,500}’/y;
const BRACKET =
  /(?:(?:[A-Z][A-Za-z]{1,20})?[[(]|\{)(?=[^\s()[\]{}]{1,500}[\])}](?![^\s,;.)\]}&<"'\\]))|\[(?=[A-Z][a-z]+ \S)/y;
const STRUCTURE = /&?[\w.]{0,40}(?:\{(?!\{)|\[)(?:[\s{}\]]|$|[\w.-]{1,40}[:=])|[\w.:&*]{0,40}\{\s{0,40}["']/y;
// These end a bare value: space, a quote, an escape, a tag, or the next pair of a query, connection string or struct.
const BARE =
  /(?:[^\s"'`\\&;,<]|\\(?![\\"'nrt]|u00)|["'`](?=\w)|<(?!\\{0,8}\/\w)|[&;,](?![\w.-]{1,40}(?: \w{1,20})?[=:]|(?:quot|apos|lt|gt);|#x?\d)){1,256}/y;
/** The line that opens a YAML block scalar, such as `|`, `>-` or `|2 # note`. */
export const BLOCK_HEADER = /[|>](?:[+-][1-9]?|[1-9][+-]?)?(?:[ \t]{1,80}(?:#[^\r\n]{0,200})?)?\r?\n/;
// The first line of text sets the indentation, unless the header gives it: then that line may be the deepest.
const YAML_BLOCK = new RegExp(
  String.raw`(?=(?<given>.[+-]?[1-9])?)${BLOCK_HEADER.source}(?:[ \t\r]{0,80}\n){0,100}(?<indent> {1,80})\S`,
  'y',
);
const YAML_PROPERTIES = /(?:(?:!![a-z]{3,9}|&[a-z][a-z_-]{0,40}) (?=\S)){1,2}/y;
const SCHEME = /(?:bearer|basic|token|negotiate|ntlm|api-?key|digest|splunk|bot|ssws) (?=[^\s"'])/iy;

/** Reads no further than it takes to judge a bare value. `spansOf` gives all of it. */
export function readValue(text: string, from: number): Value | undefined {
  const position = from + readAt(text, from, YAML_PROPERTIES).length;
  const wrapping = readAt(text, position, WRAPPING);
  const opening = position + wrapping.length;
  const quoted = readAt(text, opening, QUOTED);
  const next = opening + quoted.length;
  if (quoted) {
    const value = { start: opening + 1, end: next - 1, text: quoted.slice(1, -1), quoted: true, next };
    const isKey = wrapping.includes('{') && readAt(text, next, / ?[:=]/y);
    // As in a traceback's `password = os.environ["PG_PASS"]`.
    const isLookUp = /env|get|fetch/i.test(wrapping) && /^[A-Z][A-Z_\d]+$/.test(value.text);
    return isKey || isLookUp ? undefined : value;
  }
  if (readAt(text, opening, /["']/y)) return bareValue(text, opening + 1);
  // A quote that is still escaped is read in the next layer.
  if (readAt(text, position, /[\w.]{0,40}[[({](?:\\|&#?\w{2,4};)/y)) return undefined;
  const block = blockScalarAt(text, position);
  if (block) return { ...between(text, position, position + block.length), quoted: true };
  const masked = text.slice(position, position + 30).indexOf(MASK);
  if (masked >= 0 && /^(?:\w*[[({])?$/.test(text.slice(position, position + masked))) {
    return bareValue(text, position + masked);
  }
  if (readAt(text, position, STRUCTURE)) return undefined;
  return bareValue(text, position + readAt(text, position, BRACKET).length);
}

/** Blank lines are part of a block, which only ends at a line that is indented less. */
function blockScalarAt(text: string, position: number): string {
  YAML_BLOCK.lastIndex = position;
  const opening = YAML_BLOCK.exec(text);
  if (!opening) return '';
  const { given, indent = '' } = opening.groups ?? {};
  const keyDepth = /(?:^|\n)([ -]*)[^\s-]\S* +$/.exec(text.slice(Math.max(0, position - 200), position))?.[1]?.length;
  const first = position + opening[0].length - 1;
  // An empty block is followed by the next key.
  if (indent.length === keyDepth && readAt(text, first, /[\w.-]{1,100}:\s/y)) return '';
  const depth = Math.min(indent.length, given ? (keyDepth ?? 0) + Number(given.at(-1)) : indent.length);
  const lines = new RegExp(String.raw`[^\n]*(?:\n(?: {${depth}}[^\n]*|[ \t\r]*(?=\n))){0,500}`, 'y');
  return text.slice(position, first + readAt(text, first, lines).length).trimEnd();
}

export function between(text: string, start: number, end: number): Value {
  return { start, end, text: text.slice(start, end), quoted: false, next: end };
}

function bareValue(text: string, start: number): Value {
  const word = readAt(text, start, BARE);
  const closers = /[,;.)\]}]{1,8}$/.exec(word.slice(-8))?.[0].length ?? 0;
  const trimmed = word.slice(0, word.length - closers);
  return between(text, start, start + trimmed.length + (`${trimmed}]`.endsWith(MASK) ? 1 : 0));
}

/** The strings of a list that starts with `first`, if it is in one. */
export function itemsFrom(text: string, first: Value): Value[] {
  const items = [first];
  if (!first.quoted || !/[[(]\s*[bu]?.$/.test(text.slice(Math.max(0, first.start - 40), first.start))) return items;
  for (let last = first; items.length < 20; ) {
    const comma = readAt(text, last.next, /,\s{0,40}/y);
    const item = comma ? readValue(text, last.next + comma.length) : undefined;
    if (!item?.quoted) break;
    items.push(item);
    last = item;
  }
  return items;
}

/** The credential after a scheme such as "Bearer", which itself stays. */
export function afterScheme(text: string, { start }: Value): Value | undefined {
  const scheme = readAt(text, start, SCHEME);
  return scheme ? bareValue(text, start + scheme.length) : undefined;
}

/** What to mask of a value that stands where a secret does: nothing, if it only tells of one. */
export function spansOf(text: string, whole: Value): Span[] {
  const credential = afterScheme(text, whole);
  if (credential && (isProseWord(credential.text) || /^(?:token|auth\w*|realm=.*)$/i.test(credential.text))) return [];
  const value = credential ?? whole;
  if (isStandIn(value.text) || isPath(value.text) || isComplaint(value.text)) return [];
  let { end } = value;
  if (!value.quoted && value.text.length > 240) {
    for (let more = readAt(text, end, BARE); more; more = readAt(text, end, BARE)) end += more.length;
  }
  return [{ start: value.start, end }];
}

/** A bare value with the further words that the sticky `rest` matches. */
export function lengthened(text: string, value: Value, rest: RegExp): Value {
  if (value.quoted || isStandIn(value.text)) return value;
  return between(text, value.start, value.end + readAt(text, value.end, rest).length);
}

/** Anything longer, or with another key in it, is several lines run together. */
export const REST_OF_LINE = /(?: [^\s:=#"\\]{1,40}){1,8}(?=\n|$)/y;
