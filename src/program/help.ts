import { type Entry, VIEWER_PREFIX } from './entries.ts';

const USAGE = /^[Uu]sage(?: of \S{1,300})?:/;
const FLAG_HELP = /^(?:-\w, )?-{1,2}[a-z][\w.-]{1,80} (?!is |must |flag |option |and |or )/;
const OWN_LINE = /^(?:\S{1,80}: )?(?:[Ee]rror|ERROR|FATAL|panic)\b|^\[?\d{4}[-/]|^[EF]\d{4} |^(?:time|ts|level)=|^\{"/;

/** A program that rejects its flags prints its manual, which is full of words such as "required" and "invalid". */
export function withoutHelp(entries: Entry[]): Entry[] {
  let isInHelp = false;
  return entries.filter(({ text: entry }, at) => {
    const text = entry.replace(VIEWER_PREFIX, '');
    isInHelp = USAGE.test(text) || (isInHelp && !OWN_LINE.test(text));
    // Some repeat the error under it.
    return !FLAG_HELP.test(text) && (!isInHelp || at === entries.length - 1);
  });
}
