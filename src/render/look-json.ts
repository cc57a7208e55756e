import type { Changes } from '../look/changes.ts';
import type { Events } from '../look/events.ts';
import { startOf } from '../look/log-query.ts';
import type { Logs, RunLog } from '../look/logs.ts';
import { objectToJson } from './json.ts';
import * as words from './look.ts';

// The `--json` output. Programs rely on it: add fields, and never take one away.

const iso = (at: number) => new Date(at).toISOString();

export function logsToJson(logs: Logs) {
  const runOf = (run: RunLog) => ({
    pod: run.pod,
    container: run.container,
    run: run.which,
    exitCode: run.ending?.exitCode ?? null,
    sameIn: run.alike,
    error: run.rows[run.error ?? -1]?.text ?? null,
    lines: run.rows.map(({ at, text, repeat }) => ({
      at: iso(at),
      text,
      repeat: repeat && { ...repeat, since: iso(repeat.since) },
    })),
    complete: !run.reach && !run.unread,
    note: words.noteOnRun(run, logs),
  });
  return { object: objectToJson(logs.ref), logs: logs.runs.map(runOf), notes: words.notesOnLogs(logs) };
}

export function eventsToJson({ ref, rows }: Events) {
  const events = rows.map(({ warning, objects, firstSeen, lastSeen, ...rest }) => ({
    type: warning ? 'Warning' : 'Normal',
    ...rest,
    objects: objects.map(objectToJson),
    firstSeen: iso(firstSeen),
    lastSeen: iso(lastSeen),
  }));
  return { object: objectToJson(ref), events };
}

export function changesToJson(all: Changes) {
  const changes = all.changes.map(({ at, object, inferred = false, ...rest }) => ({
    at: iso(at),
    object: objectToJson(object),
    ...rest,
    inferred,
  }));
  return {
    object: objectToJson(all.ref),
    since: iso(startOf(all.since, all.now)),
    changes,
    notes: words.notesOnChanges(all),
  };
}
