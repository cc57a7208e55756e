import type { KubeObject } from '../../objects/kinds.ts';
import { parseQuantity } from '../../objects/quantity.ts';
import { unique } from '../../text/words.ts';
import type { FieldPath } from '../recipe.ts';
import { fieldsOf, getIn, isEqual, isValues, itemsOf, withValue } from '../yaml/data.ts';
import { defaultOf, isBlank, withoutDefaults } from './api-defaults.ts';

/** A list's item, by a field that tells it from the others. */
export interface ItemKey {
  key: string;
  is: unknown;
}

export type Part = string | number | ItemKey;

/** A side that is undefined is not set. */
export interface FieldChange {
  path: Part[];
  before: unknown;
  after: unknown;
}

export const isItemKey = (part: Part | undefined): part is ItemKey => typeof part === 'object';
export const keysIn = (path: Part[]): string[] => path.filter((part) => typeof part === 'string');
export const lastKeyIn = (path: Part[]): string => keysIn(path).at(-1) ?? '';
export const startsWith = (path: Part[], start: Part[]) => start.every((part, at) => isEqual(part, path[at]));
export const overlap = (a: Part[], b: Part[]) => startsWith(a, b) || startsWith(b, a);

/** Its values are a chart's, which no API server fills in, and in which `null` and `{}` mean something. */
export const isDeployer = ({ apiVersion, kind }: KubeObject) => kind === 'Application' || apiVersion.includes('fluxcd');

/** With each item's key turned into its index. Only the last part may be an item that is not there yet. */
export function locate(data: unknown, path: Part[]): FieldPath | undefined {
  const found: FieldPath = [];
  for (const [at, part] of path.entries()) {
    const items = itemsOf(getIn(data, found));
    const index = isItemKey(part) ? items.findIndex((item) => getIn(item, [part.key]) === part.is) : part;
    const isMissing = typeof index === 'number' && items[index] === undefined;
    if (isMissing && at < path.length - 1) return undefined;
    found.push(isMissing ? items.length : index);
  }
  return found;
}

export function fieldAt(data: unknown, path: Part[]): unknown {
  const found = locate(data, path);
  return found && getIn(data, found);
}

/** Undefined where an item on the way is missing. A list goes with its last item. */
export function withChange(data: unknown, { path, after }: FieldChange): unknown {
  const found = locate(data, path);
  if (!found) return undefined;
  const changed = withValue(data, found, after);
  const holder = found.slice(0, -1);
  return holder.length && isEqual(getIn(changed, holder), []) ? withValue(changed, holder, undefined) : changed;
}

/** A variable sees only those before it, init containers run in turn, and the first container is the default one. */
function isOrdered(path: Part[], list: unknown[]): boolean {
  return /containers$/i.test(lastKeyIn(path)) || (lastKeyIn(path) === 'env' && JSON.stringify(list).includes('$('));
}

/** With the item that the change adds at the end of its list, wherever a chart or a merge has put it, if that is all one. */
export function withNewItemLast<T>(data: T, { path, before }: FieldChange): T {
  const [item, list] = [fieldAt(data, path), path.slice(0, -1)];
  if (before !== undefined || !item || !isItemKey(path.at(-1))) return data;
  const items = itemsOf(fieldAt(data, list));
  const after = [...items.filter((other) => other !== item), item];
  return isOrdered(list, items) ? data : (withChange(data, { path: list, before, after }) as T);
}

function keyOfItems(lists: unknown[][]): string | undefined {
  const tellsApart = (key: string, list: unknown[]) => {
    const names = list.map((item) => getIn(item, [key]));
    return !names.includes(undefined) && unique(names).length === names.length;
  };
  return ['name', 'mountPath'].find((key) => lists.every((list) => tellsApart(key, list)));
}

function changesInList(
  before: unknown[],
  after: unknown[],
  path: Part[],
  isLiteral: boolean,
): FieldChange[] | undefined {
  const key = keyOfItems([before, after]);
  if (!key) {
    if (before.length !== after.length) return undefined;
    return before.flatMap((item, at) => changesBetween(item, after[at], isLiteral, [...path, at]));
  }
  const [old = [], now = []] = [before, after].map((list) => list.map((item) => getIn(item, [key])));
  const kept = old.filter((name) => now.includes(name));
  const order = isOrdered(path, after) ? now.slice(0, kept.length) : now.filter((name) => kept.includes(name));
  if (!isEqual(kept, order)) return undefined;
  return unique([...old, ...now]).flatMap((is) =>
    changesBetween(before[old.indexOf(is)], after[now.indexOf(is)], isLiteral, [...path, { key, is }]),
  );
}

function changesInMap(before: unknown, after: unknown, path: Part[], isLiteral: boolean): FieldChange[] {
  const sides = [fieldsOf(before), fieldsOf(after)];
  return unique(sides.flatMap(Object.keys)).flatMap((key) => {
    const raw = sides.map((side) => getIn(side, [key]));
    if (isLiteral) return changesBetween(raw[0], raw[1], true, [...path, key]);
    const [old, now] = raw.map((value) => (isBlank(key, value) ? undefined : value));
    const defaults = sides.map((side) => defaultOf(lastKeyIn(path), side, key));
    if ((old ?? defaults[0]) === (now ?? defaults[1])) return [];
    return changesBetween(old, now, false, [...path, key]);
  });
}

function isSameAmount(path: Part[], a: unknown, b: unknown): boolean {
  if (!keysIn(path).some((key) => key === 'resources' || key === 'sizeLimit')) return false;
  const [first = 0, second = 0] = [a, b].map((side) => parseQuantity(String(side)));
  return first > 0 ? Math.abs(first - second) < 1e-9 : [a, b].every((side) => String(side) === '0');
}

/** The innermost fields that differ. Unless `isLiteral`, two spellings that the API server takes alike are the same. */
export function changesBetween(before: unknown, after: unknown, isLiteral: boolean, path: Part[] = []): FieldChange[] {
  if (isEqual(before, after) || (!isLiteral && isSameAmount(path, before, after))) return [];
  const sides = [before, after];
  if (sides.every(isValues)) return changesInMap(before, after, path, isLiteral);
  const areLists = sides.every((side) => Array.isArray(side) || (!isLiteral && side === undefined));
  const inList = areLists ? changesInList(itemsOf(before), itemsOf(after), path, isLiteral) : undefined;
  const [old, now] = sides.map((side) => (isLiteral ? side : withoutDefaults(lastKeyIn(path), side)));
  return inList ?? [{ path, before: old, after: now }];
}
