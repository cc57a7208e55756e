import { sortByKeys } from '../text/words.ts';
import { type Aftermath, precededBy, sequelOf, THE_END, TOLERATED, wasOutlived } from './aftermath.ts';
import { type Entry, entriesOf } from './entries.ts';
import type { Level, ProgramError } from './error.ts';
import { type Found, findErrors } from './find-errors.ts';
import { withoutHelp } from './help.ts';
import { isGrave, isMild, levelsOf } from './levels.ts';

export interface ReadOptions {
  /** The text may hold several runs, or several programs' logs, so nothing that follows a fatal error undoes it. */
  isMixed?: boolean;
  /** Leaves out a match that is not a program's own words. */
  isForeign?(entry: Entry, position: number): boolean;
}

/**
 * The distinct errors in a log that has single spaces and single line breaks. The one to blame comes first, unless
 * the program got past them all.
 */
export function readErrors(log: string, { isMixed, isForeign }: ReadOptions = {}): ProgramError[] {
  // Compiling the wordings takes a third of a second, which a pod that never ran should not cost.
  if (!log) return [];
  const entries = withoutHelp(entriesOf(log));
  const found = findErrors(log, entries);
  if (!found.size) return [];

  const errors = new Map<string, ProgramError & { isVague: boolean }>();
  const levels = levelsOf(entries);
  let aftermath = THE_END;
  for (const [at, entry] of [...entries.entries()].reverse()) {
    const own = found.get(at);
    if (own && isForeign?.(entry, own.end - 1)) continue;
    const level = levels[at] ?? 'plain';
    const sequel = sequelOf(entry.text, level);
    const isIdleGuess =
      own?.wording.confidence === 'possible' && own.wording.vague && (!isGrave(level) || sequel === 'bug');
    if (!own || isIdleGuess) {
      aftermath = precededBy(aftermath, sequel);
      continue;
    }
    const error = describe(own, entry, level, isMixed && isFinal(level, entries[at - 1]) ? THE_END : aftermath);
    const key = JSON.stringify([error.kind, error.reason, error.values, own.wording.vague]);
    const later = errors.get(key);
    if (later) later.count++;
    else errors.set(key, { ...error, isVague: !!own.wording.vague });
    if (own.wording.vague) aftermath = precededBy(aftermath, sequel === 'complaint' ? sequel : 'nothing');
    else if (!error.harmless && !isMild(level) && !later) aftermath = precededBy(aftermath, 'complaint');
  }

  // The latest is first so far, which in a chain of exceptions is the one that says most.
  const ranked = sortByKeys([...errors.values()], ({ passed, level, confidence, isVague }) =>
    [passed, isVague && isMild(level), confidence === 'possible', isVague, isMild(level)].map(Number),
  );
  return ranked.map(({ isVague, ...error }, at) => (at ? error : withValuesOfItsKind(error, ranked)));
}

/** An exception that ends a stack trace is as good as a fatal entry. */
function isFinal(level: Level, before: Entry | undefined): boolean {
  return level === 'fatal' || (level === 'error' && /\bFile "|^raise |^\^/.test(before?.text ?? ''));
}

function describe({ wording, values, start, end }: Found, entry: Entry, level: Level, after: Aftermath): ProgramError {
  const isTolerated = level !== 'fatal' && TOLERATED.test(entry.text);
  const confidence = wording.confidence ?? 'certain';
  return {
    kind: wording.kind,
    reason: wording.reason ?? wording.kind,
    values,
    confidence: confidence === 'certain' && isMild(level) ? 'likely' : confidence,
    level,
    message: entry.text,
    messageStart: entry.start,
    start,
    end,
    line: entry.line,
    count: 1,
    passed: isTolerated || wasOutlived(level, after),
    harmless: isTolerated || after.recovers || after.hasBug,
  };
}

/** One line of a stack trace may name the host, and another the way in which the call failed. */
function withValuesOfItsKind(error: ProgramError, all: ProgramError[]): ProgramError {
  const agrees = ({ values }: ProgramError) =>
    Object.entries(values).every(([name, value]) => (error.values[name] ?? value) === value);
  const alike = all.filter((other) => other.kind === error.kind && other.passed === error.passed && agrees(other));
  return { ...error, values: Object.assign({}, ...alike.toReversed().map(({ values }) => values)) };
}
