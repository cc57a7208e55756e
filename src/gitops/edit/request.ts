import type { KubeObject } from '../../objects/kinds.ts';
import type { GitPath, Recipe } from '../recipe.ts';
import type { Sources } from '../sources.ts';

/** A whole object, as it is live and as the fix would leave it. */
export interface ChangedObject {
  before: KubeObject;
  after: KubeObject;
}

export interface EditRequest {
  /** All those of the deployer. */
  recipes: Recipe[];
  changes: ChangedObject[];
  sources: Sources;
  /** Asked of each path that a deployer names, and of each file to edit. */
  allows(file: GitPath): boolean;
  /** The recipes of what deploys an Application, Kustomization, HelmRelease or ConfigMap of values; else none. */
  recipesDeploying(object: KubeObject): Promise<Recipe[]>;
  /** The recipes of the cluster's other deployers. A file that one of them uses is shared, and stays as it is. */
  others?: Recipe[];
}

export interface ChangedFile {
  path: string;
  /** Absent for a new file. Neither text is masked. */
  before?: string;
  after: string;
}

export interface ProvedEdit {
  outcome: 'proved';
  repository: string;
  branch: string;
  /** The commit on which it was proved. */
  base: string;
  files: ChangedFile[];
  /** A line for each rendered field that changes, without values that could be secret. */
  difference: string[];
  /** What the proof could not take into account, as sentences. */
  caveats: string[];
}

type NoEditReason =
  /** A path is outside those allowed, or the config forbids a source. */
  | 'refused'
  /** The files don't render as they are, or podmedic can't render them. */
  | 'unrenderable'
  /** The render does not hold the object. */
  | 'not-held'
  /** Git has neither the live value nor the fix's. */
  | 'moved'
  /** Git holds the fix, and the cluster has not taken it. */
  | 'already'
  /** The fix is only of `replicas`, which Git leaves open, so that nothing would revert it. */
  | 'undeclared'
  /** The deployer follows a tag or a commit. */
  | 'pinned'
  /** The place that decides the value serves others too, and there is no narrower one. */
  | 'shared'
  | 'no-place';

/** Ends the search. Its message is a sentence for people. */
export class NoEditError extends Error {
  readonly reason: NoEditReason;

  constructor(reason: NoEditReason, why: string) {
    super(why);
    this.reason = reason;
  }
}

/** Its texts hold no value that could be secret. */
export interface NoEdit {
  outcome: 'none';
  reason: NoEditReason;
  /** A sentence. */
  why: string;
  /** A line for each field to change. */
  byHand: string[];
}

/** An outage is no result: it is thrown as an Obstacle, as trying again may help. */
export type EditResult = ProvedEdit | NoEdit;
