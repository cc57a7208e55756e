import type { ClusterView } from '../../../src/diagnosis/cluster-view.ts';
import { LOG_SAYS } from '../../../src/diagnosis/finding.ts';
import type { Pod } from '../../../src/objects/kinds.ts';
import { containersOf, lastEnding } from '../../../src/objects/pods.ts';
import { gradeOf, PLAIN, TELLING } from '../../../src/program/grades.ts';
import { redact } from '../../../src/redact/redact.ts';
import { oneLine } from '../../../src/text/words.ts';

const LONGEST_LINE = 300;
/** An error this many lines before the end counts one grade less: the program outlived it. */
const LINES_PER_GRADE = 25;

/** Whether a line reads like a reason to stop, and not like routine output. */
export function isTelling(line: string): boolean {
  return gradeOf(line) >= TELLING;
}

/** The kernel kills without warning, so a program that signs off with a fatal error of another sort chose to stop. */
export function gaveAnotherReason(log: readonly string[]): boolean {
  const last = log.findLast((line) => line.trim()) ?? '';
  return gradeOf(last) > TELLING && !/memory|heap|alloc|\boom/i.test(last);
}

/** The lines of a log that say why the program stopped, best first and masked. Failing that, its last lines in order. */
export function tellingLines(log: readonly string[], most = 3): string[] {
  const lines = log.map(oneLine).filter(Boolean);
  const graded = lines.map((text, at) => {
    const grade = gradeOf(text);
    // "Configuration is invalid:" says little without the line after it.
    const whole = grade >= TELLING && text.endsWith(':') ? `${text} ${lines[at + 1] ?? ''}`.trim() : text;
    return { text: whole, grade, score: grade - (lines.length - at) / LINES_PER_GRADE };
  });
  // A retry loop prints one line many times, with only its numbers changing.
  const distinct = [...new Map(graded.map((line) => [line.text.replace(/\d+/g, '0'), line])).values()];
  const telling = distinct
    .filter(({ grade, score }) => grade >= TELLING && score > PLAIN)
    .sort((a, b) => b.score - a.score);
  const readable = graded.filter(({ grade }) => grade > 0);
  const chosen = telling.length ? telling.slice(0, most) : (readable.length ? readable : graded).slice(-most);
  return chosen.map(({ text }) => shorten(redact(text)));
}

/** Cuts between words: the pod's own secrets are masked later, and half of one would be missed. */
function shorten(line: string): string {
  if (line.length <= LONGEST_LINE) return line;
  const cut = Math.max(line.lastIndexOf(' ', LONGEST_LINE), line.lastIndexOf('"', LONGEST_LINE), 0);
  return `${line.slice(0, cut)}…`;
}

/** The log of the container's last run that has ended, or else its termination message. Undefined when unreadable. */
export function lastLog(view: ClusterView, pod: Pod, container: string): string[] | undefined {
  const status = containersOf(pod).find(({ spec }) => spec.name === container)?.status;
  const ending = lastEnding(status);
  const log = view.log(pod, container, ending && !status?.state?.terminated ? 'previous' : 'current');
  // The kubelet answers in the log's place when the runtime has already removed the container.
  const isGone = log.value?.[0]?.text.startsWith('unable to retrieve container logs');
  const lines = isGone ? undefined : log.value?.map(({ text }) => text);
  return ending?.message ? [...(lines ?? []), ...ending.message.split('\n')] : lines;
}

/** What a stopped container said about why, best first. Empty when it said nothing or its log can't be read. */
export function lastWords(view: ClusterView, pod: Pod, container: string, most = 3): string[] {
  return tellingLines(lastLog(view, pod, container) ?? [], most);
}

/** The sentence that ends a cause with a line of the program's log. */
export const itsWords = (line: string) => `${LOG_SAYS} ${line.replaceAll('`', "'")}`;
