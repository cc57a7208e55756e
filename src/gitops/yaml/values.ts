import { diffArrays } from 'diff';
import { isCollection, isMap, isPair, isScalar, type ParsedNode, Scalar } from 'yaml';
import { type Collection, columnOf, endOf, entriesOf, nextLine, nodeOf, type Page, splice, startOf } from './layout.ts';
import { indented, spellBlock, spellFlow, spellLike } from './spelling.ts';

const MOST_PLACES = 20;

const linesOf = (value: string) => value.replace(/\n$/, '').split('\n');

/** Puts `lines` in the place of `old`, which `raw` spells line for line. Those that stay keep their spelling. */
function respell(raw: string[], old: string[], lines: string[], spell: (line: string) => string): string[] {
  let at = 0;
  return diffArrays(old, lines).flatMap(({ added, removed, value }) => {
    if (added) return value.map(spell);
    at += value.length;
    return removed ? [] : raw.slice(at - value.length, at);
  });
}

function inLiteralBlock(text: string, node: Scalar.Parsed, value: string): string[] {
  const [start, end] = [nextLine(text, node.range[0]), node.range[1]];
  const [raw, old] = [linesOf(text.slice(start, end)), linesOf(String(node.value))];
  const at = old.findIndex((line) => line.trim());
  if (at < 0) return [];
  const margin = ' '.repeat((raw[at]?.length ?? 0) - (old[at]?.length ?? 0));
  const lines = respell(raw, old, linesOf(value), (line) => line && `${margin}${line}`);
  return [splice(text, start, end, `${[...lines, ...raw.slice(old.length)].join('\n')}\n`)];
}

/** Swaps only the words that differ, so that folded lines and escapes stay as they are. */
function inPlace(text: string, node: Scalar.Parsed, value: string): string[] {
  const wordsOf = (whole: string) => whole.split(/(?<=\s)|(?=\s)/);
  const [old, now] = [wordsOf(String(node.value)), wordsOf(value)];
  while (old.length > 1 && now.length > 1 && old[0] === now[0]) [old.shift(), now.shift()];
  while (old.length > 1 && now.length > 1 && old.at(-1) === now.at(-1)) [old.pop(), now.pop()];
  const [from, to] = [old.join(''), now.join('')];
  const [start, end] = node.range;
  const parts = from ? text.slice(start, end).split(from) : [];
  return parts
    .slice(1, MOST_PLACES)
    .map((_, at) =>
      splice(text, start, end, `${parts.slice(0, at + 1).join(from)}${to}${parts.slice(at + 1).join(from)}`),
    );
}

function overScalar({ text, style }: Page, node: ParsedNode, value: unknown): string[] {
  const [start, end] = node.range;
  const isOnOneLine = !text.slice(start, end).includes('\n');
  const whole =
    start < end && isOnOneLine ? spellLike(node, value, style).map((put) => splice(text, start, end, put)) : [];
  if (!isScalar(node) || typeof node.value !== 'string' || typeof value !== 'string') return whole;
  if (node.type === Scalar.BLOCK_LITERAL) return inLiteralBlock(text, node, value);
  return isOnOneLine ? whole : inPlace(text, node, value);
}

/** Writes the entry anew from its colon or dash on, and keeps the comment on that line. */
function overBlockEntry({ text, style }: Page, holder: Collection, index: number, value: unknown): string[] {
  const entry = entriesOf(holder)[index];
  if (!entry) return [];
  const start = startOf(text, holder, index);
  const from = isPair(entry) ? text.indexOf(':', entry.key.range[1]) + 1 : start + 1;
  const end = Math.max(from, endOf(text, entry));
  const [first = '', ...rest] = spellBlock(isMap(holder) ? { k: value } : [value], style);
  const head = first.replace(/^(k:|-)/, '');
  const isOnOneLine = !text.slice(from, end).includes('\n');
  const comment = /^[ \t]+#.*/.exec(text.slice(isOnOneLine ? end : from))?.[0] ?? '';
  const anchor = nodeOf(entry)?.anchor;
  const put = `${anchor ? ` &${anchor}` : ''}${head}${comment}\n${indented(rest, columnOf(text, start))}`;
  return [splice(text, from, nextLine(text, end), put)];
}

/** The texts that may give an entry another value, the best first. */
export function setEntry(page: Page, holder: Collection, index: number, value: unknown): string[] {
  const { text, style } = page;
  const entry = entriesOf(holder)[index];
  const node = entry && nodeOf(entry);
  if (!entry || !node) return [];
  const isSimple = (typeof value !== 'object' || value === null) && !isCollection(node);
  const inFlow = [' ', ''].map((gap) => splice(text, node.range[0], node.range[1], `${gap}${spellFlow(value, style)}`));
  return [
    ...(isSimple ? overScalar(page, node, value) : []),
    ...(holder.flow ? inFlow.reverse() : overBlockEntry(page, holder, index, value)),
  ];
}
