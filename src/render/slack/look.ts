import type { Change, Changes } from '../../look/changes.ts';
import type { EventRow, Events } from '../../look/events.ts';
import * as words from '../look.ts';
import { actions, type Blocks, button, context, type Message, message, section } from './blocks.ts';
import { clock, codeBlock, lines, type Markup, md } from './markup.ts';
import { costOf, fit, takeWithin } from './paging.ts';

const ON_A_PAGE = { rows: 10, cost: 7000 };
const LONGEST_EVENT = 1200;
const DETAILS = { each: 400, all: 2000 };

/** The rows from `from` on that fit, and the button to the rest. `request` asks for this list again. */
function pageOf<T>(
  action: 'events' | 'changes',
  items: T[],
  draw: (item: T) => Markup,
  from: number,
  request: object,
): Blocks {
  const drawn = items.slice(from, from + ON_A_PAGE.rows).map(draw);
  const rows = takeWithin(drawn, ON_A_PAGE.cost, ({ source }) => JSON.stringify(source).length);
  const next = from + rows.length;
  const left = items.length - next;
  return [
    ...rows.map((row) => section(row)),
    from > 0 && !rows.length && section(md`There are no more.`),
    left > 0 && actions([button(action, `${left} more`, JSON.stringify({ ...request, from: next }), 1)]),
  ];
}

export function renderEvents(cluster: string, events: Events, from = 0): Message {
  const { ref, since, now, rows } = events;
  const title = `Events of ${words.describePlace(ref)} on ${cluster}`;
  const draw = (row: EventRow) =>
    lines(
      md`${row.warning ? '⚠️ ' : ''}*${fit(row.reason || 'Event', 130)}* · ${fit(words.describeOccasion(row, now), 500)}`,
      row.message && codeBlock(fit(row.message, LONGEST_EVENT)),
    );
  return message(title, [
    section(lines(md`*${title}*`, words.describeEvents(events))),
    ...pageOf('events', rows, draw, from, { cluster, ref, query: { since } }),
  ]);
}

export function renderChanges(cluster: string, all: Changes, from = 0): Message {
  const { ref, since } = all;
  const title = `Changes to ${words.describePlace(ref)} on ${cluster}`;
  const draw = (change: Change) => {
    const details = words.detailsOf(change).map((detail) => fit(detail, DETAILS.each));
    const shown = takeWithin(details, DETAILS.all, costOf);
    return lines(
      md`*${clock(change.at)}*`,
      words.describeChange(change),
      shown.length > 0 && codeBlock(shown.join('\n')),
      shown.length < details.length && `And ${details.length - shown.length} more, which \`podmedic changes\` prints.`,
    );
  };
  return message(title, [
    section(lines(md`*${title}*`, words.describeChanges(all))),
    ...pageOf('changes', words.listedChanges(all), draw, from, { cluster, ref, query: { since } }),
    context(lines(...words.notesOnChanges(all))),
  ]);
}
