import type { LogLine } from '../diagnosis/cluster-view.ts';
import type { LogTail } from '../look/logs.ts';
import { type Pod, resourceOf, timeOf } from '../objects/kinds.ts';
import { containersOf, lastEnding } from '../objects/pods.ts';
import { redact } from '../redact/redact.ts';
import { type Clock, systemClock } from '../text/clock.ts';
import { SECOND } from '../text/duration.ts';
import { truncate } from '../text/words.ts';
import { ApiError, hasStatus, type KubeClient } from './client.ts';
import { FinishedRuns } from './finished-runs.ts';
import { pathOf } from './paths.ts';

export type LogRun = 'current' | 'previous';

/** How much of a log's end is read. */
export interface Extent {
  lines: number;
  bytes: number;
  /** Masked wherever they appear. */
  secrets?: string[];
}

const FOR_A_DIAGNOSIS: Extent = { lines: 200, bytes: 512 * 1024 };
const LONGEST_LINE = 2000;
const KEY_WITHOUT_START =
  /^(?:[ \t]{0,20}[A-Za-z0-9+/=]{1,100}\r?\n){1,400}(?=\s{0,20}-----END [A-Z ]{0,30}PRIVATE KEY)/;

/** Reads the ends of logs. A run that is over never changes, so it is read once. */
export class LogTails {
  private nextRoutineTurn = 0;

  constructor(
    private readonly client: KubeClient,
    private readonly routinePerSecond: number,
    /** For a first try. A second gets three times as long. */
    private readonly patience = 5 * SECOND,
    private readonly clock: Clock = systemClock,
    private readonly finishedRuns = new FinishedRuns(),
  ) {}

  private async waitForRoutineTurn(): Promise<void> {
    const wait = this.nextRoutineTurn - this.clock.now();
    this.nextRoutineTurn = this.clock.now() + Math.max(0, wait) + SECOND / this.routinePerSecond;
    if (wait > 0) await this.clock.sleep(wait);
  }

  async read(pod: Pod, container: string, run: LogRun): Promise<LogLine[]> {
    const status = containersOf(pod).find(({ spec }) => spec.name === container)?.status;
    const isOver = run === 'previous' || !status?.state?.running;
    const ending = run === 'previous' ? status?.lastState?.terminated : lastEnding(status);
    const runId = isOver ? ending?.containerID : '';
    const kept = runId && this.finishedRuns.get(runId);
    if (kept) return kept;
    if (status?.ready && !isOver) await this.waitForRoutineTurn();

    const whole = await this.readEnd(pod, container, run, FOR_A_DIAGNOSIS);
    const lines = whole.lines.map(({ at, text }) => ({ at, text: truncate(text, LONGEST_LINE) }));
    if (runId && isOfRun(ending, whole)) this.finishedRuns.set(runId, lines);
    return lines;
  }

  async readEnd(pod: Pod, container: string, run: LogRun, extent: Extent): Promise<LogTail> {
    const status = containersOf(pod).find(({ spec }) => spec.name === container)?.status;
    const path = `${pathOf(resourceOf('Pod'), pod.metadata.namespace, pod.metadata.name)}/log`;
    const tail = (which: LogRun) => this.tail(path, container, which, extent);
    if (run === 'current' && status?.state?.running) return tail(run);

    // The container may have been restarted since the pod was read, and "current" and "previous" have then moved on.
    const ending = run === 'previous' ? status?.lastState?.terminated : lastEnding(status);
    const mayHaveRestarted = !!ending && pod.spec?.restartPolicy !== 'Never';
    return tail(run).then(
      async (first) => {
        if (run === 'previous' || isOfRun(ending, first) || !mayHaveRestarted) return first;
        const before = await tail('previous').catch(() => undefined);
        return before && isOfRun(ending, before) ? before : first;
      },
      async (error) => {
        if (!mayHaveRestarted || !isGone(error)) throw error;
        // The kubelet keeps one dead run, so it drops a log only once a later run has ended as well.
        const other = await tail(run === 'previous' ? 'current' : 'previous').catch(() => undefined);
        if (!other?.lines.some(({ at }) => at >= (timeOf(ending.startedAt) ?? 0))) throw error;
        return other;
      },
    );
  }

  private async tail(path: string, container: string, run: LogRun, extent: Extent): Promise<LogTail> {
    const { lines: tailLines, bytes: limitBytes, secrets } = extent;
    const query = { tailLines, limitBytes, timestamps: true, container, previous: run === 'previous' };
    const ask = (patience: number) => this.client.text({ path, query, signal: AbortSignal.timeout(patience) }, 0);
    const body = await ask(this.patience).catch((error) => {
      if (!(error instanceof ApiError && error.isTransient) || error.retryAfter) throw error;
      return ask(3 * this.patience);
    });
    // The kubelet reports a log that is gone with a 200 and a sentence, which has no timestamp.
    if (body && !/^\d{4}-/.test(body)) throw new ApiError(410, 'the node no longer has it');
    const stamped = body.split('\n').filter(Boolean);
    // limitBytes keeps the start of the tail, and the last words are at its end.
    if (tailLines === 1 || Buffer.byteLength(body) < limitBytes)
      return { lines: parse(stamped, secrets), hasEarlier: stamped.length >= tailLines };
    const fitting = Math.min(stamped.length, tailLines);
    return this.tail(path, container, run, { ...extent, lines: Math.ceil(fitting / 2) });
  }
}

function isOfRun(ending: ReturnType<typeof lastEnding>, { lines }: LogTail): boolean {
  const [started = 0, ended = Number.POSITIVE_INFINITY] = [ending?.startedAt, ending?.finishedAt].map(timeOf);
  return lines.some(({ at }) => at >= started && at < ended + SECOND);
}

/** 400 is the kubelet's answer for a run that it does not have, or that has not begun. */
function isGone(error: unknown): boolean {
  return hasStatus(error, 400, 410);
}

/** Masks the tail as a whole, since a private key spans lines. The tail may also begin in the middle of one. */
function parse(stamped: string[], secrets?: string[]): LogLine[] {
  const times = stamped.map((line) => timeOf(line.slice(0, line.indexOf(' '))) ?? 0);
  const said = stamped.map((line) => line.slice(line.indexOf(' ') + 1)).join('\n');
  const texts = redact(said.replace(KEY_WITHOUT_START, ''), secrets).split('\n');
  // Masking can merge lines, so times are matched from the end, where they matter most.
  return texts.map((text, at) => ({ at: times.at(at - texts.length) ?? 0, text })).filter(({ text }) => text.trim());
}
