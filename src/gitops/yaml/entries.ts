import { isMap } from 'yaml';
import {
  type Collection,
  columnOf,
  endOf,
  entriesOf,
  lineStart,
  nextLine,
  type Page,
  splice,
  startOf,
} from './layout.ts';
import { indented, spellBlock, spellFlow } from './spelling.ts';

// Each gives the texts that may do it, the best first. The caller takes the first that reads back as it should.

const beginsLine = (text: string, offset: number) => !text.slice(lineStart(text, offset), offset).trim();

/** A comment above an entry is about that entry, and stays with it. */
function aboveComments(text: string, offset: number): number {
  const previous = lineStart(text, Math.max(offset - 1, 0));
  return offset && /^\s*#/.test(text.slice(previous, offset)) ? aboveComments(text, previous) : offset;
}

function addToFlow({ text, style }: Page, collection: Collection, index: number, added: unknown): string[] {
  const entries = entriesOf(collection);
  const start = startOf(text, collection, Math.min(index, entries.length - 1));
  const margin = beginsLine(text, start) ? `\n${text.slice(lineStart(text, start), start)}` : undefined;
  const spelt = spellFlow(added, style).slice(1, -1);
  const last = entries.at(-1);
  if (!last || index < entries.length) return [splice(text, start, start, `${spelt},${margin ?? ' '}`)];
  const end = endOf(text, last);
  const comment = (margin && /^,?[ \t]*#.*/.exec(text.slice(end))?.[0]) || '';
  return [splice(text, end, end + comment.length, `,${comment.replace(/^,/, '')}${margin ?? ' '}${spelt}`)];
}

export function addEntry(page: Page, collection: Collection, key: string | number, value: unknown): string[] {
  const { text, style } = page;
  const entries = entriesOf(collection);
  const [index, added] = isMap(collection) ? [entries.length, { [key]: value }] : [Number(key), [value]];
  if (collection.flow) return addToFlow(page, collection, index, added);

  const first = startOf(text, collection, 0);
  const lines = indented(spellBlock(added, style), columnOf(text, first));
  const previous = entries[index - 1];
  if (!previous) {
    const above = aboveComments(text, lineStart(text, first));
    const inPlace = `${lines.trimStart()}${' '.repeat(columnOf(text, first))}`;
    return [beginsLine(text, first) ? splice(text, above, above, lines) : splice(text, first, first, inPlace)];
  }
  const below = nextLine(text, endOf(text, previous));
  // The blank lines after a `|+` scalar are part of it.
  const belowBlanks = below + (/^(?: *\n)*/.exec(text.slice(below))?.[0].length ?? 0);
  return [below, belowBlanks].map((at) => splice(text, at, at, lines));
}

/** Of an entry that has others beside it. */
export function removeEntry({ text }: Page, collection: Collection, index: number): string[] {
  const entries = entriesOf(collection);
  const [previous, entry, next] = [entries[index - 1], entries[index], entries[index + 1]];
  if (!entry) return [];
  const [start, end] = [startOf(text, collection, index), endOf(text, entry)];
  const hasOwnLines = beginsLine(text, start) && /^,?[ \t]*(#.*)?\n/.test(text.slice(end));
  const isLastOfFlow = collection.flow && !next;
  const ways = hasOwnLines ? [splice(text, lineStart(text, start), nextLine(text, end))] : [];
  if (isLastOfFlow && previous) {
    const comma = endOf(text, previous);
    const withoutComma = (way: string) =>
      way[comma] === ',' && text[end] !== ',' ? splice(way, comma, comma + 1) : way;
    return [...ways.map(withoutComma), splice(text, comma, end)];
  }
  if (collection.flow) return [...ways, splice(text, start, startOf(text, collection, index + 1))];
  // The first key of a list's item shares its line with the dash.
  const following = nextLine(text, end);
  return [...ways, splice(text, start, following + Math.max(text.slice(following).search(/\S/), 0))];
}
