import type { Clock } from './clock.ts';

/** A sleep that others can cut short. It serves one sleeper. */
export class Alarm {
  private sleeper?: { until: number; wake(): void };

  constructor(private readonly clock: Clock) {}

  sleepUntil(time: number): Promise<void> {
    return new Promise((wake) => {
      this.sleeper = { until: Number.POSITIVE_INFINITY, wake };
      this.bringForward(time);
    });
  }

  bringForward(time: number): void {
    const { sleeper, clock } = this;
    if (!sleeper || time >= sleeper.until) return;
    sleeper.until = time;
    void clock.sleep(Math.max(0, time - clock.now())).then(sleeper.wake);
  }
}
