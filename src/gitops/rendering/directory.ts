import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import { Obstacle } from '../obstacle.ts';
import { pathWithin, quoted } from '../paths.ts';
import type { Recipe } from '../recipe.ts';
import type { RenderedObject } from '../sources.ts';
import { globMatcher } from './globs.ts';
import type { Job } from './job.ts';
import { objectsIn } from './objects.ts';
import type { Tree } from './tree.ts';

/** Argo CD's plain directory of manifests. */
export async function renderDirectory(job: Job, tree: Tree, folder: string, options: Recipe['directory'] = {}) {
  const [isIncluded, isExcluded] = [options.include, options.exclude].map((glob) =>
    glob ? globMatcher(glob, { crossesFolders: true }) : undefined,
  );
  const paths = (options.recurse ? tree.filesUnder(folder) : tree.entries(folder).map(({ path }) => path))
    .filter((path) => /\.(ya?ml|json|jsonnet)$/.test(path))
    .filter((path) => (isIncluded?.(pathWithin(folder, path)) ?? true) && !isExcluded?.(pathWithin(folder, path)))
    .filter((path) => tree.kindOf(path) === 'file');

  const rendered: RenderedObject[] = [];
  for (const path of paths) {
    // PowerShell's `>` writes UTF-16.
    const text = legacyHookDecode(job.read(tree, path));
    if (text.includes('+argocd:skip-file-rendering')) continue;
    if (path.endsWith('.jsonnet'))
      throw new Obstacle('unsupported', `${quoted(path)} is Jsonnet, which podmedic doesn't run`);
    // Argo CD passes over other YAML, such as a values file, even if it is not valid.
    if (!['apiVersion', 'kind', 'metadata'].every((key) => text.includes(key))) continue;
    const file = tree.locate(path);
    for (const object of await objectsIn(job, text, quoted(path))) rendered.push({ object, file });
  }
  return rendered;
}
