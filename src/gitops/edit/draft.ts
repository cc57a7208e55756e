import type { KubeObject } from '../../objects/kinds.ts';
import type { FieldPath, GitPath } from '../recipe.ts';
import type { EditedFile } from '../sources.ts';
import { getIn, withValue } from '../yaml/data.ts';
import { readDocuments, withinText } from '../yaml/edit-yaml.ts';
import type { NoEditError } from './request.ts';

/** The edits so far. */
export interface Draft {
  files: EditedFile[];
  /** Deployers and ConfigMaps of values, whose own place in Git is sought afterwards. */
  objects: KubeObject[];
}

/** Gives nothing where it can't be made, and the hindrance where it may not. */
export type Edit = (draft: Draft) => Draft | NoEditError | undefined;

/** Edits that are tried together. */
export type Move = Edit[];

/** Something that holds data: a document of a file, an object, or a part of either. */
export interface Place {
  data: unknown;
  hindrance(): NoEditError | undefined;
  rewrite(change: (data: unknown) => unknown): Edit;
}

export const NO_EDITS: Draft = { files: [], objects: [] };

export const isSameFile = (a: GitPath, b: GitPath) => a.url === b.url && a.revision === b.revision && a.path === b.path;

export function partOf(place: Place, field: FieldPath): Place {
  return {
    data: getIn(place.data, field),
    hindrance: place.hindrance,
    rewrite: (change) =>
      place.rewrite((data) => {
        const changed = change(getIn(data, field));
        return changed === undefined ? undefined : withValue(data, field, changed);
      }),
  };
}

/** The YAML that a string holds. */
export function textIn(place: Place, field: FieldPath): Place {
  const text = getIn(place.data, field);
  return {
    data: typeof text === 'string' ? readDocuments(text)[0] : undefined,
    hindrance: place.hindrance,
    rewrite: (change) => place.rewrite((data) => withinText(data, field, change)),
  };
}

export function setIn(place: Place, field: FieldPath, value: unknown): Edit {
  return place.rewrite((data) => withValue(data, field, value));
}
