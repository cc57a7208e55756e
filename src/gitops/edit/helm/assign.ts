import { groupBy, sortByKeys } from '../../../text/words.ts';
import type { FieldPath } from '../../recipe.ts';
import { getIn, nodesOf, withValue } from '../../yaml/data.ts';
import type { Move } from '../draft.ts';
import { overlap } from '../field-changes.ts';
import { isScalar } from '../pieces.ts';
import { NoEditError } from '../request.ts';
import { type Layer, valuesOf } from './layers.ts';

/** Gives one of a chart's values, or takes it away. */
export interface Assignment {
  path: FieldPath;
  value: unknown;
}

/** Helm never merges lists, so a layer sets a whole list or none of it. */
function unitOf(path: FieldPath): FieldPath {
  const index = path.findIndex((key) => typeof key === 'number');
  return index < 0 ? path : path.slice(0, index);
}

function decides({ kind, values, only }: Layer, path: FieldPath): boolean {
  if (only) return overlap(only, path);
  return kind === 'secret' || getIn(values, unitOf(path)) !== undefined;
}

/** The layers in which the value would win, the narrowest first: the one that sets it now, a file, the deployer. */
function layersFor(layers: Layer[], path: FieldPath): Layer[] {
  const winner = Math.max(
    layers.findLastIndex((layer) => decides(layer, path)),
    0,
  );
  const able = layers.slice(winner).filter((layer) => layer.place && (!layer.only || decides(layer, path)));
  const isUnused = (layer: Layer) => layer.kind === 'inline' && nodesOf(layer.values).length < 2;
  return sortByKeys(able, (layer) => [
    Number(isUnused(layer)),
    Number(layer.kind === 'defaults'),
    Number(layer !== layers[winner]),
    Number(layer.kind !== 'file'),
    -layers.indexOf(layer),
  ]);
}

function assigned(data: unknown, { path, value }: Assignment, layer: Layer, layers: Layer[]): unknown {
  if (layer.kind === 'parameter') {
    if (!isScalar(value) || layer.only?.length !== path.length) return undefined;
    return String(value);
  }
  const lower = layers.slice(0, layers.indexOf(layer));
  const below = valuesOf(lower);
  const unit = unitOf(path);
  const list = unit.length < path.length ? (getIn(data, unit) ?? getIn(below, unit)) : undefined;
  // A list from the cluster may have had secrets filled into it, so it is not copied.
  const isFromCluster = lower.findLast((other) => decides(other, path))?.kind === 'inline';
  if (list && isFromCluster && getIn(data, unit) === undefined) return undefined;
  const held = list === undefined ? data : withValue(data, unit, list);
  const mustHide = value === undefined && unit === path && getIn(below, path) !== undefined;
  return withValue(held ?? {}, path, mustHide ? null : value);
}

/** Writes each in the narrowest layer that is ours alone. Those of one layer go together, as they may share an anchor. */
export function moveFor(layers: Layer[], assignments: Assignment[]): Move {
  const groups = groupBy(assignments, ({ path }) => {
    const able = layersFor(layers, path);
    return able.find(({ place }) => !place?.hindrance()) ?? able[0];
  });
  return [...groups].map(([layer, group]) =>
    layer?.place
      ? layer.place.rewrite((data) => group.reduce((now, each) => assigned(now, each, layer, layers), data))
      : () => new NoEditError('no-place', 'The value may come from a Secret, which podmedic neither reads nor edits.'),
  );
}
