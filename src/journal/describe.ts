import { shortName } from '../objects/ref.ts';
import { listOf } from '../text/words.ts';
import { type FieldChange, type JournalEntry, keyOfField } from './entry.ts';

const MOST_NAMED = 3;
export const VERBS = { created: 'was created', changed: 'changed', deleted: 'was deleted' };

export function describeField({ field, how, before, after }: FieldChange): string {
  const name = keyOfField(field) ?? field;
  if (before !== undefined || after !== undefined) return `${name} ${before ?? 'not set'} → ${after ?? 'not set'}`;
  return how === 'changed' ? name : `${name} (${how})`;
}

/** "on 2026-03-01 at 12:00 UTC". Unlike "2 minutes ago", it stays true on a card. */
export function timeInWords(at: number): string {
  const stamp = new Date(at).toISOString();
  return `on ${stamp.slice(0, 10)} at ${stamp.slice(11, 16)} UTC`;
}

export function describeEntry({ object, action, at, manager, fields, unlisted = 0, inferred }: JournalEntry): string {
  const head = `${shortName(object)} ${VERBS[action]} ${timeInWords(at)}${manager ? `, by ${manager}` : ''}`;
  if (!fields.length) return head;
  const more = Math.max(0, fields.length - MOST_NAMED) + unlisted;
  const named = [...fields.slice(0, MOST_NAMED).map(describeField), ...(more ? [`${more} more`] : [])];
  const isOneOf = inferred && named.length > 1;
  return `${head}: ${isOneOf ? 'at least one of ' : ''}${listOf(named, named.length)}`;
}
