import { parseImage } from '../../objects/image.ts';
import type { KubeObject } from '../../objects/kinds.ts';
import { count, unique } from '../../text/words.ts';
import {
  changesBetween,
  type FieldChange,
  isDeployer,
  lastKeyIn,
  overlap,
  startsWith,
  withNewItemLast,
} from './field-changes.ts';
import { isRenamed, renamed } from './generated-names.ts';
import { type Goal, isStamp } from './goals.ts';
import { isImageChange, weightOf } from './pieces.ts';
import { describeChange } from './wording.ts';
import type { World } from './world.ts';

/** A field in which a rendered object is not what it must be. */
export interface Gap extends FieldChange {
  key: string;
  /** As rendered, or as wanted if it is missing. */
  object: KubeObject;
  wanted?: KubeObject;
}

export interface Verdict {
  /** What is left of the fix. */
  gaps: Gap[];
  weight: number;
  /** What changed besides. */
  strays: Gap[];
}

function gapsBetween(key: string, object?: KubeObject, wanted?: KubeObject): Gap[] {
  const either = object ?? wanted;
  if (!either) return [];
  return changesBetween(object, wanted, isDeployer(either)).map((change) => ({
    ...change,
    key,
    object: either,
    wanted,
  }));
}

const gapsOf = (from: World, to: World) =>
  unique([...from.keys(), ...to.keys()]).flatMap((key) => gapsBetween(key, from.get(key)?.object, to.get(key)?.object));

/** Judges renderings against the one from before any edit. */
export class Proof {
  readonly #before: World;
  readonly #goals: Goal[];
  readonly #noise: Gap[];

  /** `again` is a second rendering of the same files, which shows what a chart makes up each time. */
  constructor(before: World, again: World, goals: Goal[]) {
    this.#before = before;
    this.#goals = goals;
    this.#noise = gapsOf(before, again).filter((gap) => !this.#isOfFix(gap));
  }

  judge(after: World): Verdict {
    const { world, names } = this.#underOldNames(after);
    const wanted = new Map(this.#before);
    for (const { key, wanted: object, changes } of this.#goals) {
      wanted.set(key, { object: changes.reduce(withNewItemLast, object), source: 0 });
      const rendered = world.get(key);
      if (rendered) world.set(key, { ...rendered, object: changes.reduce(withNewItemLast, rendered.object) });
    }
    for (const [key, rendered] of world) world.set(key, { ...rendered, object: renamed(rendered.object, names) });

    const all = gapsOf(world, wanted).filter((gap) => !this.#isNoise(gap) && !this.#follows(gap));
    const gaps = all
      .filter((gap) => this.#isOfFix(gap))
      .sort((a, b) => Number(isImageChange(b)) - Number(isImageChange(a)));
    const weight = gaps.reduce((sum, gap) => sum + weightOf(gap), 0);
    return { gaps, weight, strays: all.filter((gap) => !gaps.includes(gap)) };
  }

  /** The fix first, then what follows from it, which is only counted unless `mayQuote`. */
  describe(after: World, mayQuote: boolean): string[] {
    const all = gapsOf(this.#before, this.#underOldNames(after).world).filter((gap) => !this.#isNoise(gap));
    const [fix, rest] = [all.filter((gap) => this.#isOfFix(gap)), all.filter((gap) => !this.#isOfFix(gap))];
    const lines = (mayQuote ? [...fix, ...rest] : fix).flatMap((gap) => describeChange(gap.object, gap));
    if (mayQuote || !rest.length) return lines;
    return [...lines, `and ${count(rest.length, 'checksum, name or label', 'checksums, names or labels')} with it`];
  }

  #isOfFix({ key, path }: Gap): boolean {
    return this.#goals.some((goal) => goal.key === key && goal.changes.some((change) => overlap(change.path, path)));
  }

  #isNoise(gap: Gap): boolean {
    // An object with a random name comes and goes.
    const isFleeting = (noise: Gap) =>
      !gap.path.length && noise.object.kind === gap.object.kind && !this.#before.has(gap.key) && !this.#isOfFix(gap);
    return this.#noise.some(
      (noise) =>
        (noise.key === gap.key && startsWith(gap.path, noise.path)) || (!noise.path.length && isFleeting(noise)),
    );
  }

  #follows(gap: Gap): boolean {
    const { path, before: rendered, after: wanted } = gap;
    if (this.#isOfFix(gap) || typeof rendered !== 'string' || typeof wanted !== 'string') return false;
    const isDigest = (least: number) =>
      [rendered, wanted].every((side) => /^[0-9a-f]+$/.test(side) && side.length >= least);
    if (path.at(-2) === 'annotations' && isDigest(isStamp(path) ? 5 : 32)) return true;
    const tellsVersion = path.at(-3) === 'metadata' && /version$/i.test(lastKeyIn(path));
    return (
      tellsVersion &&
      this.#goals
        .flatMap(({ changes }) => changes.filter(isImageChange))
        .some(
          ({ before, after }) =>
            parseImage(String(before)).tag === wanted && parseImage(String(after)).tag === rendered,
        )
    );
  }

  /** A ConfigMap of the fix whose name holds a hash goes by its old key. `names` leads from new names to old. */
  #underOldNames(after: World): { world: World; names: Map<string, string> } {
    const [world, names] = [new Map(after), new Map<string, string>()];
    for (const { key, wanted } of this.#goals.filter(({ key }) => !after.has(key))) {
      const found = [...world].find(([other, { object }]) => !this.#before.has(other) && isRenamed(wanted, object));
      if (!found) continue;
      world.delete(found[0]);
      world.set(key, found[1]);
      names.set(found[1].object.metadata.name, wanted.metadata.name);
    }
    return { world, names };
  }
}
