import { type Entry, entriesOf } from '../program/entries.ts';
import type { ProgramError } from '../program/error.ts';
import { isGrave, levelOf } from '../program/levels.ts';
import { readErrors } from '../program/read-errors.ts';
import { recordAt } from './quote.ts';

/** Kubernetes and its tools meet the same errnos as programs do, and their failures have modes of their own. */
const PLATFORM =
  /[Pp]robe (?:failed|errored)|"Probe failed"|probe for "|MountVolume|AttachVolume|(?:[Pp]ull|[Uu]npack)(?:ing)? (?:and unpack )?image|[Pp]od ?[Ss]andbox|OCI runtime|start container process|failed calling webhook|Error syncing pod|\b(?:kubelet|containerd|dockerd|crio)\[\d|Error response from daemon|(?:PostStart|PreStop)Hook|lifecycle hook|(?:INSTALLATION|UPGRADE) FAILED|Error from server|ComparisonError/;
/** The rows of `kubectl get` and the fields of `kubectl describe`, where "Error" is a status. */
const STATUS = /CrashLoopBackOff|[Bb]ack-off|\b[Rr]eason"?: |\d\/\d{1,2} (?:Init:)?Error|^(?:Warning|Normal) /;

/** A place in the paste that another mode explains. */
export interface Claim {
  place: number;
  /** That mode tells of a cause, and not of something that a program's error would bring about. */
  isCause: boolean;
}

const MOST_ERRORS = 3;

function isOfPlatform(lines: string, { start, text }: Entry, position: number, claims: Claim[]): boolean {
  const record = recordAt(lines, position);
  const from = Math.max(record.start, start, position - 700);
  const to = Math.min(start + text.length, position + 300);
  const isEvent = !!record.label && record.messageStart >= start;
  return (
    isEvent || PLATFORM.test(lines.slice(from, position)) || claims.some(({ place }) => place >= from && place < to)
  );
}

/**
 * The errors to blame in a paste: the likeliest, and any other fatal one, since a paste may show several programs.
 */
export function programErrorsIn(lines: string, claims: Claim[]): ProgramError[] {
  const isForeign = (entry: Entry, position: number) => isOfPlatform(lines, entry, position, claims);
  const [first, ...others] = readErrors(lines, { isMixed: true, isForeign });
  // People paste excerpts, so an error that other lines follow may still be the one that they mean.
  if (!first || first.harmless || (first.passed && first.level !== 'error')) return [];
  const hasRival = claims.some(({ isCause }) => isCause);
  if (hasRival && first.confidence === 'possible') return [];
  const isDoubtful = first.passed || (hasRival && first.level !== 'fatal');
  // A rejected configuration may be one that lacks a setting.
  const further = others.filter(
    ({ passed, level, confidence, kind }) =>
      !passed &&
      ((level === 'fatal' && confidence === 'certain') || (first.kind === 'config-invalid' && kind === 'env-missing')),
  );
  return [first, ...further]
    .slice(0, MOST_ERRORS)
    .map((error) => (error === first && !isDoubtful ? error : { ...error, confidence: 'possible' }));
}

/** The entries in which a program, and not Kubernetes, tells of an error. */
export function complaintsIn(lines: string): string[] {
  return entriesOf(lines)
    .filter(({ text }) => isGrave(levelOf(text)) && !STATUS.test(text))
    .slice(-50)
    .filter((entry) => !isOfPlatform(lines, entry, entry.start + Math.min(entry.text.length - 1, 400), []))
    .map(({ text }) => text);
}
