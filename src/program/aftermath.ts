import type { Level } from './error.ts';
import { isMild } from './levels.ts';

/** What an entry tells about the errors before it. */
export type Sequel = 'recovery' | 'routine' | 'bug' | 'complaint' | 'nothing';

/** The program says that it can do without. */
export const TOLERATED =
  /\b(?:ignor(?:ing|ed)|skipp(?:ing|ed)|fall(?:ing|s)? ?back|continuing|proceeding|defaulting|us(?:ing|e) (?:the |a |an |built-in )?defaults?|will (?:be )?(?:creat|generat|disabl|skipp?|ignor)(?:e|ed)?|creating (?:it|one|a new|new)|non-?fatal|(?:is|are) optional|\(optional\)|deprecat(?:ed|ion) ?warning|can not modify)\b/i;

const RECOVERY =
  /\b(?:(?:re)?connected\b|connection (?:\w{1,12} )?(?:established|succe|restored)|successfully (?:connected|started)|started successfully|(?:is|now|server|service|database|application) (?:up|ready|available|started|running)\b|ready (?:to (?:accept|serve|handle)|for connections)|listening (?:on|at)|(?:running|serving) (?:\w{1,8} )?(?:on|at) \S{0,60}\d|Started \w{1,80} in \d|startup complete|PONG$)/i;
const NEGATED =
  /\b(?:not|never|no longer|whether|if|until|is the|make sure|ensure|check|waiting|already|to exit)\b|n't\b/i;

/** Failures that come from the code itself, whatever its surroundings. */
const BUG = new RegExp(
  [
    String.raw`\b(?:Type|Reference|Range|Syntax|Attribute|Index|Key|Name|NoMethod|ZeroDivision|UnboundLocal|Assertion|Recursion|StackOverflow)Error\b(?::| \[|\)|$)`,
    String.raw`\b(?:NullPointer|NullReference|ClassCast|InvalidCast|\w{0,6}IndexOutOf(?:Bounds|Range)|Arithmetic|DivideByZero|ConcurrentModification)Exception\b`,
    'nil pointer dereference|index out of (?:range|bounds)|assignment to entry in nil map|concurrent map|divide by zero',
    'Segmentation fault|SIGSEGV|on a `None` value',
  ].join('|'),
);

/** What programs, their launchers and their runtimes say on the way out, whatever the cause was. */
const FAREWELL =
  /\b(?:exit|abort|shut(?:ting)? ?down|stopp|terminat|clos(?:ing|ed)|destroy|giving up|gave up|goodbye|bye\b|quitting|retr(?:y|ie)|attempt|sleeping|waiting|start ?up|(?:to|not|n't|during|while|error) (?:start|boot|run|init|launch|creat|load|set ?up|connect|open)|run failed|initiali[sz]ation|command failed|npm (?:ERR|error)|ELIFECYCLE|usage:|--help|see |more (?:info|details)|hint:|detail:|crashed|spawned|reaped|core dumped|unhandled|uncaught|Node\.js v|Emitted 'error'|err(?:no)?:|code:|syscall:)/i;

export function sequelOf(text: string, level: Level): Sequel {
  if (BUG.test(text) && !isMild(level)) return 'bug';
  const isCalm = level === 'info' || level === 'plain';
  if (isCalm && RECOVERY.test(text) && !NEGATED.test(text)) return 'recovery';
  if (FAREWELL.test(text)) return 'nothing';
  if (level === 'info') return 'routine';
  return isCalm || level === 'warning' ? 'nothing' : 'complaint';
}

/** So many entries of ordinary work show that the program lived on. A shutdown logs a few. */
const LIVED_ON = 15;
/** After a mere warning, fewer do. */
const SHRUGGED_OFF = 3;

/** What follows a place in the log, summed up from the end backwards. */
export interface Aftermath {
  routine: number;
  recovers: boolean;
  hasBug: boolean;
  /** An error that no wording knows follows: at once, or after ordinary work. */
  complains: 'no' | 'at once' | 'later';
}

export const THE_END: Aftermath = { routine: 0, recovers: false, hasBug: false, complains: 'no' };

export function precededBy(after: Aftermath, sequel: Sequel): Aftermath {
  if (sequel === 'recovery') return { ...after, recovers: true };
  if (sequel === 'bug') return { ...after, hasBug: true };
  if (sequel === 'complaint') return after.complains === 'no' ? { ...after, complains: 'at once' } : after;
  if (sequel === 'nothing') return after;
  return { ...after, routine: after.routine + 1, complains: after.complains === 'no' ? 'no' : 'later' };
}

export function wasOutlived(level: Level, { routine, recovers, hasBug, complains }: Aftermath): boolean {
  if (recovers || hasBug || routine >= LIVED_ON) return true;
  if (level === 'fatal') return false;
  if (isMild(level)) return complains !== 'no' || routine >= SHRUGGED_OFF;
  return complains === 'later';
}
