import { diffArrays } from 'diff';
import type { FieldPath } from '../recipe.ts';
import { getIn, isEqual, isValues } from './data.ts';

/** `add` makes a key, or puts an item in before the index. */
export interface Step {
  op: 'set' | 'add' | 'remove';
  path: FieldPath;
  value?: unknown;
}

function isSameItem(a: unknown, b: unknown): boolean {
  const name = getIn(a, ['name']);
  return isEqual(a, b) || (name !== undefined && name === getIn(b, ['name']));
}

function stepInList(now: unknown[], wanted: unknown[], path: FieldPath): Step | undefined {
  const at = [...Array(Math.max(now.length, wanted.length)).keys()].find(
    (index) => !isEqual(now[index], wanted[index]),
  );
  if (at === undefined) return undefined;
  const [first, second] = diffArrays(now.slice(at), wanted.slice(at), { comparator: isSameItem });
  if (first?.added) return { op: 'add', path: [...path, at], value: wanted[at] };
  if (first?.removed && !second?.added) return { op: 'remove', path: [...path, at] };
  return nextStep(now[at], wanted[at], [...path, at]);
}

/** The first of the smallest steps from one value to another. Adding comes before removing, which could empty a map. */
export function nextStep(now: unknown, wanted: unknown, path: FieldPath = []): Step | undefined {
  if (isEqual(now, wanted)) return undefined;
  if (Array.isArray(now) && Array.isArray(wanted) && now.length && wanted.length) return stepInList(now, wanted, path);
  if (!isValues(now) || !isValues(wanted) || !Object.keys(now).length || !Object.keys(wanted).length) {
    return { op: 'set', path, value: wanted };
  }
  for (const [key, value] of Object.entries(wanted)) {
    const step = Object.hasOwn(now, key)
      ? nextStep(now[key], value, [...path, key])
      : { op: 'add' as const, path: [...path, key], value };
    if (step) return step;
  }
  const gone = Object.keys(now).find((key) => !Object.hasOwn(wanted, key));
  return gone === undefined ? undefined : { op: 'remove', path: [...path, gone] };
}
