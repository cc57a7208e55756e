import type { Needs } from './context.ts';

/** A timer may fire just before its time, which must not count as a turn of its own. */
const EARLY = 2;

/**
 * Runs a chore until the process stops. While it keeps failing, only the first failure is logged. Chores keep to whole
 * multiples of their intervals, so that an idle process wakes once for many.
 */
export function repeat(
  { stopping, log, clock }: Needs<'stopping' | 'log' | 'clock'>,
  what: string,
  interval: number,
  chore: () => unknown,
): void {
  const untilNext = () => interval - ((clock.now() + EARLY) % interval) + EARLY;
  const loop = async () => {
    for (let wasFailing = false; !stopping.aborted; await clock.sleep(untilNext())) {
      try {
        await chore();
        wasFailing = false;
      } catch (error) {
        if (!wasFailing && !stopping.aborted) log.warn({ error }, `cannot ${what}`);
        wasFailing = true;
      }
    }
  };
  void loop();
}
