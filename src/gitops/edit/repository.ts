import { unique } from '../../text/words.ts';
import { Obstacle } from '../obstacle.ts';
import { isWithin } from '../paths.ts';
import type { GitPath } from '../recipe.ts';
import type { Tree } from '../rendering/tree.ts';
import type { Checkout, EditedFile } from '../sources.ts';
import { readDocuments } from '../yaml/edit-yaml.ts';

/** Another team's broken link or huge file is no reason to give up. The rendering refuses one of ours. */
function unlessRefused<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch (error) {
    if (error instanceof Obstacle) return undefined;
    throw error;
  }
}

/** One commit's files, with a draft's over them. Each text is parsed once. */
export class Repository {
  readonly #tree: Tree;
  readonly #at: GitPath;
  readonly #edited: EditedFile[];
  readonly #parsed: Map<string, unknown[]>;

  constructor(tree: Tree, at: GitPath, edited: EditedFile[] = [], parsed = new Map<string, unknown[]>()) {
    this.#tree = tree;
    this.#at = at;
    this.#edited = edited.filter(({ url, revision }) => url === at.url && revision === at.revision);
    this.#parsed = parsed;
  }

  get checkout(): Checkout {
    return this.#tree.checkout;
  }

  with(edited: EditedFile[]): Repository {
    return new Repository(this.#tree, this.#at, edited, this.#parsed);
  }

  at(path: string): GitPath {
    return { url: this.#at.url, revision: this.#at.revision, path };
  }

  /** Where its links lead. */
  real(path: string): GitPath {
    return this.at(unlessRefused(() => this.#tree.realPath(path)) ?? path);
  }

  text(path: string): string | undefined {
    const real = this.real(path).path;
    return this.#edited.find((file) => file.path === real)?.text ?? unlessRefused(() => this.#tree.text(path));
  }

  isFolder(path: string): boolean {
    return unlessRefused(() => this.#tree.kindOf(path)) === 'folder';
  }

  filesUnder(folder: string): string[] {
    const added = this.#edited.map(({ path }) => path).filter((path) => isWithin(path, folder));
    return unique([...this.#tree.filesUnder(folder), ...added]);
  }

  documents(path: string): unknown[] {
    const text = this.text(path) ?? '';
    const documents = this.#parsed.get(text) ?? readDocuments(text);
    this.#parsed.set(text, documents);
    return documents;
  }
}
