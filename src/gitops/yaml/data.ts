import { isDeepStrictEqual } from 'node:util';
import type { FieldPath, Values } from '../recipe.ts';

export const isEqual: (a: unknown, b: unknown) => boolean = isDeepStrictEqual;

export const isValues = (value: unknown): value is Values =>
  typeof value === 'object' && value !== null && !Array.isArray(value);
export const fieldsOf = (value: unknown): Values => (isValues(value) ? value : {});
export const itemsOf = (value: unknown): unknown[] => (Array.isArray(value) ? value : []);
export const textOf = (value: unknown): string => (typeof value === 'string' ? value : '');

export function getIn(value: unknown, path: FieldPath): unknown {
  return path.reduce<unknown>(
    (holder, key) =>
      typeof holder === 'object' && holder !== null && Object.hasOwn(holder, key) ? (holder as Values)[key] : undefined,
    value,
  );
}

/** A copy with the value at the path, or without what is there if the value is undefined. Missing holders are made. */
export function withValue(holder: unknown, [key, ...rest]: FieldPath, value: unknown): unknown {
  if (key === undefined) return value;
  const old = getIn(holder, [key]);
  if (old === undefined && value === undefined) return holder;
  const now = withValue(old, rest, value);
  if (typeof key === 'number') return itemsOf(holder).toSpliced(key, 1, ...(now === undefined ? [] : [now]));
  if (now !== undefined) return { ...fieldsOf(holder), [key]: now };
  return Object.fromEntries(Object.entries(fieldsOf(holder)).filter(([other]) => other !== key));
}

export function withItem(holder: unknown, path: FieldPath, item: unknown): unknown {
  return withValue(holder, path, [...itemsOf(getIn(holder, path)), item]);
}

/** The value and all that is inside it, outermost first. */
export function nodesOf(value: unknown, path: FieldPath = []): { path: FieldPath; value: unknown }[] {
  const inner = Array.isArray(value) ? [...value.entries()] : Object.entries(fieldsOf(value));
  return [{ path, value }, ...inner.flatMap(([key, item]) => nodesOf(item, [...path, key]))];
}

/** Mappings are merged, and anything else is replaced. */
export function merged(base: Values, over: Values): Values {
  const entries = Object.entries(over).map(([key, value]) => {
    const old = Object.hasOwn(base, key) ? base[key] : undefined;
    return [key, isValues(old) && isValues(value) ? merged(old, value) : value];
  });
  return { ...base, ...Object.fromEntries(entries) };
}
