/** One thing that a program said: a line, or a part of one where lines were run together. */
export interface Entry {
  start: number;
  /** At most the first two thousand characters. */
  text: string;
  line: number;
  lineStart: number;
  lineEnd: number;
}

/** What `kubectl logs --prefix --timestamps` and Compose put before each line. */
export const VIEWER_PREFIX =
  /^(?:\[pod\/\S{1,400}\] |[\w.-]{1,80} \| )?(?:\d{4}-[\d-]{5}T[\d:.]{8,18}(?:Z|[+-][\d:]{5}) (?:std(?:out|err) [FP] )?)?/;

const LONGEST_ENTRY = 2000;
/** The most text that is read. A live tail is far shorter; of a longer paste, the last distinct errors are read. */
const BUDGET = 200_000;

const OPENERS = [
  String.raw`\[?\d{4}[-/]\d\d[-/]\d\d[T ]\d\d:\d\d`,
  String.raw`[IWEF]\d{4} \d\d:\d\d`,
  String.raw`(?<=\} )\{"`,
  String.raw`(?:time|ts)="?\d{4}-`,
  String.raw`(?<![\]=] |FATAL |CRITICAL )\[?(?:INFO|WARN|WARNING|ERROR|FATAL)\]?:? `,
  String.raw`Traceback \(most|Caused by: |Exception in thread |panic: |Unhandled exception\.`,
];
const END_OF_PROBE = String.raw`(?<=probe failed: .{0,200}(?:connection refused|statuscode: \d{3}|awaiting headers\)))`;
// What follows a colon is quoted by what precedes it, as in "connection failed: FATAL: …".
const BREAK = new RegExp(String.raw`\n|${END_OF_PROBE} |(?<![:,]) (?=${OPENERS.join('|')})`, 'g');
const TROUBLE =
  /err|exception|fatal|panic|fail|emerg|crit|cannot|can't|could|unable|denied|refused|no such|not |invalid|missing|unknown|required|must|too many|no space|already|memory|timed? ?out|read-?only|corrupt/i;

/** Takes a log with single spaces and single line breaks. */
export function entriesOf(log: string): Entry[] {
  const entries: Entry[] = [];
  let [start, line, lineStart, lineEnd] = [0, 0, 0, endOfLine(log, 0)];
  const close = (end: number) => {
    // A very long entry is read in pieces, so that an error at its end is still seen.
    while (start < end) {
      const space = end - start > LONGEST_ENTRY ? log.indexOf(' ', start + LONGEST_ENTRY - 200) : end;
      const cut = Math.min(end, space < 0 ? end : space);
      entries.push({ start, text: log.slice(start, Math.min(cut, start + LONGEST_ENTRY)), line, lineStart, lineEnd });
      start = cut + 1;
    }
    start = end + 1;
  };
  for (const { index } of log.matchAll(BREAK)) {
    close(index);
    if (index === lineEnd) [line, lineStart, lineEnd] = [line + 1, start, endOfLine(log, start)];
  }
  close(log.length);
  return log.length > BUDGET ? withinBudget(entries) : entries;
}

function endOfLine(log: string, from: number): number {
  const end = log.indexOf('\n', from);
  return end < 0 ? log.length : end;
}

/** The end whole, since it tells what the program got past, and before it each distinct error once. */
function withinBudget(entries: Entry[]): Entry[] {
  const kept: Entry[] = [];
  const seen = new Set<string>();
  let size = 0;
  for (const entry of entries.toReversed()) {
    if (size > BUDGET) break;
    if (size > BUDGET / 4) {
      const shape = TROUBLE.test(entry.text) && entry.text.replace(/\d+/g, '');
      if (!shape || seen.has(shape)) continue;
      seen.add(shape);
    }
    kept.push(entry);
    size += entry.text.length + 1;
  }
  return kept.reverse();
}
