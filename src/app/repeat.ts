import { SECOND } from '../text/duration.ts';
import type { Needs } from './context.ts';

/**
 * Runs a chore until the process stops. While it keeps failing, only the first failure is logged. Chores keep to whole
 * seconds, so that an idle process wakes once for many.
 */
export function repeat(
  { stopping, log, clock }: Needs<'stopping' | 'log' | 'clock'>,
  what: string,
  interval: number,
  chore: () => unknown,
): void {
  const grain = Math.min(interval, SECOND);
  const untilNext = (now = clock.now()) => Math.round((now + interval) / grain) * grain - now;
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
