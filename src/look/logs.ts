import type { LogLine } from '../diagnosis/cluster-view.ts';
import type { ObjectRef } from '../objects/ref.ts';
import { gradeOf, STATED, TELLING } from '../program/grades.ts';
import { isGrave } from '../program/levels.ts';
import { readErrors } from '../program/read-errors.ts';
import { digestOf } from '../text/digest.ts';
import { groupBy, oneLine, sortByKeys } from '../text/words.ts';
import { fold, type Row, shapeOf } from './fold.ts';
import { type LogQuery, passes, startOf } from './log-query.ts';
import type { Choice, Run } from './runs.ts';

/** The end of a log, masked. */
export interface LogTail {
  lines: LogLine[];
  hasEarlier: boolean;
}

/** One run's log, as it was asked for. */
export interface RunLog extends Omit<Run, 'pod'> {
  pod: string;
  /** Pods whose log says the same. */
  alike: string[];
  rows: Row[];
  /** The place among the rows of the one that says what went wrong. */
  error?: number;
  /** How many lines were looked through, and since when, if there are earlier ones that would have counted. */
  reach?: { lines: number; since: number };
  /** Why it could not be read. */
  unread?: string;
}

export interface Logs extends Omit<Choice, 'runs'> {
  ref: ObjectRef;
  query: LogQuery;
  /** When it was first asked for. Later pages leave out what has come since. */
  until: number;
  runs: RunLog[];
}

/** The tail comes masked, so no filter can tell what stood under a mask. */
export function runLogOf(run: Run, tail: LogTail, query: LogQuery, until: number, isLaterPage = false): RunLog {
  const from = query.since ? startOf(query.since, until) : 0;
  const inTime = tail.lines.filter(({ at }) => at >= from && (!isLaterPage || at <= until));
  // As with `kubectl logs --tail | grep`, the tail is taken first.
  const searched = inTime.slice(-(query.tail ?? inTime.length));
  const rows = fold(searched.filter(({ text }) => passes(text, query.filters)));
  const [first] = tail.lines;
  const fallsShort = tail.hasEarlier && first && first.at >= from && searched.length !== query.tail;
  return {
    ...run,
    pod: run.pod.metadata.name,
    alike: [],
    rows,
    error: errorAmong(rows, run.isUnwell),
    reach: fallsShort ? { lines: tail.lines.length, since: first.at } : undefined,
  };
}

/**
 * A known error that the program did not get past; else the gravest line, and of equals the last. Words such as
 * "waiting for" count only where the container is unwell.
 */
function errorAmong(rows: Row[], isUnwell: boolean): number | undefined {
  const texts = rows.map(({ text }) => oneLine(text));
  const grades = texts.map(gradeOf);
  const [found] = readErrors(texts.join('\n'));
  const known = found && !found.harmless && found.confidence !== 'possible' ? found : undefined;
  const isPlainError = known && (isGrave(known.level) || (grades[known.line] ?? 0) >= TELLING);
  if (isPlainError && !known.passed) return known.line;
  const gravest = grades.reduce((most, grade) => Math.max(most, grade), 0);
  if (gravest >= (isUnwell ? TELLING : STATED)) return grades.lastIndexOf(gravest);
  return isPlainError || isUnwell ? known?.line : undefined;
}

/** Replicas that say the same are shown once, and those with an error come first. */
export function arrange(runs: RunLog[]): RunLog[] {
  const gistOf = ({ container, ending, unread, rows }: RunLog) =>
    digestOf([container, ending, unread, rows.map(({ text }) => shapeOf(text))]);
  const distinct = [...groupBy(runs, gistOf).values()].flatMap(([first, ...others]) =>
    first
      ? { ...first, alike: others.map(({ pod }) => pod), reach: first.reach ?? others.find((it) => it.reach)?.reach }
      : [],
  );
  return sortByKeys(distinct, ({ error, rows }) => [Number(error === undefined), Number(!rows.length)]);
}
