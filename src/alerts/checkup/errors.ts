import type { ClusterView, LogLine } from '../../diagnosis/cluster-view.ts';
import type { Subject } from '../../diagnosis/subject.ts';
import { containersOf } from '../../objects/pods.ts';
import { undoEscapes } from '../../paste/plain-text.ts';
import { sequelOf, TOLERATED } from '../../program/aftermath.ts';
import { isGrave, levelOf } from '../../program/levels.ts';
import { describeDuration, MINUTE } from '../../text/duration.ts';
import { count, groupBy, oneLine, sortByKeys, unique } from '../../text/words.ts';

export interface StandingError {
  /** Its latest line. */
  text: string;
  times: number;
}

export interface LogCheck {
  /** The most frequent first. */
  errors: StandingError[];
  /** What was read, or why nothing was. */
  checked: string[];
}

const STANDS_FOR = 10 * MINUTE;
const MOST_PODS = 3;
const MOST_ERRORS = 5;
/** An access log has no levels. */
const SERVER_ERROR =
  /HTTP\/[\d.]{1,3}"? 5\d\d\b|\b(?:status|status_?code|response_code)"?[=:] ?"?5\d\d\b|\b(?:GET|POST|PUT|PATCH|DELETE) \/\S{0,300} (?:-> )?5\d\d\b/i;
/** A request that went well may have any word in its path. */
const ANSWERED = /HTTP\/[\d.]{1,3}"? [123]\d\d\b/;

/** Lines that differ only in their times, ids and numbers are one error. A log's folding is stricter, as it hides lines. */
function byError(lines: LogLine[]): LogLine[][] {
  return [...groupBy(lines, ({ text }) => text.replace(/[\w-]*\d[\w-]*/g, '#')).values()];
}

function isError({ text }: LogLine): boolean {
  if (SERVER_ERROR.test(text)) return true;
  return isGrave(levelOf(text)) && !TOLERATED.test(text) && !ANSWERED.test(text);
}

/** The recent errors of one log, but for those that the program says it has got past. */
function standingIn(log: LogLine[], now: number): LogLine[] {
  const lines = log
    .filter(({ at }) => now - at < STANDS_FOR)
    .map(({ at, text }) => ({ at, text: oneLine(undoEscapes(text)) }));
  const recoveries = lines.flatMap(({ text }, at) => (sequelOf(text, levelOf(text)) === 'recovery' ? [at] : []));
  const isOver = (alike: LogLine[]) => {
    const [first = 0, last = first] = [alike[0], alike.at(-1)].map((line) => line && lines.indexOf(line));
    return recoveries.some((at) => at > last) && !recoveries.some((at) => at > first && at < last);
  };
  return byError(lines.filter(isError))
    .filter((alike) => !isOver(alike))
    .flat();
}

/** Reads the running containers of a few pods, those that are named and then the newest, for errors of any wording. */
export function checkLogs({ pods }: Subject, named: string[], view: ClusterView): LogCheck {
  const running = pods.filter(({ status, metadata }) => status?.phase === 'Running' && !metadata.deletionTimestamp);
  const ranked = sortByKeys(running, ({ metadata }) => [Number(!named.includes(metadata.name))]);
  const reads = ranked.slice(0, MOST_PODS).flatMap((pod) =>
    containersOf(pod)
      .filter(({ status }) => status?.state?.running)
      .map(({ spec }) => ({ pod, log: view.log(pod, spec.name, 'current') })),
  );
  const read = reads.flatMap(({ pod, log }) => (log.value ? [{ pod, lines: log.value }] : []));
  const unread = unique(
    reads.flatMap(({ log }) => (log.value ? [] : log.state === 'unknown' ? log.why : 'it is gone')),
  );
  const all = byError(read.flatMap(({ lines }) => standingIn(lines, view.now)))
    .map((alike) => ({ text: alike.reduce((a, b) => (a.at > b.at ? a : b)).text, times: alike.length }))
    .sort((a, b) => b.times - a.times);
  const repeated = all.filter(({ times }) => times > 1);
  const errors = (repeated.length ? repeated : all).slice(0, MOST_ERRORS);

  const lineCount = read.reduce((sum, { lines }) => sum + lines.length, 0);
  const podCount = unique(read.map(({ pod }) => pod)).length;
  const whose = podCount < running.length ? `${podCount} of ${running.length} pods` : count(podCount, 'pod');
  const outcome = errors.length ? '' : `, with no standing error in the last ${describeDuration(STANDS_FOR)}`;
  const checked = [
    ...(read.length
      ? [
          lineCount
            ? `Log: read the last ${count(lineCount, 'line')} of ${whose}${outcome}.`
            : `Log: empty in ${whose}.`,
        ]
      : []),
    ...unread.map((why) => `Log: ${read.length ? 'in part ' : ''}not checked (${why}).`),
    ...(reads.length ? [] : ['Log: not checked, as no container is running.']),
  ];
  return { errors, checked };
}
