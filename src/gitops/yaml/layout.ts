import { isCollection, isMap, isPair, isScalar, type Pair, type ParsedNode, type YAMLMap, type YAMLSeq } from 'yaml';

export type Collection = YAMLMap.Parsed | YAMLSeq.Parsed;
export type Entry = ParsedNode | Pair<ParsedNode, ParsedNode | null>;

/** How a document is written, for what is added to it. */
export interface Style {
  indent: number;
  indentSeq: boolean;
  isJson: boolean;
}

/** One document, whose every line ends in a line feed. */
export interface Page {
  text: string;
  style: Style;
}

export const splice = (text: string, start: number, end: number, put = '') =>
  `${text.slice(0, start)}${put}${text.slice(end)}`;
export const lineStart = (text: string, offset: number) => (offset ? text.lastIndexOf('\n', offset - 1) + 1 : 0);
export const columnOf = (text: string, offset: number) => offset - lineStart(text, offset);
export const nextLine = (text: string, offset: number) => text.indexOf('\n', offset) + 1 || text.length;

export const entriesOf = (collection: Collection): Entry[] => collection.items;
export const nodeOf = (entry: Entry): ParsedNode | null => (isPair(entry) ? entry.value : entry);

export function indexIn(collection: Collection, key: string | number): number {
  if (!isMap(collection)) return Number(key);
  return collection.items.findLastIndex((pair) => isScalar(pair.key) && String(pair.key.value) === key);
}

/** After its last character, where the parser's range may go on over blank lines and comments. */
export function endOf(text: string, entry: Entry): number {
  if (isPair(entry)) {
    const colon = /^[ \t]*:/.exec(text.slice(entry.key.range[1]))?.[0] ?? '';
    return Math.max(entry.key.range[1] + colon.length, entry.value ? endOf(text, entry.value) : 0);
  }
  const last = isCollection(entry) && !entry.flow ? entriesOf(entry).at(-1) : undefined;
  if (last) return endOf(text, last);
  const [start, end] = entry.range;
  if (start === end) return text.slice(0, end).trimEnd().length;
  return start + text.slice(start, end).replace(/\n\s*$/, '').length;
}

/** At its key, or in a block list at its dash. */
export function startOf(text: string, collection: Collection, index: number): number {
  const entry = entriesOf(collection)[index];
  const token = collection.srcToken;
  const dashes = token?.type === 'block-seq' ? token.items.flatMap(({ start }) => start) : [];
  const dash = dashes.filter(({ type }) => type === 'seq-item-ind')[index];
  if (dash || !entry) return dash?.offset ?? text.length;
  return (isPair(entry) ? entry.key : entry).range[0];
}
