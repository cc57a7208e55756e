import { LRUCache } from 'lru-cache';

/** An object as JSON, or as a look-alike. */
export type Base = string | Packed;

export interface Packed {
  base: Base;
  /** JSON, in threes: a value's place among all the object's values, how much of its text stays, and the rest. */
  changes?: string;
}

type Branch = Record<string, unknown>;

/** A base, with its keys, brackets and plain values in the order of its JSON. */
interface Pattern {
  base: Base;
  tokens: unknown[];
  /** Changes longer than this make an object a better base for those that follow. */
  mostChanged: number;
}

const [LIST, OBJECT, END] = [Symbol('['), Symbol('{'), Symbol('end')];
const MOST_CHANGED = 0.25;

const sizeOf = (base: Base): number => (typeof base === 'string' ? base.length : sizeOf(base.base));
const patternOf = (base: Base, tokens = tokensOf(unpack({ base }))): Pattern => ({
  base,
  tokens,
  mostChanged: sizeOf(base) * MOST_CHANGED,
});

/**
 * The pods of a workload differ in a few names and times, so each is kept as its differences from the first of its
 * family. That one is kept in the same way, beside the last object that was kept whole.
 */
export class Packer {
  private whole?: Pattern;
  private last?: Pattern & { family: string };
  private readonly byFamily = new LRUCache<string, Base>({ maxSize: 2e6, sizeCalculation: sizeOf });

  /** `family` and `earlierBase` only say where to look for a look-alike. Nothing is lost if they mislead. */
  pack(object: object, family?: string, earlierBase?: Base): Packed {
    if (!family) return this.packAlone(object);
    const likeLast = this.last?.family === family && against(object, this.last);
    const packed = likeLast || this.likeSibling(object, family, earlierBase);
    if (packed) return packed;
    const tokens = tokensOf(object);
    const key = `${family} ${tokens.length}`;
    const likeSibling = this.likeSibling(object, family, this.byFamily.get(key));
    if (likeSibling) return likeSibling;
    const first = this.packAlone(object, tokens);
    const base = first.changes ? first : first.base;
    this.byFamily.set(key, base);
    this.last = { ...patternOf(base, tokens), family };
    return { base };
  }

  private likeSibling(object: object, family: string, base: Base | undefined): Packed | undefined {
    if (!base) return undefined;
    if (base !== this.last?.base) this.last = { ...patternOf(base), family };
    return against(object, this.last);
  }

  private packAlone(object: object, tokens?: unknown[]): Packed {
    const packed = this.whole && against(object, this.whole);
    if (packed) return packed;
    this.whole = patternOf(inOnePiece(JSON.stringify(object)), tokens ?? tokensOf(object));
    return { base: this.whole.base };
  }
}

function against(object: object, { base, tokens, mostChanged }: Pattern): Packed | undefined {
  const comparison = new Comparison(tokens);
  const changes = comparison.fits(object) && JSON.stringify(comparison.differing);
  return changes && changes.length <= mostChanged ? { base, changes: inOnePiece(changes) } : undefined;
}

class Comparison {
  readonly differing: unknown[] = [];
  private next = 0;
  private place = 0;

  constructor(private readonly tokens: unknown[]) {}

  /** Whether it has the pattern's shape, so that they differ in plain values alone. */
  fits(value: unknown): boolean {
    const token = this.tokens[this.next++];
    if (!value || typeof value !== 'object') {
      if (value !== token) this.note(value, token);
      this.place++;
      return typeof token !== 'symbol';
    }
    if (token !== (Array.isArray(value) ? LIST : OBJECT)) return false;
    if (Array.isArray(value)) {
      for (const item of value) if (!this.fits(item)) return false;
    } else {
      for (const key in value) {
        const item = (value as Branch)[key];
        if (item !== undefined && (key !== this.tokens[this.next++] || !this.fits(item))) return false;
      }
    }
    return this.tokens[this.next++] === END;
  }

  private note(value: unknown, token: unknown): void {
    let kept = 0;
    if (typeof value === 'string' && typeof token === 'string')
      while (kept < value.length && value.charCodeAt(kept) === token.charCodeAt(kept)) kept++;
    this.differing.push(this.place, kept, kept ? (value as string).slice(kept) : value);
  }
}

export function unpack({ base, changes }: Packed): unknown {
  const object = typeof base === 'string' ? JSON.parse(base) : unpack(base);
  const differing: unknown[] = changes ? JSON.parse(changes) : [];
  let [place, next] = [0, 0];
  const restore = (branch: Branch) => {
    for (const key in branch) {
      if (next === differing.length) return;
      const value = branch[key];
      if (value && typeof value === 'object') restore(value as Branch);
      else if (place++ === differing[next]) {
        const [kept, rest] = [differing[next + 1] as number, differing[next + 2]];
        branch[key] = kept ? (value as string).slice(0, kept) + rest : rest;
        next += 3;
      }
    }
  };
  restore(object);
  return object;
}

function tokensOf(value: unknown, tokens: unknown[] = []): unknown[] {
  if (!value || typeof value !== 'object') tokens.push(value);
  else if (Array.isArray(value)) {
    tokens.push(LIST);
    for (const item of value) tokensOf(item, tokens);
    tokens.push(END);
  } else {
    tokens.push(OBJECT);
    for (const key in value) {
      const item = (value as Branch)[key];
      if (item === undefined) continue;
      tokens.push(key);
      tokensOf(item, tokens);
    }
    tokens.push(END);
  }
  return tokens;
}

/** V8 builds JSON as a rope, which takes half as much again until something reads it. */
const inOnePiece = (json: string) => json.trim();
