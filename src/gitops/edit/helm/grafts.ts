import type { FieldPath } from '../../recipe.ts';
import { fieldsOf, getIn, isEqual, isValues, itemsOf, nodesOf } from '../../yaml/data.ts';
import { fieldAt, isItemKey, locate, type Part } from '../field-changes.ts';
import { isScalar } from '../pieces.ts';
import type { Gap } from '../proof.ts';
import type { Assignment } from './assign.ts';
import type { Guess } from './guesses.ts';
import type { Knob } from './knobs.ts';
import { standsFor } from './likeness.ts';

/** Many charts take a map by name where Kubernetes has a list: `env: {NAME: value}`. */
function asEntry(item: unknown, key: string): unknown {
  const { [key]: _, ...rest } = fieldsOf(item);
  return item && (isEqual(Object.keys(rest), ['value']) ? rest.value : rest);
}

/** The assignment that makes the change inside a value, given the rest of the field's path from there. */
function graft(node: unknown, at: FieldPath, [part, ...rest]: Part[], after: unknown): Assignment | undefined {
  if (part === undefined) {
    const fits =
      (node ?? '') === '' ||
      after === undefined ||
      (isScalar(node) === isScalar(after) && isValues(node) === isValues(after));
    return fits && !isEqual(node, after) ? { path: at, value: after } : undefined;
  }
  if (isScalar(node) && node !== '') return undefined;
  if (isItemKey(part) && isValues(node)) {
    const [name, entry] = [String(part.is), getIn(node, [String(part.is)])];
    if (!rest.length) return graft(entry, [...at, name], [], asEntry(after, part.key));
    return graft(entry, [...at, name], isEqual(rest, ['value']) && !isValues(entry) ? [] : rest, after);
  }
  const [key] = locate(node, [part, ...rest.slice(0, 1).filter((next) => typeof next === 'string')]) ?? [];
  if (key === undefined || (typeof key === 'string' ? Array.isArray(node) : isValues(node))) return undefined;
  return graft(getIn(node, [key]), [...at, key], rest, after);
}

/** The value holds some of what is rendered beside the field, so the template seems to copy it out. */
function isCopiedOut(value: unknown, rendered: unknown): boolean {
  const items = itemsOf(rendered);
  if (Array.isArray(value)) return value.some((item) => items.some((other) => isEqual(item, other)));
  const beside = Array.isArray(rendered)
    ? Object.fromEntries(items.map((item) => [getIn(item, ['name']), getIn(item, ['value'])]))
    : rendered;
  return Object.entries(fieldsOf(value)).some(
    ([key, item]) => isScalar(item) && String(getIn(beside, [key])) === String(item),
  );
}

/** A map is set leaf by leaf, so that what the chart has beside those stays. A block that is off is turned on. */
function spread(knob: Knob, { path, value }: Assignment): Assignment[] {
  if (getIn(knob.value, ['enabled']) === true && value === undefined && isEqual(path, knob.path)) {
    return [{ path: [...path, 'enabled'], value: false }];
  }
  const old = getIn(knob.value, path.slice(knob.path.length));
  const isLeaf = (node: { path: FieldPath; value: unknown }) =>
    !Object.keys(fieldsOf(node.value)).length &&
    node.path.every((key) => typeof key === 'string') &&
    !isEqual(getIn(old, node.path), node.value);
  const leaves = isValues(old) && isValues(value) ? nodesOf(value).filter(isLeaf) : [{ path: [], value }];
  const switches = getIn(knob.value, ['enabled']) === false ? [{ path: [...knob.path, 'enabled'], value: true }] : [];
  return [...switches, ...leaves.map((leaf) => ({ path: [...path, ...leaf.path], value: leaf.value }))];
}

/** Guesses in which the value is a piece of the object as Kubernetes spells it, such as `resources`. */
export function graftsOn(knob: Knob, gap: Gap): Guess[] {
  const holdsContainer = !knob.path.length || getIn(knob.value, ['image']) !== undefined;
  return gap.path.flatMap((part, at) => {
    const [head, rest] = [gap.path.slice(0, at + 1), gap.path.slice(at + 1)];
    const guess = (merit: number, assignment?: Assignment) =>
      assignment ? [{ merit, assignments: spread(knob, assignment) }] : [];
    const isNamed = typeof part === 'string' && standsFor(knob, part);
    const isCopy = !!knob.path.length && isCopiedOut(knob.value, fieldAt(gap.object, head));
    const whole = fieldAt(gap.wanted, head);
    const isOfContainer = holdsContainer && /^(initC|c)ontainers$/.test(String(gap.path[at - 1]));
    const isOfWorkload = isEqual(rest, ['replicas']) && getIn(knob.value, ['containers']) !== undefined;
    return [
      ...(isNamed || isCopy ? guess(isCopy ? 5 : 3, graft(knob.value, knob.path, rest, gap.after)) : []),
      // A chart may fall back on a preset for as long as the value is empty.
      ...(isNamed &&
      rest.length &&
      isValues(whole) &&
      !Object.keys(fieldsOf(knob.value)).length &&
      !rest.some(isItemKey)
        ? guess(2.5, graft(knob.value, knob.path, [], whole))
        : []),
      // A library chart reads values that neither its values.yaml nor its templates spell out.
      ...(isOfContainer || isOfWorkload ? guess(0, graft(knob.value, knob.path, rest, gap.after)) : []),
    ];
  });
}
