import type { KubeObject } from '../../objects/kinds.ts';
import { keyOf, type ObjectRef, refOf } from '../../objects/ref.ts';
import type { GitPath, Origin, Recipe } from '../recipe.ts';
import { openTree } from '../rendering/tree.ts';
import { editYaml } from '../yaml/edit-yaml.ts';
import { type Draft, type Edit, isSameFile, type Place, partOf, textIn } from './draft.ts';
import { Repository } from './repository.ts';
import type { EditRequest } from './request.ts';
import { NoEditError } from './request.ts';
import { Sharing } from './sharing.ts';
import { usesInRecipe } from './uses.ts';
import { nameOf } from './wording.ts';

const ALIAS = /[:,[-] *\*[\w-]+/;

const keyOfTree = ({ url, revision }: GitPath) => `${url} ${revision}`;
const keyOfObject = (object: KubeObject) => keyOf(refOf(object));

/** The files and objects that a deployer renders from, and the right to edit each. */
export class Desk {
  readonly #request: EditRequest;
  readonly #repositories = new Map<string, { repository: Repository; sharing: Sharing }>();
  readonly #objects = new Map<string, { object: KubeObject; parents: Recipe[] }>();

  private constructor(request: EditRequest) {
    this.#request = request;
  }

  /** `left` are the deployer's sources that don't render. Nothing can be proved of them, so they count as others'. */
  static async open(request: EditRequest, recipes: Recipe[], left: Recipe[], hasParents: boolean): Promise<Desk> {
    const desk = new Desk(request);
    for (const recipe of recipes) {
      const isAnothers = ({ deployer }: Recipe) => keyOfObject(deployer) !== keyOfObject(recipe.deployer);
      for (const path of usesInRecipe(recipe).filter((path) => !desk.#repositories.has(keyOfTree(path)))) {
        const repository = new Repository(await openTree(request.sources, path), path);
        const sharing = new Sharing(repository, recipes, [...left, ...(request.others ?? []).filter(isAnothers)]);
        desk.#repositories.set(keyOfTree(path), { repository, sharing });
      }
      for (const object of [recipe.deployer, ...recipe.consulted.filter(({ kind }) => kind === 'ConfigMap')]) {
        if (desk.#objects.has(keyOfObject(object))) continue;
        desk.#objects.set(keyOfObject(object), {
          object,
          parents: hasParents ? await request.recipesDeploying(object) : [],
        });
      }
    }
    return desk;
  }

  #opened(file: GitPath) {
    const opened = this.#repositories.get(keyOfTree(file));
    if (!opened) throw new Error(`No recipe names the repository of ${file.path}`);
    return opened;
  }

  repositoryOf(file: GitPath, draft?: Draft): Repository {
    const { repository } = this.#opened(file);
    return draft ? repository.with(draft.files) : repository;
  }

  /** The object as it is live, and the recipes of what deploys it. */
  deploymentOf(object: KubeObject) {
    return this.#objects.get(keyOfObject(object)) ?? { object, parents: [] };
  }

  allows(file: GitPath): boolean {
    return this.#request.allows(file) && this.#request.allows(this.repositoryOf(file).real(file.path));
  }

  /** `isCommon` is the caller's word that the file is laid out for several environments, whoever uses it today. */
  hindranceOf(file: GitPath, isCommon = false): NoEditError | undefined {
    const { repository, sharing } = this.#opened(file);
    if (!this.allows(file))
      return new NoEditError('refused', 'The value is set outside the paths that the config allows.');
    if (!repository.checkout.branch) {
      return new NoEditError('pinned', `It is deployed from ${file.revision}, which is no branch to merge into.`);
    }
    if (!isCommon && !sharing.isShared(repository.real(file.path).path)) return undefined;
    const why = `${file.path || 'The folder'} ${isCommon ? 'may serve' : 'serves'} other environments too`;
    return new NoEditError('shared', `${why}, and podmedic found no narrower place in Git.`);
  }

  /** `change` is given nothing for a new file. */
  rewriteFile(file: GitPath, change: (text?: string) => string | undefined, isCommon = false): Edit {
    return (draft) => {
      const hindrance = this.hindranceOf(file, isCommon);
      const repository = this.repositoryOf(file, draft);
      const text = hindrance ? undefined : change(repository.text(file.path));
      // Bytes that are not UTF-8 would not be written back as they were.
      if (text === undefined || text.includes('\ufffd')) return hindrance;
      const real = repository.real(file.path);
      return { ...draft, files: [...draft.files.filter((other) => !isSameFile(other, real)), { ...real, text }] };
    };
  }

  documentsOf(draft: Draft, file: GitPath, isCommon = false): Place[] {
    const documents = this.repositoryOf(file, draft).documents(file.path);
    return (documents.length ? documents : [null]).map((data, index) => ({
      data,
      hindrance: () => this.hindranceOf(file, isCommon),
      rewrite: (change) => (now) => {
        const edited = this.rewriteFile(file, (text) => editYaml(text ?? '', index, change), isCommon)(now);
        const text = this.repositoryOf(file, now).text(file.path) ?? '';
        if (edited || !ALIAS.test(text) || change(data) === undefined) return edited;
        return new NoEditError('shared', `In ${file.path}, other settings share the value through a YAML anchor.`);
      },
    }));
  }

  objectAt(draft: Draft, ref: ObjectRef): Place | undefined {
    const key = keyOf(ref);
    const known = this.#objects.get(key);
    if (!known) return undefined;
    const isIt = (object: KubeObject) => keyOfObject(object) === key;
    const hindrance = () => {
      const name = nameOf(known.object);
      const isOthers = ({ deployer, consulted }: Recipe) =>
        !this.#objects.has(keyOfObject(deployer)) && consulted.some(isIt);
      if (this.#request.others?.some(isOthers)) return new NoEditError('shared', `${name} serves other releases too.`);
      const why = `It would have to be set in ${name}, which podmedic did not find in Git.`;
      return known.parents.length ? undefined : new NoEditError('no-place', why);
    };
    return {
      data: draft.objects.find(isIt) ?? known.object,
      hindrance,
      rewrite: (change) => (now) => {
        const changed = change(now.objects.find(isIt) ?? known.object) as KubeObject | undefined;
        return (
          hindrance() ?? (changed && { ...now, objects: [...now.objects.filter((other) => !isIt(other)), changed] })
        );
      },
    };
  }

  placeOf(draft: Draft, origin: Origin): Place | undefined {
    const whole = 'file' in origin ? this.documentsOf(draft, origin.file)[0] : this.objectAt(draft, origin.object);
    return whole && (origin.isText ? textIn : partOf)(whole, origin.field);
  }
}
