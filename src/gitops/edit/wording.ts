import { harmlessSides } from '../../journal/harmless.ts';
import { differingFields } from '../../objects/differences.ts';
import type { KubeObject } from '../../objects/kinds.ts';
import { refOf, shortName } from '../../objects/ref.ts';
import { redact } from '../../redact/redact.ts';
import { isValues } from '../yaml/data.ts';
import { type FieldChange, isItemKey, type Part } from './field-changes.ts';

export const nameOf = (object: KubeObject): string => shortName(refOf(object));

/** "containers[app].image": a pod's fields go from its spec down, as on the card. */
export function fieldName(path: Part[]): string {
  const parts = path.map((part, at) => {
    if (typeof part === 'string' && !(at === 1 && path[0] === 'data')) return `.${part}`;
    return `[${isItemKey(part) ? part.is : part}]`;
  });
  return parts.join('').replace(/^(?:(?:\.spec\.jobTemplate)?\.spec\.template\.(?:spec|metadata)(?=\.))?\./, '');
}

/** An item that comes or goes is told field by field, so that it can be written by hand. */
function leavesOf(field: string, before: unknown, after: unknown): ReturnType<typeof differingFields> {
  const whole = before ?? after;
  if (!isValues(whole) || !Object.keys(whole).length) return [{ field, before, after }];
  const leaves = differingFields(before ?? {}, after ?? {}, field);
  const empty = Object.entries(whole).filter(([, value]) => isValues(value) && !Object.keys(value).length);
  const bare = empty.map(([key]) => ({ field: `${field}.${key}`, before: before && {}, after: after && {} }));
  return [...leaves, ...bare].flatMap((leaf) =>
    isValues(leaf.before ?? leaf.after) && leaf.field !== field ? leavesOf(leaf.field, leaf.before, leaf.after) : leaf,
  );
}

/** A line for each field, with its values only where they can't be secret. */
export function describeChange(object: KubeObject, { path, before, after }: FieldChange): string[] {
  if (!path.length) return [redact(`${nameOf(object)} is ${after ? 'added' : 'removed'}`)];
  return leavesOf(fieldName(path), before, after).map((leaf) => {
    const sides = harmlessSides(leaf);
    const verb = leaf.before === undefined ? 'is added' : leaf.after === undefined ? 'is removed' : 'changes';
    const what = sides ? `${sides.before ?? 'not set'} → ${sides.after ?? 'not set'}` : verb;
    return redact(`${nameOf(object)}: ${leaf.field} ${what}`);
  });
}
