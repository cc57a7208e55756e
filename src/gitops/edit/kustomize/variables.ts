import { refOf } from '../../../objects/ref.ts';
import { textOf } from '../../yaml/data.ts';
import { type Move, type Place, setIn } from '../draft.ts';
import { type Part, withChange } from '../field-changes.ts';
import { asPartOf, asTemplateOf, piecesOf } from '../pieces.ts';
import { NoEditError } from '../request.ts';
import type { Scene } from '../scene.ts';
import { fieldName } from '../wording.ts';

const VARIABLE = /(?<!\$)\$\{(\w+)(?::?[=-]([^}]*))?[^}]*\}/g;

export interface Setting {
  place: Place;
  path: Part[];
  value: unknown;
}

export const hasVariables = ({ value }: Setting) => JSON.stringify(value).search(VARIABLE) >= 0;

/**
 * For a field that Flux fills in. Its variables stay, as their values may be secret or differ between clusters: the
 * edit is of the words around them, or of the Kustomization's own `substitute`, which wins over every other source.
 */
export function* variableMoves({ desk, draft, gap, rendering: { recipe } }: Scene, setting: Setting): Generator<Move> {
  const template = textOf(setting.value);
  const known = Object.assign(
    {},
    ...(recipe.variables ?? []).map((layer) => ('variables' in layer ? layer.variables : {})),
  );
  const deployer = desk.objectAt(draft, refOf(recipe.deployer));
  for (const piece of piecesOf(gap)) {
    for (const [, name = '', fallback = ''] of template.matchAll(VARIABLE)) {
      const value = asPartOf(textOf(known[name]) || fallback, piece);
      if (deployer && value !== undefined) yield [setIn(deployer, ['spec', 'postBuild', 'substitute', name], value)];
    }
    const after = asTemplateOf(template, piece);
    if (after !== undefined)
      yield [setting.place.rewrite((data) => withChange(data, { ...gap, path: setting.path, after }))];
  }
  yield [
    () => new NoEditError('no-place', `${fieldName(gap.path)} comes from a variable that podmedic can't set in Git.`),
  ];
}
