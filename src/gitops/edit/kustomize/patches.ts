import { RE2JS } from 're2js';
import { stringify } from 'yaml';
import { fieldsOf, getIn, itemsOf, textOf, withItem } from '../../yaml/data.ts';
import { type Move, type Place, textIn } from '../draft.ts';
import { fieldAt, type Part, withChange } from '../field-changes.ts';
import { changeInPlace } from '../manifests.ts';
import type { Scene } from '../scene.ts';
import type { Layer, Lineage } from './layers.ts';
import { operationsFor, pathInOperation, withMerge } from './patch-forms.ts';
import type { Setting } from './variables.ts';

function matches(pattern: unknown, names: string[]): boolean {
  try {
    return !pattern || names.some((name) => RE2JS.matches(String(pattern), name));
  } catch {
    return false;
  }
}

/** The layer's patches that may reach the object, the last first, as that one wins. */
export function patchesIn(scene: Scene, layer: Layer, names: string[]): Place[] {
  const { desk, draft, gap } = scene;
  const inFile = (name: string) => {
    const found = layer.fileAt(name);
    return found ? desk.documentsOf(draft, found.file, found.isCommon) : [];
  };
  return ['patchesStrategicMerge', 'patches', 'patchesJson6902']
    .flatMap((list) =>
      itemsOf(getIn(layer.place.data, [list])).flatMap((entry, index) => {
        const { path, target } = fieldsOf(entry);
        const file = typeof entry === 'string' && !entry.includes('\n') ? entry : textOf(path);
        const inline = typeof entry === 'string' ? [list, index] : [list, index, 'patch'];
        return (file ? inFile(file) : [textIn(layer.place, inline)]).filter(({ data }) => {
          const { kind, name } = fieldsOf(
            target ?? { ...fieldsOf(getIn(data, ['metadata'])), kind: getIn(data, ['kind']) ?? '-' },
          );
          return !!data && matches(kind, [gap.object.kind]) && matches(name, names);
        });
      }),
    )
    .reverse();
}

/** Where in a patch the gap's field would stand. */
function pathsIn({ gap }: Scene, { data }: Place): Part[][] {
  if (!Array.isArray(data)) return [gap.path];
  return data
    .flatMap((operation, index) => {
      const rest = pathInOperation(operation, gap);
      return rest ? [[index, 'value', ...rest]] : [];
    })
    .reverse();
}

/** What the patch says of the field. */
export function settingsIn(scene: Scene, patch: Place): Setting[] {
  return pathsIn(scene, patch)
    .map((path) => ({ place: patch, path, value: fieldAt(patch.data, path) }))
    .filter(({ value }) => value !== undefined);
}

/** Changes the field in a patch that sets it. */
export function* changeInPatch(scene: Scene, patch: Place): Generator<Move> {
  const { gap } = scene;
  if (!Array.isArray(patch.data)) {
    if (settingsIn(scene, patch).length) yield* changeInPlace(scene, patch);
    return;
  }
  for (const path of pathsIn(scene, patch)) {
    const dropsOperation = gap.after === undefined && path.length === 2;
    yield [patch.rewrite((data) => withChange(data, { ...gap, path: dropsOperation ? path.slice(0, 1) : path }))];
  }
}

export function addToPatch({ gap }: Scene, patch: Place): Move {
  return [patch.rewrite((data) => (Array.isArray(data) ? [...data, ...operationsFor(gap)] : withMerge(data, gap)))];
}

/** A merge reads best, but Kustomize puts the items that it names first, which the proof may not accept. */
export function* newPatches({ gap, world }: Scene, layer: Layer, { names }: Lineage): Generator<Move> {
  const { apiVersion, kind, metadata } = gap.object;
  const hasNamesake = [...world].some(
    ([key, { object }]) => key !== gap.key && object.kind === kind && object.metadata.name === metadata.name,
  );
  const targets = names.flatMap((name) => [
    { kind, name },
    ...(hasNamesake ? [{ kind, name, namespace: metadata.namespace }] : []),
  ]);
  for (const target of targets) {
    const merge = withMerge({ apiVersion, kind, metadata: { name: target.name } }, gap);
    for (const body of [merge, operationsFor(gap)].filter(Boolean)) {
      const patch = stringify(body, { compat: 'yaml-1.1', lineWidth: 0 });
      yield [layer.place.rewrite((data) => withItem(data, ['patches'], { target, patch }))];
    }
  }
}
