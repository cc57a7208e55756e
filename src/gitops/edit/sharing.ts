import { folderOf, isManifest, isWithin, joined, pathWithin } from '../paths.ts';
import type { Recipe } from '../recipe.ts';
import { globMatcher } from '../rendering/globs.ts';
import { getIn } from '../yaml/data.ts';
import { filesOf, flatten, isKustomizationFile, type Kustomization, walk } from './kustomize/walk.ts';
import type { Repository } from './repository.ts';
import { type Use, usesInChart, usesInRecipe, usesWrittenIn } from './uses.ts';

const DEPLOYER_API = /argoproj\.io\/v1alpha1|(kustomize|helm)\.toolkit\.fluxcd\.io\/v/;

const projectOf = (url: string) =>
  url
    .replace(/(\.git)?\/*$/, '')
    .split(/[/:]/)
    .slice(-2)
    .join('/')
    .toLowerCase();

/** It only gathers what lies below it, so it is no environment of its own. */
function isIndex({ folder, fields, children, manifests }: Kustomization): boolean {
  const onlyLists = Object.keys(fields).every((key) =>
    ['apiVersion', 'kind', 'metadata', 'resources', 'bases'].includes(key),
  );
  return onlyLists && [...manifests, ...children.map((child) => child.folder)].every((path) => isWithin(path, folder));
}

function isTaken(name: string, { recurse, include, exclude }: NonNullable<Use['directory']>): boolean {
  const matches = (glob: string) => globMatcher(glob, { crossesFolders: true })(name);
  return (recurse || !name.includes('/')) && (!include || matches(include)) && !(exclude && matches(exclude));
}

/** Which files of a repository serve another deployer than ours: one in the cluster, one in Git, or an overlay. */
export class Sharing {
  readonly #repository: Repository;
  readonly #ours: Recipe[];
  readonly #others: Recipe[];
  readonly #walked = new Map<string, Kustomization>();
  #tests?: ((path: string) => boolean)[];

  constructor(repository: Repository, ours: Recipe[], others: Recipe[]) {
    this.#repository = repository;
    this.#ours = ours;
    this.#others = others;
  }

  isShared(path: string): boolean {
    this.#tests ??= this.#usesOfOthers().map((use) => this.#testOf(use));
    return this.#tests.some((test) => test(path));
  }

  #walk(folder: string): Kustomization {
    return walk(this.#repository, folder, this.#walked);
  }

  #isHere({ url, revision }: Use): boolean {
    const { branch, url: own } = this.#repository.checkout;
    const isOurBranch = !revision || revision === 'HEAD' || revision.replace(/^refs\/heads\//, '') === branch;
    return isOurBranch && (!url || /\$\{|\{\{/.test(url) || projectOf(url) === projectOf(own));
  }

  #testOf({ path: used, directory }: Use): (path: string) => boolean {
    const repository = this.#repository;
    if (used.includes('*')) return globMatcher(used, { crossesFolders: false });
    const real = repository.real(used).path;
    if (!repository.isFolder(used)) return (path) => path === real;
    // The other values files in a chart's folder serve only those who name them.
    if (repository.text(joined(used, 'Chart.yaml')) !== undefined)
      return (path) => path === joined(real, 'values.yaml');

    const root = this.#walk(used);
    const files = new Set(filesOf(root).map((file) => repository.real(file).path));
    if (root.file) return (path) => files.has(path);
    const isObject = (path: string) => /\bkind"?:/.test(repository.text(path) ?? 'kind:');
    if (directory)
      return (path) => isWithin(path, real) && isTaken(pathWithin(real, path), directory) && isObject(path);
    return (path) => files.has(path) || (isWithin(path, real) && repository.text(path) === undefined);
  }

  #usesOfOthers(): Use[] {
    const repository = this.#repository;
    const usesHere = (recipes: Recipe[]) => recipes.flatMap(usesInRecipe).filter((use) => this.#isHere(use));
    const files = repository.filesUnder('');
    const all = files.filter(isKustomizationFile).map((file) => this.#walk(folderOf(file)));
    const ours = usesHere(this.#ours)
      .filter(({ path }) => repository.isFolder(path))
      .flatMap(({ path }) => flatten(this.#walk(path)));
    const overlays = all.filter((node) => !ours.includes(node) && !isIndex(node));
    return [
      ...usesHere(this.#others),
      ...overlays.map(({ folder }) => ({ path: folder })),
      ...this.#usesWrittenInGit(files, all),
      ...files
        .filter((file) => /(^|\/)Chart\.yaml$/.test(file))
        .flatMap((file) => usesInChart(file, repository.documents(file)[0])),
    ];
  }

  /** One mention under our deployer's name is taken to be our deployer. A second is the same name in another cluster. */
  #usesWrittenInGit(files: string[], all: Kustomization[]): Use[] {
    const repository = this.#repository;
    const environments = all.filter((node) => !isIndex(node));
    const inner = new Set(environments.flatMap((node) => flatten(node).slice(1)));
    const built = environments.filter((node) => !inner.has(node)).map((node) => new Set(filesOf(node)));
    const mentioned = new Set<string>();
    return files
      .filter((file) => isManifest(file) && DEPLOYER_API.test(repository.text(file) ?? ''))
      .flatMap((file) =>
        repository.documents(file).flatMap((document) => {
          const [kind, name] = [getIn(document, ['kind']), getIn(document, ['metadata', 'name'])];
          const isNamesake = this.#ours.some(
            ({ deployer }) => deployer.kind === kind && deployer.metadata.name === name,
          );
          const isOne = isNamesake && built.filter((used) => used.has(file)).length < 2;
          const uses = usesWrittenIn(document).filter((use) => this.#isHere(use));
          const others = uses.filter(({ path }) => !isOne || mentioned.has(path));
          if (isOne) for (const { path } of uses) mentioned.add(path);
          return others;
        }),
      );
  }
}
