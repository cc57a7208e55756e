import { type Image, parseImage } from '../../../objects/image.ts';
import { fieldsOf, getIn, isEqual, itemsOf, textOf, withItem } from '../../yaml/data.ts';
import { type Move, setIn } from '../draft.ts';
import { isImageChange } from '../pieces.ts';
import type { Scene } from '../scene.ts';
import type { Layer, Lineage } from './layers.ts';

/** Argo CD writes an entry as `kustomize edit set image` takes it: "name=other:tag". */
function entryOf(written: unknown) {
  if (typeof written !== 'string') return fieldsOf(written);
  const [name = '', image = name] = written.split('=');
  return { name: parseImage(name).name, newName: parseImage(image).name };
}

function entryFor(entry: Record<string, unknown>, old: Image, now: Image) {
  return {
    ...entry,
    ...(old.name !== now.name && { newName: now.name }),
    ...(old.tag !== now.tag && { newTag: now.tag }),
    // A new tag alone takes the digest away, and a digest alone the tag.
    ...((old.digest || now.digest) && { newTag: now.tag, digest: now.digest }),
  };
}

/** `images` and `replicas`: the entries that the layer has, or else a new one. */
export function* transformerMoves(scene: Scene, layer: Layer, { names }: Lineage, isNew: boolean): Generator<Move> {
  const { gap, rendering } = scene;
  const { place } = layer;
  const entriesOf = (list: string) => [...itemsOf(getIn(place.data, [list])).entries()].reverse();
  const isArgo = layer.isDeployer && rendering.recipe.controller === 'argocd';

  if (isImageChange(gap)) {
    const [old, now] = [parseImage(textOf(gap.before)), parseImage(textOf(gap.after))];
    const found = entriesOf('images').filter(
      ([, written]) => (entryOf(written).newName ?? entryOf(written).name) === old.name,
    );
    const spell = (written: unknown) => {
      if (!isArgo) return entryFor(fieldsOf(written), old, now);
      const { name } = entryOf(written);
      return name === now.name && !textOf(written).includes('=') ? gap.after : `${name}=${gap.after}`;
    };
    if (!isNew) for (const [index, written] of found) yield [setIn(place, ['images', index], spell(written))];
    else if (!found.length) yield [place.rewrite((data) => withItem(data, ['images'], spell({ name: old.name })))];
  }

  if (isEqual(gap.path, ['spec', 'replicas']) && gap.after !== undefined) {
    const found = entriesOf('replicas').filter(([, entry]) => names.includes(textOf(getIn(entry, ['name']))));
    const entry = { name: names[0], count: gap.after };
    if (!isNew) for (const [index] of found) yield [setIn(place, ['replicas', index, 'count'], gap.after)];
    else if (!found.length && (isArgo || !layer.isDeployer))
      yield [place.rewrite((data) => withItem(data, ['replicas'], entry))];
  }
}
