import type { Changes } from '../look/changes.ts';
import type { Events } from '../look/events.ts';
import type { Logs, RunLog } from '../look/logs.ts';
import * as words from './look.ts';
import type { Paint } from './terminal.ts';

const paragraphs = (...parts: (string | undefined | false)[][]) =>
  parts
    .map((part) => part.filter(Boolean).join('\n'))
    .filter(Boolean)
    .join('\n\n');

/** A terminal shows the end of what is printed, so the error is said again there. */
export function logsAsText(logs: Logs, paint: Paint): string {
  const { runs, query } = logs;
  const listing = (run: RunLog) => [
    paint('bold', `── ${words.describeRun(run)}`),
    ...run.rows.map((row, at) =>
      at === run.error ? paint('red', words.describeRow(row, query)) : words.describeRow(row, query),
    ),
    words.noteOnRun(run, logs),
  ];
  const errors = runs.flatMap(({ rows, error = -1, pod, container }) => {
    const isInView = runs.length === 1 && error >= rows.length - 10;
    const row = isInView ? undefined : rows[error];
    return row ? `${paint(['bold', 'red'], `Error in ${pod}, ${container}:`)} ${row.text}` : [];
  });
  return paragraphs(...runs.map(listing), errors, words.notesOnLogs(logs));
}

export function eventsAsText(events: Events, paint: Paint): string {
  const rows = events.rows.flatMap((row) => [
    `${row.warning ? paint(['bold', 'yellow'], `Warning ${row.reason}`) : paint('bold', row.reason)} ${paint('dim', `(${words.describeOccasion(row, events.now)})`)}`,
    `  ${row.message}`,
  ]);
  return paragraphs(
    [paint('bold', `Events of ${words.describePlace(events.ref)}`), words.describeEvents(events)],
    rows,
  );
}

export function changesAsText(all: Changes, paint: Paint): string {
  const { ref, now } = all;
  const rows = words
    .listedChanges(all)
    .flatMap((change) => [
      `${paint('bold', words.describeChange(change))} ${paint('dim', `(${words.stampOf(change.at)}, ${words.ago(change.at, now)})`)}`,
      ...words.detailsOf(change).map((detail) => `  ${detail}`),
    ]);
  const limit = 'Only the running bot sees each edit, its values, scaling and deletions: ask it in Slack.';
  const heading = paint('bold', `Changes to ${words.describePlace(ref)}`);
  return paragraphs([heading, words.describeChanges(all)], rows, [...words.notesOnChanges(all), limit]);
}
