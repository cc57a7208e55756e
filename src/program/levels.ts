import { type Entry, VIEWER_PREFIX } from './entries.ts';
import type { Level } from './error.ts';

const STATED = [
  /\b(?:level|lvl|severity|levelname|log\.level|@l|LogLevel|s)"?[=:] ?"?(\w{1,12})/,
  /(?:^|[ [|(:])(FATAL|PANIC|CRITICAL|CRIT|EMERG|SEVERE|ERROR|ERR|FTL|WARNING|WARN|WRN|NOTICE|INFO|INF|DEBUG|DBG|TRACE|LOG(?=:))(?=[ \]|):]|$)/,
  /[[<](fatal|panic|crit|critical|emerg|alert|error|warn|warning|notice|note|system|info|information|debug|trace) {0,2}[\]>]/i,
  /(?:^|[\dZ] )(fatal|crit|error|fail|warn|warning|notice|info|dbug|debug)[: ]/i,
  /^([IWEF])\d{4} \d/,
  /(Warning): /,
];
const NAMED_LEVELS: [RegExp, Level][] = [
  [/^(?:f|fatal|ftl|d?panic|crit|critical|emerg|alert|60)$/i, 'fatal'],
  [/^(?:e|err|eror|error|severe|fail|50)$/i, 'error'],
  [/^(?:w|wrn|warn|warning|40)$/i, 'warning'],
  [/^(?:i|inf|info|information|notice|note|system|log|dbg|dbug|debug|trace|[123]0)$/i, 'info'],
];
const UNCAUGHT =
  /^(?:panic: |fatal error: |Exception in thread "main"|Unhandled exception|Uncaught |terminate called)|PHP Fatal error|' panicked at|APPLICATION FAILED TO START/;
const EXCEPTION =
  /^(?:Caused by: |-{2,3}> )?(?:[\w$]{1,60}(?:\.|::)){0,12}\w{0,60}(?:Error|Exception)\b|^(?:\(node:\d{1,7}\) )?UnhandledPromiseRejection/;
const COMPLAINT =
  /\b(?:error|exception|fail(?:ed|ure)|fatal|cannot|can't|could ?n[o']t|unable to|refused|denied|forbidden|invalid|terminating)\b/i;
const FRAME =
  /^(?:at |File "|from \S{1,300}:\d|\S{1,300}:\d{1,6}:in [`'][^']{1,200}'$|#\d{1,3} |\d{1,3}: (?:0x|\w{1,40}::)|goroutine \d|created by |\.\.\. \d|Traceback \(|During handling|The above exception|raise |throw |return |\S{1,300}\.go:\d{1,6}(?: \+0x\w{1,8})?$|\S{1,300}\([^()]{0,300}\)$|\W{0,200}$)/;

export const isGrave = (level: Level | undefined) => level === 'fatal' || level === 'error';
export const isMild = (level: Level | undefined) => level === 'warning' || level === 'info';

/** The items under a heading such as "The errors are:" have its level. */
export function levelsOf(entries: Entry[]): Level[] {
  let heading: Level | undefined;
  return entries.map(({ text }) => {
    const level = levelOf(text);
    if (heading && level === 'plain' && /^(?:[-*•]|\[\d{1,2}\]:) /.test(text)) return heading;
    heading = text.endsWith(':') ? level : undefined;
    return level;
  });
}

export function levelOf(entry: string): Level {
  const text = entry.replace(VIEWER_PREFIX, '');
  if (UNCAUGHT.test(text)) return 'fatal';
  for (const pattern of STATED) {
    const name = pattern.exec(text)?.[1];
    const level = name && NAMED_LEVELS.find(([names]) => names.test(name))?.[1];
    if (level) return level;
  }
  if (FRAME.test(text)) return 'plain';
  return EXCEPTION.test(text) || COMPLAINT.test(text) ? 'error' : 'plain';
}
