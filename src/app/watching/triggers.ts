import { LRUCache } from 'lru-cache';
import { keyOf, type ObjectRef } from '../../objects/ref.ts';
import { SECOND } from '../../text/duration.ts';

export interface DueTrigger {
  ref: ObjectRef;
  isTrouble: boolean;
  /** Many others have just shown the same sign, so an unrelated failure should go ahead of it. */
  isCommon?: true;
}

interface Entry extends DueTrigger {
  /** When each sign was last seen. */
  signs: Map<string, number>;
  takenAt: number;
  dueAt?: number;
}

/** Long enough for what one write sets off in several watches to arrive together. */
const GATHER_FOR = 10;
const MOST_ENTRIES = 50_000;
const COMMON_FROM = 4;

/**
 * Coalesces before Redis: a storm is thousands of events about a few workloads. A new sign is passed on at once, and
 * more of the same only now and then. Its size is bounded by the workloads, however long Redis is away.
 */
export class Triggers {
  private readonly entries = new Map<string, Entry>();
  /** When `takeDue` next has something to give. */
  nextDueAt = Number.POSITIVE_INFINITY;
  /** How many subjects have shown each sign of trouble without a lull. */
  private readonly spread = new LRUCache<string, { subjects: number; at: number }>({ max: 1000 });

  constructor(private readonly recheck: number) {}

  add(ref: ObjectRef, isTrouble: boolean, sign: string, now: number): void {
    const key = keyOf(ref);
    let entry = this.entries.get(key);
    if (!entry) {
      if (this.entries.size >= MOST_ENTRIES) return;
      entry = { ref, isTrouble, signs: new Map(), takenAt: Number.NEGATIVE_INFINITY };
      this.entries.set(key, entry);
    }
    const isNew = now - (entry.signs.get(sign) ?? Number.NEGATIVE_INFINITY) > this.recheck;
    const dueAt = Math.max(now + GATHER_FOR, entry.takenAt + (isNew ? SECOND / 2 : this.recheck));
    entry.signs.set(sign, now);
    if (isTrouble && isNew) entry.isCommon = this.isCommon(sign, now) || undefined;
    entry.isTrouble ||= isTrouble;
    entry.dueAt = Math.min(entry.dueAt ?? dueAt, dueAt);
    this.nextDueAt = Math.min(this.nextDueAt, entry.dueAt);
  }

  takeDue(now: number): DueTrigger[] {
    const due: DueTrigger[] = [];
    this.nextDueAt = Number.POSITIVE_INFINITY;
    for (const [key, entry] of this.entries) {
      if (entry.dueAt === undefined && now - entry.takenAt > this.recheck) this.entries.delete(key);
      if (entry.dueAt === undefined) continue;
      if (entry.dueAt > now) {
        this.nextDueAt = Math.min(this.nextDueAt, entry.dueAt);
        continue;
      }
      due.push({ ref: entry.ref, isTrouble: entry.isTrouble, isCommon: entry.isCommon });
      Object.assign(entry, { takenAt: now, dueAt: undefined, isTrouble: false });
      for (const [sign, seenAt] of entry.signs) if (now - seenAt > this.recheck) entry.signs.delete(sign);
    }
    return due;
  }

  /** For a trigger that could not be passed on. */
  putBack({ ref, isTrouble }: DueTrigger, retryAt: number): void {
    this.add(ref, isTrouble, 'put back', retryAt);
    const entry = this.entries.get(keyOf(ref));
    if (entry) entry.dueAt = retryAt;
  }

  private isCommon(sign: string, now: number): boolean {
    const { subjects = 0, at = now } = this.spread.get(sign) ?? {};
    const spread = { subjects: now - at > this.recheck ? 1 : subjects + 1, at: now };
    this.spread.set(sign, spread);
    return spread.subjects >= COMMON_FROM;
  }
}
