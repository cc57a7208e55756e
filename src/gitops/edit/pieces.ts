import { diffArrays } from 'diff';
import { parseImage, versionOf } from '../../objects/image.ts';
import { nodesOf } from '../yaml/data.ts';
import { type FieldChange, lastKeyIn } from './field-changes.ts';

export type Piece = [before: string, after: string];

export const isScalar = (value: unknown) => ['string', 'number', 'boolean'].includes(typeof value);

export function isImageChange({ path, before, after }: FieldChange): boolean {
  return lastKeyIn(path) === 'image' && typeof before === 'string' && typeof after === 'string';
}

function changedLines(before: string, after: string): Piece[] {
  const parts = diffArrays(before.split('\n'), after.split('\n'));
  return parts.flatMap(({ added, removed, value }, at): Piece[] => {
    if (added) return parts[at - 1]?.removed ? [] : [['', value.join('\n')]];
    const put = parts[at + 1]?.added ? (parts[at + 1]?.value ?? []) : [];
    if (!removed) return [];
    return put.length === value.length
      ? value.map((line, n) => [line, put[n] ?? ''])
      : [[value.join('\n'), put.join('\n')]];
  });
}

/** The parts of a changed scalar that different settings may decide: an image's name and version, a text's lines. */
export function piecesOf(change: FieldChange): Piece[] {
  if (!isScalar(change.before) || !isScalar(change.after)) return [];
  const [before, after] = [String(change.before), String(change.after)];
  if (!isImageChange(change)) return changedLines(before, after);
  const [old, now] = [parseImage(before), parseImage(after)];
  const pieces: Piece[] = [
    [old.name, now.name],
    [versionOf(old), versionOf(now)],
  ];
  return pieces.filter(([from, to]) => from !== to);
}

/** How much there is to do, so that an edit which does a part of it counts as progress. */
export function weightOf(change: FieldChange): number {
  const sizes = [change.before, change.after].map((side) => (typeof side === 'object' ? nodesOf(side).length : 1));
  return Math.max(piecesOf(change).length, ...sizes);
}

const wordsOf = (text: string) => text.split(/\b/);

/** Where the words stand in the text, and not as part of longer ones. */
function placesOf(words: string, text: string): number[] {
  const pattern = new RegExp(
    `(?<![a-zA-Z0-9])${words.replace(/[^\w\s]/g, '\\$&').replace(/\\([^ -~])/g, '$1')}(?![a-zA-Z0-9])`,
    'g',
  );
  return words ? [...text.matchAll(pattern)].map(({ index }) => index) : [];
}

/** What a setting must become, if the piece was built around it. */
export function asPartOf(setting: string, [before, after]: Piece): string | undefined {
  return placesOf(setting, before)
    .map((at) => [before.slice(0, at), before.slice(at + setting.length)] as const)
    .filter(([head, tail]) => after.startsWith(head) && after.slice(head.length).endsWith(tail))
    .map(([head, tail]) => after.slice(head.length, after.length - tail.length))[0];
}

/** What a template must become, if the piece came out of it and the words that change stand in it once. */
export function asTemplateOf(template: string, [before, after]: Piece): string | undefined {
  const [old, now] = [wordsOf(before), wordsOf(after)];
  while (old.length > 1 && old[0] === now[0]) [old.shift(), now.shift()];
  while (old.length > 1 && old.at(-1) === now.at(-1)) [old.pop(), now.pop()];
  const swaps: Piece[] = [
    [before, after],
    [old.join(''), now.join('')],
  ];
  for (const [from, to] of swaps) {
    const [at, another] = placesOf(from, template);
    if (at !== undefined && another === undefined)
      return `${template.slice(0, at)}${to}${template.slice(at + from.length)}`;
  }
  return undefined;
}
