import { getHeapStatistics, setFlagsFromString } from 'node:v8';

const LARGE = 80 * 2 ** 20;

/** V8 sizes itself for the machine, and not for a small pod. To be called before the libraries load. */
export function keepMemorySmall(): void {
  // The heap would grow to four times what is live before it is collected.
  setFlagsFromString('--heap-growing-percent=40');
  // Optimising the WebAssembly of fetch's HTTP parser takes 30 MiB, for a few calls to Slack.
  setFlagsFromString('--liftoff-only');
  // The young generation would grow to 32 MiB, which pays only beside a large cache.
  setFlagsFromString('--semi-space-growth-factor=1');
  const timer = setInterval(() => {
    if (getHeapStatistics().used_heap_size < LARGE) return;
    setFlagsFromString('--semi-space-growth-factor=2');
    clearInterval(timer);
  }, 1000).unref();
}
