import type { FieldPath } from '../../recipe.ts';
import { isTemplate } from '../../rendering/chart-files.ts';
import type { Rendering, Sources } from '../../sources.ts';
import { getIn, nodesOf } from '../../yaml/data.ts';
import type { Desk } from '../desk.ts';
import { type Layer, valuesOf } from './layers.ts';

const MENTION = /\.Values((?:\.[A-Za-z_]\w*)+)/g;
const KEY = /(?<![\w./-])([\w./-]+):(?!\S)/g;
const NAME = /^[\s-]*name: *["']?([\w.-]+)/g;

/** A value of the chart that may decide a field. */
export interface Knob {
  path: FieldPath;
  value: unknown;
  /** How many keys of its path the release's own values lack. */
  newKeys: number;
  /** The keys and names that stand by it in the templates. */
  neighbours: string[];
}

/** By "a.b.c". Templates name values that values.yaml leaves out, and show what a value with a name of its own is for. */
export type Mentions = Map<string, string[]>;

async function templatesOf({ recipe: { source }, inputs }: Rendering, sources: Sources, desk: Desk): Promise<string[]> {
  if ('git' in source)
    return inputs
      .filter(({ path }) => isTemplate(path))
      .map(({ path }) => desk.repositoryOf(source.git).text(path) ?? '');
  return [...(await sources.chart(source.chart)).files].flatMap(([path, bytes]) =>
    isTemplate(path) ? [String(bytes)] : [],
  );
}

export async function mentionsIn(rendering: Rendering, sources: Sources, desk: Desk): Promise<Mentions> {
  const mentions: Mentions = new Map();
  for (const lines of (await templatesOf(rendering, sources, desk)).map((text) => text.split('\n'))) {
    for (const [at, line] of lines.entries()) {
      if (!line.includes('.Values.')) continue;
      const near = line.search(KEY) >= 0 ? [line, lines[at - 1]] : [lines[at - 1], lines[at + 1]];
      const words = near.flatMap((text = '') =>
        [...text.matchAll(KEY), ...text.matchAll(NAME)].map(([, word = '']) => word),
      );
      for (const [, path = ''] of line.matchAll(MENTION)) {
        mentions.set(path.slice(1), [...new Set([...(mentions.get(path.slice(1)) ?? []), ...words])]);
      }
    }
  }
  return mentions;
}

export function knobsOf(layers: Layer[], mentions: Mentions): Knob[] {
  const [values, given] = [valuesOf(layers), valuesOf(layers.slice(1))];
  const unset = [...mentions.keys()].map((name) => name.split('.')).filter((path) => getIn(values, path) === undefined);
  return [...nodesOf(values), ...unset.map((path) => ({ path, value: undefined }))].map(({ path, value }) => ({
    path,
    value,
    newKeys: path.filter((_, at) => getIn(given, path.slice(0, at + 1)) === undefined).length,
    neighbours: mentions.get(path.join('.')) ?? [],
  }));
}
