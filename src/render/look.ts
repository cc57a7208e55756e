import { VERBS } from '../journal/describe.ts';
import type { Change, Changes } from '../look/changes.ts';
import type { EventRow, Events } from '../look/events.ts';
import type { Row } from '../look/fold.ts';
import type { LogQuery, Since } from '../look/log-query.ts';
import type { Logs, RunLog } from '../look/logs.ts';
import { hasKind } from '../objects/kinds.ts';
import { type ObjectRef, shortName } from '../objects/ref.ts';
import { DAY, describeDuration, HOUR, MINUTE } from '../text/duration.ts';
import { count, listOf } from '../text/words.ts';
import { describeObject } from './phrases.ts';

// The words that Slack and the terminal share.

export const stampOf = (at: number) => `${new Date(at).toISOString().slice(0, 19).replace('T', ' ')} UTC`;

export const describePlace = (ref: ObjectRef) =>
  hasKind(ref, 'Namespace') ? `the namespace ${ref.name}` : describeObject(ref);

function describeSince(since: Since): string {
  if ('at' in since) return `since ${stampOf(since.at)}`;
  // "2 hours" would be wrong of 90 minutes.
  const [size = 1000, unit = 'second'] = UNITS.find(([length]) => since.last % length === 0) ?? [];
  return `in the last ${since.last === size ? unit : count(since.last / size, unit)}`;
}

const UNITS = [
  [DAY, 'day'],
  [HOUR, 'hour'],
  [MINUTE, 'minute'],
] as const;

export const ago = (at: number, now: number) => `${describeDuration(now - at)} ago`;

/** What was asked for, so that a short answer is not taken for the whole log. */
export function describeQuery({ since, tail, filters = [] }: LogQuery): string {
  const texts = filters.map(({ texts, isInverted }) => `${isInverted ? 'without' : 'with'} "${texts.join('" or "')}"`);
  return [...texts, tail && `among the last ${tail}`, since && describeSince(since)].filter(Boolean).join(', ');
}

export function describeRun({ pod, container, role, which, ending, alike }: RunLog): string {
  const reason = ending?.reason && !['Error', 'Completed'].includes(ending.reason) ? ` (${ending.reason})` : '';
  const state = ending ? `exited with code ${ending.exitCode}${reason}` : 'running';
  const others = alike.filter((other) => other !== pod);
  const same = others.length ? `. The same in ${listOf(others)}` : '';
  return `${pod}, ${role} ${container}: ${which === 'previous' ? 'the previous run, ' : ''}${state}${same}`;
}

export function describeRow(
  { at, text, repeat }: Row,
  { timestamps }: LogQuery,
  fit = (whole: string) => whole,
): string {
  const line = `${timestamps ? `${new Date(at).toISOString()} ` : ''}${fit(text)}`;
  if (!repeat) return line;
  return repeat.lines > 1 ? `${line}\n[these ${repeat.lines} lines ×${repeat.times}]` : `${line}  [×${repeat.times}]`;
}

/** Why a run has no rows, or that it has more than was read. */
export function noteOnRun(
  { unread, rows, reach, pod, container, which }: RunLog,
  { ref, query }: Logs,
): string | undefined {
  if (unread) return `Could not read this log: ${unread}.`;
  const asked = describeQuery(query);
  const empty = !rows.length && (asked ? `No line ${asked}.` : 'It has written nothing.');
  const command = `kubectl logs ${pod} -c ${container} -n ${ref.namespace}${which === 'previous' ? ' -p' : ''}`;
  const limit =
    reach &&
    `Only the last ${count(reach.lines, 'line')} were read, from ${stampOf(reach.since)} on. \`${command}\` has all.`;
  return [empty, limit].filter(Boolean).join(' ') || undefined;
}

/** What else there is, and how to get it. */
export function notesOnLogs({ otherPods, otherContainers, hasPrevious, silent, query }: Logs): string[] {
  const how = query.allPods || query.filters?.length ? 'Name one to read it.' : 'Name one, or add `--all-pods`.';
  return [
    ...silent,
    otherPods.length > 0 && `Not read: ${count(otherPods.length, 'more pod')} (${listOf(otherPods)}). ${how}`,
    otherContainers.length > 0 &&
      `Other containers: ${listOf(otherContainers, 10)}. Add \`-c NAME\` or \`--all-containers\`.`,
    hasPrevious && 'It has been restarted: `--previous` gives the run before.',
  ].filter((note) => note !== false);
}

/** "pod/web-1 and 2 more pods, 12 times, last 3 minutes ago". */
export function describeOccasion({ objects, count: times, firstSeen, lastSeen }: EventRow, now: number): string {
  const [first, ...others] = objects;
  const who = `${first ? shortName(first) : ''}${others.length ? ` and ${others.length} more` : ''}`;
  return `${who}, ${times > 1 ? `${times} times in ${describeDuration(now - firstSeen)}, last ` : ''}${ago(lastSeen, now)}`;
}

export function describeEvents({ rows, since }: Events): string {
  const when = since ? ` ${describeSince(since)}` : '';
  if (!rows.length) return `No events${when}. Kubernetes usually keeps them for an hour.`;
  const warnings = rows.filter(({ warning }) => warning).length;
  return `${count(warnings, 'warning')} and ${count(rows.length - warnings, 'other event')}${when}.`;
}

/** "deployment/web was rolled out as revision 3, by helm". */
export function describeChange({ object, action, revision, manager }: Change): string {
  const verb = action === 'rolled out' || action === 'rolled back' ? `was ${action}` : VERBS[action];
  return `${shortName(object)} ${verb}${revision ? ` as revision ${revision}` : ''}${manager ? `, by ${manager}` : ''}`;
}

export function detailsOf({ details, inferred }: Change): string[] {
  return inferred && details.length > 1 ? [`at least one of ${listOf(details, details.length, 'or')}`] : details;
}

/** Where there is none in the time asked for, the last one before. */
export const listedChanges = ({ changes, earlier }: Changes) => (changes.length || !earlier ? changes : [earlier]);

export function describeChanges({ changes, since, earlier }: Changes): string {
  if (changes.length) return `${count(changes.length, 'change')} ${describeSince(since)}, the latest first.`;
  return `No change is known ${describeSince(since)}.${earlier ? ' The last one before that:' : ''}`;
}

export function notesOnChanges({ changes, earlier, checked, unread, now }: Changes): string[] {
  const more =
    changes.length && earlier
      ? [`The one before was ${ago(earlier.at, now)}: give a longer time, such as \`7d\`.`]
      : [];
  return [...more, `Looked at ${checked}. Secrets are never read.`, ...unread];
}
