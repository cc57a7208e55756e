import { posix } from 'node:path';
import { folderOf, joined } from '../../paths.ts';
import type { FieldPath, GitPath, ValueLayer } from '../../recipe.ts';
import { fieldsOf, getIn, merged, withValue } from '../../yaml/data.ts';
import type { Place } from '../draft.ts';
import type { Scene } from '../scene.ts';

const COMMON = /(^|[^a-z])(base|common|shared|globals?)([^a-z]|$)/;
const GENERAL = /^(values|defaults?)\.ya?ml$/;

/** One source of a release's values. */
export interface Layer {
  kind: 'defaults' | 'file' | 'inline' | 'parameter' | 'secret';
  values: unknown;
  /** The one value that a parameter or a Secret sets. */
  only?: FieldPath;
  place?: Place;
}

/** "a.b\.c[0]", as --set takes it. */
function parseValuePath(name: string): FieldPath {
  return [...name.matchAll(/\[(\d+)\]|((?:\\.|[^.[\\])+)/g)].map(([, index, key = '']) =>
    index ? Number(index) : key.replace(/\\(.)/g, '$1'),
  );
}

/** As Helm lays them over each other. */
export function valuesOf(layers: Layer[]): unknown {
  return layers.reduce<unknown>(
    (all, { values, only }) =>
      only ? withValue(all, only, values ?? getIn(all, only)) : merged(fieldsOf(all), fieldsOf(values)),
    {},
  );
}

/** By its name, or because later files refine it, unless it is one of a set in one folder. */
function isCommonAmong(file: GitPath, files: GitPath[]): boolean {
  const last = files.at(-1) ?? file;
  const name = posix.basename(file.path);
  if (COMMON.test(name) || /^(base|common|shared|global)$/.test(posix.basename(folderOf(file.path)))) return true;
  return file !== last && (folderOf(file.path) !== folderOf(last.path) || GENERAL.test(name));
}

/** The weakest first. */
export function layersOf({ desk, draft, rendering }: Scene): Layer[] {
  const { source, helm } = rendering.recipe;
  const given = helm?.values ?? [];
  const exists = (file: GitPath) => desk.repositoryOf(file, draft).text(file.path) !== undefined;
  const files = given.flatMap((layer) => (layer.kind === 'file' && exists(layer.file) ? [layer.file] : []));
  const chart = 'git' in source ? source.git : undefined;
  const own = chart && { ...chart, path: joined(chart.path, 'values.yaml') };

  // A chart's defaults are a release's own values only where nothing says that the chart is made for several.
  const isVariant = (path: string) =>
    /(^|\/)(values[^/]+|values\/.+|[^/]+values)\.ya?ml$/.test(path) && !/^(ci|charts|templates|tests?)\//.test(path);
  const isGeneric =
    !!chart &&
    (files.some(({ path }) => path !== own?.path) ||
      desk
        .repositoryOf(chart)
        .filesUnder(chart.path)
        .some((path) => isVariant(posix.relative(chart.path, path))));
  const defaults =
    own && !helm?.replacesDefaults && !helm?.ignoresCommits ? desk.documentsOf(draft, own, isGeneric)[0] : undefined;

  const layerOf = (layer: ValueLayer): Layer[] => {
    if (layer.kind === 'secret')
      return [
        { kind: 'secret', values: undefined, only: layer.targetPath ? parseValuePath(layer.targetPath) : undefined },
      ];
    if (layer.kind === 'values')
      return [{ kind: 'inline', values: layer.values, place: layer.origin && desk.placeOf(draft, layer.origin) }];
    if (layer.kind === 'parameter') {
      return [
        {
          kind: 'parameter',
          values: layer.value,
          only: parseValuePath(layer.name),
          place: desk.placeOf(draft, layer.origin),
        },
      ];
    }
    if (layer.kind !== 'file' || !exists(layer.file)) return [];
    const isCommon = layer.file.path === own?.path ? isGeneric : isCommonAmong(layer.file, files);
    const [place] = desk.documentsOf(draft, layer.file, isCommon);
    return [{ kind: 'file', values: place?.data, place: helm?.ignoresCommits ? undefined : place }];
  };
  const layers = given.flatMap(layerOf).sort((a, b) => Number(!!a.only) - Number(!!b.only));
  return [{ kind: 'defaults', values: helm?.replacesDefaults ? {} : rendering.defaults, place: defaults }, ...layers];
}
