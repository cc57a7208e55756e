import { getHeapSpaceStatistics, getHeapStatistics, setFlagsFromString } from 'node:v8';

const MIB = 2 ** 20;
const SLACK = 80 * MIB;
const flags = new Map<string, number>();

/** V8 sizes itself for the machine, and not for a small pod. To be called before the libraries load. */
export function keepMemorySmall(): void {
  // Optimising the WebAssembly of fetch's HTTP parser takes 30 MiB, for a few calls to Slack.
  setFlagsFromString('--liftoff-only');
  // Little survives a young collection, so threads that share it spend more than they save.
  setFlagsFromString('--no-parallel-scavenge');
  // After one large diagnosis, V8 would put the garbage of all later ones straight into the old generation.
  setFlagsFromString('--no-allocation-site-pretenuring');
  // With its growth bounded, collecting it again and again in each lull frees little.
  setFlagsFromString('--no-memory-reducer');
  fitHeap(0);
  setInterval(() => fitHeap(getHeapStatistics().used_heap_size), 1000).unref();
}

function fitHeap(used: number): void {
  // It would grow to four times what is live before it is collected. Most of a large one is the cache, which stays.
  setFlag('heap-growing-percent', Math.round(Math.min(80, Math.max(25, (100 * SLACK) / used))));
  // The young generation's limit cannot be set once the process runs, but its next step can.
  const wanted = used && (used < 60 * MIB ? 8 : 32) * MIB;
  const young = getHeapSpaceStatistics().find(({ space_name }) => space_name === 'new_space')?.space_size ?? MIB;
  setFlag('semi-space-growth-factor', Math.max(1, Math.round(wanted / young)));
}

function setFlag(name: string, value: number): void {
  if (flags.get(name) !== value) setFlagsFromString(`--${name}=${value}`);
  flags.set(name, value);
}
