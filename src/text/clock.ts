import { setTimeout as delay } from 'node:timers/promises';
import { SECOND } from './duration.ts';

/** Use cases tell the time and wait only through this, so that a test can pass half an hour in a moment. */
export interface Clock {
  now(): number;
  sleep(milliseconds: number): Promise<void>;
}

export const systemClock: Clock = { now: () => Date.now(), sleep: (milliseconds) => delay(milliseconds) };

/** Asks until there is an answer, or `within` has passed. */
export async function pollFor<T>(
  clock: Clock,
  within: number,
  ask: () => Promise<T | undefined | false>,
): Promise<T | undefined> {
  for (const deadline = clock.now() + within; ; await clock.sleep(100)) {
    const answer = await ask();
    if (answer || clock.now() >= deadline) return answer || undefined;
  }
}

/** Kubernetes gives times in whole seconds, by another machine's clock. */
export const CLOCK_SLACK = 2 * SECOND;

/** Options for an LRUCache whose entries age by `clock`. By default it keeps a time of its own. */
export function expiringAfter(ttl: number, clock: Clock) {
  return { ttl, perf: clock, ttlResolution: 0 };
}
