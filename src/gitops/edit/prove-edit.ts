import { redact } from '../../redact/redact.ts';
import { unique } from '../../text/words.ts';
import { type Failure, failureOf, Obstacle } from '../obstacle.ts';
import type { Recipe } from '../recipe.ts';
import type { Rendering } from '../sources.ts';
import { mayQuote, renderAgain, renderDraft } from './bench.ts';
import { Desk } from './desk.ts';
import { NO_EDITS } from './draft.ts';
import { fixOf, goalsOf } from './goals.ts';
import { Proof } from './proof.ts';
import type { ChangedFile, EditRequest, EditResult } from './request.ts';
import { NoEditError } from './request.ts';
import { Search } from './search.ts';
import { readsSecrets } from './secrets.ts';
import { usesInRecipe } from './uses.ts';
import { describeChange } from './wording.ts';
import { findLive, worldOf } from './world.ts';

/** A release, the Kustomization that holds it, and those that hold that one. */
const MOST_ANCESTORS = 3;

interface Found {
  files: (ChangedFile & { repository: string; branch: string; base: string })[];
  difference: string[];
  caveats: string[];
}

function unrenderable({ kind, reason }: Failure): NoEditError {
  return new NoEditError(
    kind === 'refused' ? 'refused' : 'unrenderable',
    `podmedic can't render it: ${reason.replace(/\.$/, '')}.`,
  );
}

/** Another source of the same Application need not render, as long as those that do hold the objects. */
async function renderAsItIs({ recipes, sources, allows, changes }: EditRequest) {
  const rendered: { recipe: Recipe; rendering: Rendering }[] = [];
  const left: { recipe: Recipe; error: NoEditError }[] = [];
  const refusal = new NoEditError(
    'refused',
    'It is deployed from a path that the config does not allow for its namespace.',
  );
  for (const recipe of recipes) {
    const outcome = usesInRecipe(recipe).every(allows)
      ? await renderDraft(recipe, { sources, allows }, NO_EDITS)
      : undefined;
    if (outcome?.ok) rendered.push({ recipe, rendering: outcome });
    else left.push({ recipe, error: outcome ? unrenderable(outcome) : refusal });
  }
  const world = worldOf(rendered.map(({ rendering }) => rendering));
  if (left[0] && changes.some(({ before }) => !findLive(world, before))) throw left[0].error;
  return { rendered, left: left.map(({ recipe }) => recipe), world };
}

async function findEdit(request: EditRequest, ancestors: number): Promise<Found> {
  const { rendered, left, world } = await renderAsItIs(request);
  const [recipes, renderings] = [rendered.map(({ recipe }) => recipe), rendered.map(({ rendering }) => rendering)];
  const goals = goalsOf(world, request.changes, recipes.some(readsSecrets));

  const again = await renderAgain(renderings, request);
  const proof = new Proof(world, worldOf(again), goals);
  const desk = await Desk.open(
    request,
    renderings.map(({ recipe }) => recipe),
    left,
    ancestors < MOST_ANCESTORS,
  );
  const end = await new Search({ recipes, bench: request, desk, proof }).from(renderings);

  const files = end.draft.files.map((file) => {
    const repository = desk.repositoryOf(file);
    const { url, branch = '', commit } = repository.checkout;
    return {
      repository: url,
      branch,
      base: commit,
      path: file.path,
      before: repository.text(file.path),
      after: file.text,
    };
  });
  const caveats = renderings.flatMap((rendering) => rendering.caveats);
  if (left.length)
    caveats.push('Another source of the Application could not be rendered, and may hold the same object.');
  const found: Found = { files, difference: proof.describe(end.world, mayQuote(end.renderings, request)), caveats };

  for (const after of end.draft.objects) {
    const { object: before, parents } = desk.deploymentOf(after);
    const above = await findEdit({ ...request, recipes: parents, changes: [{ before, after }] }, ancestors + 1);
    found.files.push(...above.files);
    found.caveats.push(...above.caveats);
  }
  return found;
}

/** Finds the narrowest edit in Git whose rendered difference is the fix and nothing else, or says why there is none. */
export async function proveEdit(request: EditRequest): Promise<EditResult> {
  try {
    const { files, difference, caveats } = await findEdit(request, 0);
    const [first] = files;
    const isOneCommit = files.every(
      ({ repository, branch }) => repository === first?.repository && branch === first.branch,
    );
    if (!first) throw new NoEditError('already', 'Git renders the same with and without this change.');
    if (!isOneCommit || unique(files.map(({ path }) => path)).length < files.length) {
      throw new NoEditError('no-place', 'The change lies in places that one pull request does not reach.');
    }
    const { repository, branch, base } = first;
    const changed = files.map(({ path, before, after }) => ({ path, before, after }));
    return { outcome: 'proved', repository, branch, base, files: changed, difference, caveats: unique(caveats) };
  } catch (thrown) {
    const isLasting = thrown instanceof Obstacle && thrown.kind !== 'outage';
    const error = isLasting ? unrenderable(failureOf(thrown)) : thrown;
    if (!(error instanceof NoEditError)) throw error;
    const byHand = request.changes.flatMap((change) =>
      fixOf(change).flatMap((field) => describeChange(change.after, field)),
    );
    return { outcome: 'none', reason: error.reason, why: redact(error.message), byHand };
  }
}
