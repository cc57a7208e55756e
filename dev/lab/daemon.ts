import { spawn } from 'node:child_process';
import { basename } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';

const KEPT_OUTPUT = 4_000_000;
const START_TIMEOUT_MS = 180_000;
const STOP_TIMEOUT_MS = 30_000;

interface Exit {
  code: number | null;
  signal: NodeJS.Signals | null;
}

export type Daemon = ReturnType<typeof startDaemon>;

const running = new Set<() => void>();
const killAll = () => {
  for (const kill of running) kill();
};

/** Runs a server as a child process that ends with this one. */
export function startDaemon(file: string, args: string[], options: { env?: NodeJS.ProcessEnv; cwd?: string } = {}) {
  const child = spawn(file, args, { ...options, stdio: ['ignore', 'pipe', 'pipe'] });
  let output = '';
  const keep = (text: string) => {
    output += text;
    if (output.length > 2 * KEPT_OUTPUT) output = output.slice(-KEPT_OUTPUT);
  };
  for (const stream of [child.stdout, child.stderr]) stream.setEncoding('utf8').on('data', keep);
  const kill = () => void child.kill('SIGKILL');
  if (!running.size) process.once('exit', killAll);
  running.add(kill);
  const exited = new Promise<Exit>((resolve) => {
    child.on('error', (error) => {
      keep(error.message);
      resolve({ code: null, signal: null });
    });
    child.on('exit', (code, signal) => resolve({ code, signal }));
  }).finally(() => {
    running.delete(kill);
    if (!running.size) process.off('exit', killAll);
  });

  async function stop(signal: NodeJS.Signals = 'SIGTERM'): Promise<Exit> {
    child.kill(signal);
    const lastResort = setTimeout(kill, STOP_TIMEOUT_MS);
    return exited.finally(() => clearTimeout(lastResort));
  }

  return {
    pid: child.pid,
    exited,
    stop,
    /** Standard output and standard error so far. */
    output: () => output,
    /** Waits until the check passes. If the process ends or takes too long, the error shows its last words. */
    async until(isReady: () => unknown): Promise<void> {
      const deadline = Date.now() + START_TIMEOUT_MS;
      const passes = async () => isReady();
      while (!(await passes().catch(() => false))) {
        const ended = !running.has(kill);
        await sleep(100);
        if (!ended && Date.now() < deadline) continue;
        await stop();
        throw new Error(`${basename(file)} ${ended ? 'ended' : 'did not get ready'}:\n${output.slice(-3000)}`);
      }
    },
  };
}
