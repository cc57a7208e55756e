import { folderOf, isManifest, isWithin, joined } from '../../paths.ts';
import type { Values } from '../../recipe.ts';
import { KUSTOMIZATION_NAMES } from '../../rendering/kustomization.ts';
import { fieldsOf, getIn, itemsOf, textOf } from '../../yaml/data.ts';
import type { Repository } from '../repository.ts';

export interface Kustomization {
  folder: string;
  /** Absent in a folder of plain manifests, for which Flux makes one up. */
  file?: string;
  fields: Values;
  manifests: string[];
  children: Kustomization[];
}

export const isKustomizationFile = (path: string) => KUSTOMIZATION_NAMES.includes(path.split('/').at(-1) ?? '');

const kustomizationIn = (repository: Repository, folder: string) =>
  KUSTOMIZATION_NAMES.map((name) => joined(folder, name)).find((path) => repository.text(path) !== undefined);

const pathsIn = (folder: string, entries: unknown[]) =>
  entries
    .map(textOf)
    .filter((entry) => entry && !/\n|:\/\//.test(entry))
    .map((entry) => joined(folder, entry))
    .filter((path) => !path.startsWith('..'));

function plainEntries(repository: Repository, folder: string): string[] {
  const files = repository.filesUnder(folder);
  const folders = files.filter(isKustomizationFile).map(folderOf);
  const isLoose = (path: string) => !folders.some((other) => other !== path && isWithin(path, other));
  return [...files.filter(isManifest), ...folders].filter(isLoose);
}

/** A folder's kustomization, with all those that it builds on. */
export function walk(repository: Repository, folder: string, seen = new Map<string, Kustomization>()): Kustomization {
  const known = seen.get(folder);
  if (known) return known;
  const file = kustomizationIn(repository, folder);
  const fields = fieldsOf(file && repository.documents(file)[0]);
  const node: Kustomization = { folder, file, fields, manifests: [], children: [] };
  seen.set(folder, node);
  const listed = [fields.resources, fields.bases, fields.components].flatMap(itemsOf);
  for (const path of file ? pathsIn(folder, listed) : plainEntries(repository, folder)) {
    if (repository.isFolder(path)) node.children.push(walk(repository, path, seen));
    else node.manifests.push(path);
  }
  return node;
}

/** Each once, the outermost first. */
export function flatten(root: Kustomization): Kustomization[] {
  const all = new Set([root]);
  for (const { children } of all) for (const child of children) all.add(child);
  return [...all];
}

/** Every file that building it reads. */
export function filesOf(root: Kustomization): string[] {
  return flatten(root).flatMap(({ folder, file, fields, manifests }) => {
    const inEach = (lists: unknown[], keys: string[]) =>
      lists.flatMap(itemsOf).flatMap((entry) => keys.flatMap((key) => getIn(entry, [key])));
    const named = [
      ...[fields.patchesStrategicMerge, fields.patches, fields.transformers, fields.generators].flatMap(itemsOf),
      ...inEach([fields.patches, fields.patchesJson6902, fields.replacements], ['path']),
      ...inEach([fields.helmCharts], ['valuesFile', 'additionalValuesFiles']),
      ...inEach([fields.configMapGenerator, fields.secretGenerator], ['files', 'envs', 'env']),
    ];
    const paths = named.map((entry) => textOf(entry).replace(/^[^=\n]*=/, ''));
    return [...(file ? [file] : []), ...manifests, ...pathsIn(folder, paths)];
  });
}
