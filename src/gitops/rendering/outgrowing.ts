import type { ChildProcess } from 'node:child_process';
import { readFile } from 'node:fs/promises';

const LOOK_EVERY = 20;

/**
 * Linux checks `ulimit -d` too late for memory that Go has reserved first, so one huge allocation can get past it.
 * Where there is no /proc, nothing is noticed.
 */
export function onOutgrowing(child: ChildProcess, bytes: number, act: () => void): void {
  const timer = setInterval(async () => {
    const status = await readFile(`/proc/${child.pid}/status`, 'utf8').catch(() => '');
    if (Number(/^RssAnon:\s+(\d+) kB/m.exec(status)?.[1]) * 1024 > bytes) act();
  }, LOOK_EVERY);
  child.once('close', () => clearInterval(timer));
}
