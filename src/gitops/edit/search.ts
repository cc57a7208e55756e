import { MINUTE } from '../../text/duration.ts';
import { count, listOf, sortByKeys, unique } from '../../text/words.ts';
import type { Recipe } from '../recipe.ts';
import type { Rendering } from '../sources.ts';
import { isEqual } from '../yaml/data.ts';
import { type Bench, mayQuote, renderDraft } from './bench.ts';
import type { Desk } from './desk.ts';
import { type Draft, type Move, NO_EDITS } from './draft.ts';
import { type Mentions, mentionsIn } from './helm/knobs.ts';
import { helmMoves } from './helm/moves.ts';
import { kustomizeMoves } from './kustomize/moves.ts';
import { manifestMoves } from './manifests.ts';
import type { Gap, Proof, Verdict } from './proof.ts';
import { NoEditError } from './request.ts';
import { fieldName, nameOf } from './wording.ts';
import { type World, worldOf } from './world.ts';

const MOST_TRIALS = 60;
const LONGEST_SEARCH = 2 * MINUTE;

/** A draft that changes nothing but what the fix does, though perhaps not yet all of that. */
interface Position extends Verdict {
  draft: Draft;
  moves: Move[];
  renderings: Rendering[];
  world: World;
}

export interface Task {
  recipes: Recipe[];
  bench: Bench;
  desk: Desk;
  proof: Proof;
}

/** Tries edits, the narrowest first, and keeps each that brings the rendering nearer to the fix and does nothing else. */
export class Search {
  readonly #task: Task;
  readonly #tried = new Set<string>();
  readonly #deadline = Date.now() + LONGEST_SEARCH;
  /** Fields for which nothing was found. They wait, as one may yet follow from another. */
  readonly #stuck = new Set<string>();
  /** By source. No edit touches a template, so each chart is scanned once. */
  readonly #mentions: Mentions[] = [];
  /** Why the present position leads nowhere. */
  #overreach?: NoEditError;
  #hindrance?: NoEditError;

  constructor(task: Task) {
    this.#task = task;
  }

  async from(renderings: Rendering[]): Promise<Position> {
    const start = this.#positionOf(NO_EDITS, [], renderings);
    let position = start;
    const partial: Move[] = [];
    while (position.gaps.length) {
      const next = await this.#advance(position);
      if (next.gaps.length >= position.gaps.length) partial.push(...next.moves.slice(-1));
      position = next;
    }
    // A later move may have made up for one that went only part of the way, which then has no place in the edit.
    for (const move of partial) {
      const others = position.moves.filter((other) => other !== move);
      const leaner = this.#isSpent ? undefined : await this.#try(start, others);
      if (leaner && !leaner.gaps.length) position = leaner;
    }
    return position;
  }

  #positionOf(draft: Draft, moves: Move[], renderings: Rendering[]): Position {
    const world = worldOf(renderings);
    return { draft, moves, renderings, world, ...this.#task.proof.judge(world) };
  }

  async #advance(position: Position): Promise<Position> {
    [this.#overreach, this.#hindrance] = [undefined, undefined];
    const idOf = ({ key, path }: Gap) => JSON.stringify([key, path]);
    for (const gap of sortByKeys(position.gaps, (each) => [Number(this.#stuck.has(idOf(each)))])) {
      for (const move of await this.#movesFor(position, gap)) {
        const next = await this.#try(position, [move]);
        if (next) return next;
      }
      this.#stuck.add(idOf(gap));
    }
    throw this.#deadEnd(position);
  }

  get #isSpent(): boolean {
    return this.#tried.size >= MOST_TRIALS || Date.now() > this.#deadline;
  }

  #deadEnd({ gaps }: Position): NoEditError {
    const fields = unique(gaps.map(({ path, object }) => fieldName(path) || nameOf(object)));
    const within = this.#isSpent ? ` in ${this.#tried.size} trial renderings` : '';
    const why = `podmedic found no setting in Git that decides ${listOf(fields)}${within}.`;
    return this.#overreach ?? this.#hindrance ?? new NoEditError('no-place', why);
  }

  async #movesFor({ draft, renderings, world, gaps }: Position, gap: Gap): Promise<Iterable<Move>> {
    const { desk, bench } = this.#task;
    const holder = world.get(gap.key);
    const rendering = holder && renderings[holder.source];
    if (!rendering) return [];
    const twins = gaps.filter(
      (other) =>
        other !== gap && other.key === gap.key && isEqual([other.before, other.after], [gap.before, gap.after]),
    );
    const scene = { desk, draft, rendering, world, gap, twins };
    const { tool, source } = rendering.recipe;
    if (tool === 'helm') {
      const mentions = this.#mentions[holder.source] ?? (await mentionsIn(rendering, bench.sources, desk));
      this.#mentions[holder.source] = mentions;
      return helmMoves(scene, mentions);
    }
    if (tool === 'kustomize' && 'git' in source) return kustomizeMoves(scene, source.git, holder.object);
    return holder.file ? manifestMoves(scene, holder.file) : [];
  }

  #draftAfter(start: Draft, move: Move): Draft | undefined {
    let draft = start;
    for (const edit of move) {
      const result = edit(draft);
      if (result instanceof NoEditError) this.#hindrance ??= result;
      if (!result || result instanceof NoEditError) return undefined;
      draft = result;
    }
    return draft === start ? undefined : draft;
  }

  async #try(position: Position, moves: Move[]): Promise<Position | undefined> {
    const draft = this.#draftAfter(position.draft, moves.flat());
    if (!draft || this.#tried.has(JSON.stringify(draft))) return undefined;
    if (this.#isSpent) throw this.#deadEnd(position);
    this.#tried.add(JSON.stringify(draft));

    const renderings: Rendering[] = [];
    for (const recipe of this.#task.recipes) {
      const outcome = await renderDraft(recipe, this.#task.bench, draft);
      if (!outcome.ok) {
        if (outcome.kind !== 'broken')
          this.#hindrance ??= new NoEditError('no-place', `The edit can't be proved: ${outcome.reason}.`);
        return undefined;
      }
      renderings.push(outcome);
    }
    const next = this.#positionOf(draft, [...position.moves, ...moves], renderings);
    if (next.weight >= position.weight) return undefined;
    if (!next.strays.length) return next;
    const others = unique(
      next.strays.map(({ path, object }) => [fieldName(path), nameOf(object)].filter(Boolean).join(' of ')),
    );
    const what = mayQuote(renderings, this.#task.bench) ? listOf(others) : count(others.length, 'other field');
    this.#overreach ??= new NoEditError('shared', `The setting that decides it would also change ${what}.`);
    return undefined;
  }
}
