import { LOG_SAYS } from '../../diagnosis/finding.ts';
import type { Severity } from '../../diagnosis/severity.ts';
import type { StoredFinding } from '../../incident/incident.ts';
import type { Remedy } from '../../remedy/remedy.ts';
import { capitalise, oneLine, truncate } from '../../text/words.ts';
import { type Blocks, context, LONGEST_SECTION, section, sections } from './blocks.ts';
import { code, codeBlock, join, lines, link, type Markup, md } from './markup.ts';

export const SEVERITY_MARKS: Record<Severity, string> = { outage: '🔴', degraded: '🟠', low: '🟡' };
export const SEVERITY_WORDS: Record<Severity, string> = { outage: 'Outage', degraded: 'Failing', low: 'Low impact' };

const LONGEST_LINE = 330;
/** Lines that wrap on a phone need a gap between them to be told apart. */
const PHONE_LINE = 40;
const HEDGES = { certain: undefined, likely: md`_Likely:_`, possible: md`_Possibly:_` };

export function causeOf({ confidence, cause }: StoredFinding): Markup {
  return join([HEDGES[confidence], truncate(cause, 1200)], ' ');
}

/** In prose, a program's words would read as podmedic's own, and its `*` and `_` as formatting. */
export function causeWithQuote(diagnosis: StoredFinding): Markup {
  const [, said, quote] = new RegExp(`^(.*?${LOG_SAYS}) (.+)$`, 's').exec(diagnosis.cause) ?? [];
  if (!said || !quote) return causeOf(diagnosis);
  return lines(join([HEDGES[diagnosis.confidence], said], ' '), codeBlock(truncate(quote, LONGEST_LINE)));
}

/** The lines numbered `from` up to `to`, so that a thread can go on where its card stopped. */
export function evidenceBlocks(
  { evidence, changes, unread, checked }: StoredFinding,
  from: number,
  to: number,
  heading?: Markup,
): Blocks {
  const part = (all: string[]) => all.slice(from, to).map((line) => truncate(line, LONGEST_LINE));
  const shown = part(evidence);
  const gap = shown.some((line) => line.length > PHONE_LINE) ? '\n\n' : '\n';
  const changed = part(changes).map((change) => md`• ${oneLine(change)}`);
  return [
    shown.length > 0 && section(lines(heading, codeBlock(shown.join(gap)))),
    changed.length > 0 && section(lines(md`*What changed*`, ...changed)),
    !from && checked && section(lines(md`*What was checked*`, ...checked.map((line) => md`• ${line}`))),
    context(lines(...part(unread))),
  ];
}

/** Half a command or manifest would be worse than none. */
export function wholeCodeBlock(text: string): Markup {
  const block = codeBlock(text);
  return block.source.length < LONGEST_SECTION - 100 ? block : md`_Too long for Slack: \`podmedic why\` prints it._`;
}

export function stepBlocks(heading: string, steps: string[]): Blocks {
  // A full stop after a command wraps to a line of its own, or is copied with it.
  const rows = steps.map((step) => (step.includes('\n') ? wholeCodeBlock(step) : md`• ${step.replace(/`\.$/, '`')}`));
  return rows.length ? sections([md`*${heading}*`, ...rows]) : [];
}

/** `said` stands elsewhere in the message, and is left out of the warnings. */
export function previewOf({ changes, disturbs, warnings }: Remedy, said?: string): Markup {
  return lines(
    ...changes
      .slice(0, 6)
      .map(({ field, before, after }) => md`${code(field)}: ${truncate(before, 200)} → ${truncate(after, 200)}`),
    join([disturbs, ...warnings.filter((warning) => warning !== said)], ' '),
  );
}

/** "Persistent volumes: binding", from the page's name and the place on it. */
function labelOf(url: string): string {
  const { hostname = 'Docs', pathname = '', hash = '' } = URL.parse(url) ?? {};
  const [page = ''] = pathname.split('/').filter(Boolean).slice(-1);
  const words = [page.replace(/\.(html?|md)$/, ''), hash.slice(1)]
    .filter((part) => /[a-z]{3}/i.test(part))
    .join(': ')
    .replace(/[-_]+/g, ' ');
  return words ? truncate(capitalise(words), 70) : hostname;
}

export function backgroundBlocks({ detail, links, id }: StoredFinding): Blocks {
  const docs = links.map((url) => link(url, labelOf(url)));
  return [
    ...detail.map((text) => section(text.includes('\n') ? wholeCodeBlock(text) : md`${text}`)),
    context(lines(docs.length > 0 && md`Read more: ${join(docs, ' · ')}`, md`Failure mode ${code(id)}`)),
  ];
}

export function otherFindingBlocks(others: StoredFinding[]): Blocks {
  return others.map((other) => section(md`*Also: ${other.title}.* ${causeOf(other)}`));
}
