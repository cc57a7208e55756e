import type { Policy } from './config.ts';
import { readersOf } from './routing.ts';
import { isWatched } from './scope.ts';

/** Every channel that may read `own` may read `other` too, so a diagnosis in the one may tell of the other. */
export function isReadAlongWith(policy: Policy, other: string | undefined, own: string | undefined): boolean {
  if (other === own) return true;
  const readers = readersOf(policy, other);
  return isWatched(policy, other) && readersOf(policy, own).every((channel) => readers.includes(channel));
}
