import { severityOf } from '../../diagnosis/severity.ts';
import type { Subject } from '../../diagnosis/subject.ts';
import type { Incident, StoredFinding } from '../../incident/incident.ts';
import type { FailureFate } from '../../incident/post.ts';
import type { ObjectRef } from '../../objects/ref.ts';
import type { Report } from '../../remedy/report.ts';
import { count, truncate } from '../../text/words.ts';
import { describeImpact, describeObject, describeOthers, describeWellbeing, NOTHING_RECOGNISED } from '../phrases.ts';
import { type ACTIONS, actions, type Blocks, button, context, type Message, message, say, section } from './blocks.ts';
import { boldName, placeAndState, whereAbouts } from './card-words.ts';
import {
  backgroundBlocks,
  causeWithQuote,
  evidenceBlocks,
  otherFindingBlocks,
  previewOf,
  SEVERITY_MARKS,
  stepBlocks,
  wholeCodeBlock,
} from './diagnosis.ts';
import { code, lines, md, mention } from './markup.ts';
import { describeFate } from './status.ts';

const HEALTH_MARKS = { healthy: '✅', progressing: '⏳', failing: '⚠️', off: '⏸️', unknown: '❔' };

/** An object in one of the clusters. A button's value is this as JSON. */
export interface Address {
  cluster: string;
  ref: ObjectRef;
}

interface WhyAnswer {
  cluster: string;
  subject: Subject;
  reports: Report[];
  /** What became of its alert, or why there was none. */
  alert?: FailureFate;
  /** It is worth a card, and so can be moved to one. */
  canOpen: boolean;
  sharedBy?: string;
}

const MOST_ROWS = 15;

/** The buttons follow what they act on, and come before the background, which is screens long on a phone. */
function explanationBlocks(
  diagnosis: StoredFinding,
  others: StoredFinding[],
  fix?: Blocks,
  footer: Blocks = [],
): Blocks {
  return [
    section(causeWithQuote(diagnosis)),
    ...evidenceBlocks(diagnosis, 0, 5),
    section(md`${diagnosis.owner}`),
    ...(fix ? [...fix, ...footer] : []),
    ...stepBlocks(fix ? 'What else you can do' : 'What to do', diagnosis.next),
    ...(fix ? [] : footer),
    ...otherFindingBlocks(others),
    ...backgroundBlocks(diagnosis),
  ];
}

export function renderExplanation([first, ...others]: StoredFinding[]): Message {
  if (!first) return say(NOTHING_RECOGNISED);
  const heading = lines(md`*${first.title}*`, first.object ? describeObject(first.object) : undefined);
  return message(`${first.title}. ${first.cause}`, [section(heading), ...explanationBlocks(first, others)]);
}

export function renderWhy({ cluster, subject, reports, alert, canOpen, sharedBy }: WhyAnswer): Message {
  const { ref, impact, healthy } = subject;
  const [first, ...others] = reports;
  const address = JSON.stringify({ cluster, ref } satisfies Address);
  const [remedy] = first?.remedies ?? [];
  const footer: Blocks = sharedBy
    ? [context(md`Shared by ${mention(sharedBy)}`)]
    : [
        alert && context(describeFate(alert)),
        actions([
          canOpen && button('openCard', remedy && !remedy.withheld ? `${remedy.title}…` : 'Open its card', address),
          button('share', 'Share to channel', address),
        ]),
      ];
  if (!first) {
    const text = `${describeWellbeing(subject)} (${cluster})`;
    return message(text, [
      section(md`${subject.restart ? '🔁' : HEALTH_MARKS[subject.health.state]} ${text}`),
      ...footer,
    ]);
  }
  const mark = first.alerts ? SEVERITY_MARKS[severityOf(impact, healthy)] : 'ℹ️';
  const fix = remedy && [
    section(lines(md`*Fix: ${remedy.title}*`, previewOf(remedy, first.owner))),
    section(wholeCodeBlock(remedy.command)),
  ];
  return message(`${describeObject(ref)}: ${first.title}. ${first.cause}`, [
    section(lines(md`${mark} *${first.title}*`, placeAndState({ ref, cluster }, describeImpact(impact)))),
    ...explanationBlocks(first, others, fix, footer),
  ]);
}

export function renderRemembered(pod: string, incident: Incident): Message {
  const [first, ...others] = incident.findings;
  const gone =
    pod === incident.ref.name
      ? md`${whereAbouts(incident)} is gone.`
      : md`${code(pod)} is gone. It belonged to ${whereAbouts(incident)}.`;
  const heading = lines(gone, md`Last seen: *${first?.title}*`);
  return message(heading, [section(heading), ...(first ? explanationBlocks(first, others) : [])]);
}

/** What a picker's buttons do. */
interface Picking {
  action: keyof typeof ACTIONS;
  label: string;
  query?: object;
}

export function renderPicker(question: string, choices: Address[], picking?: Picking): Message {
  const { action, label, query } = picking ?? ({ action: 'pick', label: 'Why?' } as Picking);
  const row = (address: Address) =>
    section(whereAbouts(address), button(action, label, JSON.stringify({ ...address, query })));
  const rest = choices.length - MOST_ROWS;
  return message(question, [
    section(md`${question}`),
    ...choices.slice(0, MOST_ROWS).map(row),
    rest > 0 && context(md`And ${rest} more. Narrow it down with \`-n\` or \`--cluster\`.`),
  ]);
}

export function renderScan(
  cluster: string,
  failing: { ref: ObjectRef; finding: StoredFinding }[],
  examined: number,
  skipped: string[],
  others: Subject[] = [],
  quiet = 0,
): Message {
  const heading = failing.length
    ? `${count(failing.length, 'finding')} among ${count(examined, 'object')} on ${cluster}`
    : `Nothing ${quiet ? 'shows a failure' : 'is failing'} among the ${count(examined, 'object')} on ${cluster} that can be asked about here.`;
  const row = ({ ref, finding }: (typeof failing)[number]) =>
    section(
      lines(boldName(ref), `${finding.title}. ${truncate(finding.cause, 200)}`),
      button('pick', 'Why?', JSON.stringify({ cluster, ref } satisfies Address)),
    );
  const rest = failing.length - MOST_ROWS;
  return message(heading, [
    section(md`*${heading}*`),
    ...failing.slice(0, MOST_ROWS).map(row),
    context(
      lines(
        rest > 0 && `And ${rest} more: scan one namespace, or run \`podmedic scan\`.`,
        describeOthers(others),
        quiet > 0 &&
          `As there are so many, ${quiet} that look well were judged by status and events alone, with no log read. Scan one namespace, or ask \`why NAME\`, for more.`,
        skipped[0] && `Skipped ${skipped.length}, such as: ${skipped[0]}`,
      ),
    ),
  ]);
}
