import type { KubeObject } from '../../objects/kinds.ts';
import { keyOf, refOf } from '../../objects/ref.ts';
import type { GitPath } from '../recipe.ts';
import type { Rendering } from '../sources.ts';
import { isGenerated, withoutHash } from './generated-names.ts';

export interface Rendered {
  object: KubeObject;
  /** An index into the deployer's recipes. */
  source: number;
  file?: GitPath;
}

/** All that a deployer renders, by each object's key. */
export type World = Map<string, Rendered>;

function keyIn(object: KubeObject, namespace?: string): string {
  const ref = refOf(object);
  return keyOf({ ...ref, namespace: /^ClusterRole/.test(ref.kind) ? undefined : ref.namespace || namespace });
}

/** Where two sources hold one object, the last wins. */
export function worldOf(renderings: Rendering[]): World {
  return new Map(
    renderings.flatMap(({ objects, recipe }, source) =>
      objects.map(({ object, file }) => [keyIn(object, recipe.namespace), { object, source, file }]),
    ),
  );
}

/** A generated ConfigMap is still the same one when its content, and so its hash, has changed in Git. */
export function findLive(world: World, live: KubeObject): string | undefined {
  const key = keyIn(live);
  if (world.has(key)) return key;
  const isKin = (other: string) => isGenerated(other) && withoutHash(other) === withoutHash(key);
  return isGenerated(key) ? [...world.keys()].find(isKin) : undefined;
}
