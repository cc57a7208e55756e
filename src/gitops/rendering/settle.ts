import { readValues } from '../documents.ts';
import { Obstacle } from '../obstacle.ts';
import { childOf, quoted } from '../paths.ts';
import type { GitPath, Recipe, ValueLayer } from '../recipe.ts';
import { sourceRecipe } from '../recipes/argo.ts';
import { globMatcher } from './globs.ts';
import type { Job } from './job.ts';
import { kustomizationIn } from './kustomization.ts';
import type { Tree } from './tree.ts';

/** Decides what Argo CD leaves to the repository: override files, the tool, and patterns among the values files. */
export async function settle(job: Job): Promise<Recipe> {
  let { recipe } = job;
  if ('git' in recipe.source) {
    const { path } = recipe.source.git;
    const tree = await job.open(recipe.source.git);
    if (tree.kindOf(path) !== 'folder')
      throw new Obstacle('broken', `there is no folder ${quoted(path)} in ${tree.checkout.url}`);
    if (recipe.controller === 'argocd') recipe = overridden(job, tree, path);
    if (recipe.tool === 'detect') recipe = { ...recipe, tool: detect(tree, path) };
  }
  if (recipe.tool !== 'helm' || !recipe.helm || recipe.controller !== 'argocd') return recipe;
  return { ...recipe, helm: { ...recipe.helm, values: await withoutPatterns(job, recipe.helm.values) } };
}

function overridden(job: Job, tree: Tree, folder: string): Recipe {
  const { deployer, field, capabilities } = job.recipe;
  const { name, namespace } = deployer.metadata;
  // An Application outside Argo CD's own namespace goes by both names.
  const overrides = ['', `-${name}`, `-${namespace}_${name}`]
    .map((suffix) => childOf(folder, `.argocd-source${suffix}.yaml`))
    .filter((path) => tree.kindOf(path) === 'file')
    .map((path) => ({ file: tree.locate(path), settings: readValues(job.read(tree, path).toString(), quoted(path)) }));
  return overrides.length ? sourceRecipe(deployer, field, capabilities, overrides) : job.recipe;
}

function detect(tree: Tree, folder: string): Recipe['tool'] {
  if (kustomizationIn(tree, folder)) return 'kustomize';
  return tree.kindOf(childOf(folder, 'Chart.yaml')) ? 'helm' : 'directory';
}

/** A file counts once: where it is named, else where a pattern first finds it. */
async function withoutPatterns(job: Job, layers: ValueLayer[]): Promise<ValueLayer[]> {
  const keyOf = ({ url, revision, path }: GitPath) => JSON.stringify([url, revision, path]);
  const named = new Set(layers.flatMap((layer) => (layer.kind === 'file' ? keyOf(layer.file) : [])));
  const seen = new Set<string>();
  const settled: ValueLayer[] = [];
  for (const layer of layers) {
    if (layer.kind !== 'file') {
      settled.push(layer);
      continue;
    }
    const isPattern = /[*?[]/.test(layer.file.path);
    for (const file of isPattern ? await matches(job, layer.file, layer.isOptional) : [layer.file]) {
      if (seen.has(keyOf(file)) || (isPattern && named.has(keyOf(file)))) continue;
      seen.add(keyOf(file));
      settled.push({ ...layer, file });
    }
  }
  return settled;
}

async function matches(job: Job, pattern: GitPath, isOptional?: boolean): Promise<GitPath[]> {
  const tree = await job.open(pattern);
  const fixed = pattern.path.slice(0, pattern.path.search(/[*?[{]/));
  const paths = tree
    .filesUnder(fixed.slice(0, Math.max(0, fixed.lastIndexOf('/'))))
    .filter(globMatcher(pattern.path, { crossesFolders: false }));
  if (!paths.length && !isOptional) throw new Obstacle('broken', `no values file matches ${quoted(pattern.path)}`);
  // A folder's own files come before those of its folders.
  const order = (path: string) => path.replace(/[^/]*$/, '\0$&');
  return paths.sort((one, other) => (order(one) < order(other) ? -1 : 1)).map((path) => ({ ...pattern, path }));
}
