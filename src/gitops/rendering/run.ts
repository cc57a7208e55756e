import { execFile } from 'node:child_process';
import { mkdirSync, writeFileSync } from 'node:fs';
import { mkdtemp, realpath, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { promisify } from 'node:util';
import pLimit from 'p-limit';
import { redact } from '../../redact/redact.ts';
import { Obstacle } from '../obstacle.ts';
import { pathFrom, quoted } from '../paths.ts';
import type { Job } from './job.ts';
import { onOutgrowing } from './outgrowing.ts';

export type Files = Map<string, Buffer | string>;

export interface Run {
  program: 'helm' | 'kustomize';
  args: string[];
  files: Files;
  /** Puts the repository's names for files into an error. */
  reword(message: string): string;
}

const oneAtATime = pLimit(1);
/** A template can ask for any amount of memory. The limit on CPU time ends a renderer that has outlived podmedic. */
const WITH_LIMITS = 'ulimit -d "$1"; ulimit -t "$2"; ulimit -c 0; shift 2; exec "$@"';
const NOT_FOUND = 127;

/** Runs a renderer in a new folder that holds only the given files, and gives what it printed. */
export function run(job: Job, command: Run): Promise<string> {
  const queuedAt = Date.now();
  return oneAtATime(async () => {
    job.excuse(Date.now() - queuedAt);
    const folder = await realpath(await mkdtemp(join(tmpdir(), 'podmedic-render-')));
    try {
      for (const [path, content] of command.files) write(folder, path, content);
      return await execute(job, command, folder);
    } finally {
      await rm(folder, { recursive: true, force: true });
    }
  });
}

function write(folder: string, path: string, content: Buffer | string): void {
  const target = join(folder, pathFrom('', path));
  try {
    mkdirSync(dirname(target), { recursive: true });
    writeFileSync(target, content);
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    throw new Obstacle(
      code === 'ENOSPC' ? 'outage' : 'broken',
      `${quoted(path)} can't be written for rendering (${code})`,
    );
  }
}

async function execute(job: Job, { program, args, reword }: Run, folder: string) {
  const { memoryBytes, outputBytes } = job.limits;
  const timeout = job.timeLeft();
  const home = join(folder, 'home');
  const limits = [memoryBytes / 1024, timeout / 500].map((limit) => String(Math.ceil(limit)));
  let isTooLarge = false;
  try {
    const running = promisify(execFile)('/bin/sh', ['-c', WITH_LIMITS, 'sh', ...limits, program, ...args], {
      cwd: folder,
      // With no KUBERNETES_SERVICE_HOST and an empty home there is no cluster, and there are no plugins.
      env: {
        PATH: process.env.PATH,
        HOME: home,
        TMPDIR: folder,
        GOMAXPROCS: '2',
        GOMEMLIMIT: String(Math.ceil(memoryBytes / 3)),
      },
      ...{ timeout, killSignal: 'SIGKILL', maxBuffer: outputBytes },
    });
    onOutgrowing(running.child, memoryBytes, () => {
      isTooLarge = true;
      running.child.kill('SIGKILL');
    });
    return (await running).stdout;
  } catch (error) {
    const {
      code,
      killed,
      signal,
      stderr = '',
    } = error as { code?: number | string; killed?: boolean; signal?: string; stderr?: string };
    if (code === NOT_FOUND) throw new Obstacle('unsupported', `${program} is not on podmedic's PATH`);
    if (code === 'ERR_CHILD_PROCESS_STDIO_MAXBUFFER')
      throw new Obstacle('limit', `${program} printed over ${outputBytes / 1e6} MB`);
    if (killed && !isTooLarge) throw job.tooSlow();
    if (signal || /^(fatal error|runtime): .*(out of memory|cannot allocate|stack)/m.test(stderr)) {
      throw new Obstacle('limit', `${program} needed over ${Math.round(memoryBytes / 2 ** 20)} MiB of memory`);
    }
    if (typeof code === 'string')
      throw new Obstacle('broken', `${program} can't be started with these options (${code})`);
    const complaint = stderr.slice(Math.max(0, stderr.search(/^Error: /m))).slice(0, 10_000);
    throw new Obstacle('broken', `${program} failed: ${brief(reword(complaint.replaceAll(`${folder}/`, '')))}`);
  }
}

/** Both programs put the cause last. */
function brief(complaint: string): string {
  const line = redact(complaint.replace(/^Error: |Use --debug flag.*/g, ''))
    .replace(/\s+/g, ' ')
    .trim();
  return line.length > 400 ? `${line.slice(0, 100)} … ${line.slice(-300)}` : line;
}
