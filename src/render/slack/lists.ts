import { SEVERITIES } from '../../diagnosis/severity.ts';
import { firingAlerts, isCriticalByAlert } from '../../incident/alerts.ts';
import { isWorthACall } from '../../incident/calls.ts';
import type { Incident } from '../../incident/incident.ts';
import type { Content, Post } from '../../incident/post.ts';
import { keyOf, shortName } from '../../objects/ref.ts';
import { count, groupBy, listOf, unique } from '../../text/words.ts';
import { describeImpact } from '../phrases.ts';
import { actions, type Blocks, button, context, type Message, message, section } from './blocks.ts';
import { boldName, isOpen, markOf, titleOf } from './card-words.ts';
import { causeOf, SEVERITY_MARKS, stepBlocks } from './diagnosis.ts';
import { join, lines, type Markup, md, mention } from './markup.ts';

const ROWS_IN_CHANNEL = 8;
const ROWS_IN_PRIVATE = 15;

/** Outages first, and what has recovered last. */
export function worstFirst(incidents: Incident[]): Incident[] {
  const rank = (incident: Incident) => (isOpen(incident) ? SEVERITIES.indexOf(incident.severity) : SEVERITIES.length);
  return incidents.toSorted((a, b) => rank(a) - rank(b) || keyOf(a.ref).localeCompare(keyOf(b.ref)));
}

/** The members that a list may name. A group's main post counts them all, but other teams' workloads are theirs. */
export function listedIn({ content }: Post, incidents: Incident[]): Incident[] {
  const isListed = ({ route }: Incident) => content.kind !== 'group' || route.channel === content.routedTo;
  return worstFirst(incidents.filter((incident) => isOpen(incident) && isListed(incident)));
}

export function rowOf(incident: Incident): Markup {
  const alerts = unique(firingAlerts(incident).map(({ name }) => name)).filter((name) => name !== titleOf(incident));
  const what = join(
    [titleOf(incident), describeImpact(incident.impact), alerts.length > 0 && `🔔 ${listOf(alerts)}`],
    ' · ',
  );
  return md`${markOf(incident)} ${boldName(incident.ref)}\n${what}`;
}

function rows(postId: string, listed: Incident[], from: number, most: number): Blocks {
  const rest = listed.length - from - most;
  return [
    ...listed
      .slice(from, from + most)
      .map((incident) => section(rowOf(incident), button('openIncident', 'Open', incident.id))),
    rest > 0 && actions([button('listMore', `Show ${rest} more`, `${postId} ${from + most}`)]),
  ];
}

export function renderListPage(post: Post, listed: Incident[], from: number): Message {
  const heading =
    listed.length > from
      ? `Still failing on ${post.cluster}: ${from + 1} to ${Math.min(listed.length, from + ROWS_IN_PRIVATE)} of ${listed.length}`
      : 'Nothing more is failing in this list.';
  return message(heading, [section(md`*${heading}*`), ...rows(post.id, listed, from, ROWS_IN_PRIVATE)]);
}

export function renderSummary(post: Post, incidents: Incident[]): Message {
  const listed = listedIn(post, incidents);
  const recovered = incidents.length - listed.length;
  if (!listed.length) {
    const text = `Everything that was listed here for ${post.cluster} has resolved or has its own card.`;
    return message(text, [section(md`✅ ${text}`)]);
  }
  const outages = listed.filter((it) => it.severity === 'outage' && !isCriticalByAlert(it)).length;
  const failures = count(listed.length, 'failure');
  const isAllOld = listed.every(({ foldedAs }) => foldedAs === 'old');
  const heading = isAllOld
    ? `Already failing when podmedic was installed on ${post.cluster}`
    : `Many failures at once on ${post.cluster}, so the rest are listed here`;
  const tally = `${failures}${outages ? `, ${outages === listed.length ? 'with no pod available' : `${outages} of them with no pod available`}` : ''}.`;
  const causes = [...groupBy(listed, titleOf)].sort(([, a], [, b]) => b.length - a.length);
  return message(`${heading}: ${tally}`, [
    section(lines(md`${markOf(listed[0] as Incident)} *${heading}*`, `${tally} Press Open for a cause and a fix.`)),
    listed.length > ROWS_IN_CHANNEL &&
      context(
        join(
          causes.slice(0, 6).map(([title, alike]) => `${title} (${alike.length})`),
          ' · ',
        ),
      ),
    ...rows(post.id, listed, 0, ROWS_IN_CHANNEL),
    context(lines(recovered > 0 && `${recovered} more resolved.`, post.displaced)),
  ]);
}

export function renderGroup(post: Post, content: Extract<Content, { kind: 'group' }>, incidents: Incident[]): Message {
  const { culprit, isMain } = content;
  const open = worstFirst(incidents.filter(isOpen));
  const listed = listedIn(post, incidents);
  const workloads = (of: Incident[]) => count(of.filter(({ ref }) => ref.namespace).length, 'workload');
  const blamed = md`the ${culprit.kind} *${culprit.name}* on ${post.cluster}`;
  const [worst] = open;
  if (!worst) {
    const text = md`✅ *Resolved:* ${blamed} no longer affects anything${isMain ? '' : ' of yours'}. It had hit ${workloads(incidents)}.`;
    return message(text, [section(text)]);
  }

  // A node that has a card has called from there.
  const isCalling = (it: Incident) => it.severity === 'outage' || (isWorthACall(it) && it.post?.kind !== 'card');
  const calls = !post.ts && open.some(isCalling) ? mention(content.mention) : undefined;
  const mark = SEVERITY_MARKS[worst.severity];
  const title = worst.findings[0]?.title;
  if (!isMain) {
    const names = listOf(listed.map(({ ref }) => shortName(ref)));
    const text = join(
      [md`${mark} *${title}.* One cause, ${blamed}, affects ${workloads(open)} of yours: ${names}.`, calls],
      ' ',
    );
    return message(text, [section(text, button('listMore', 'Show', `${post.id} 0`))]);
  }
  // Its cause names a workload, so it is taken from one that this channel may see.
  const [lead] = (listed.find(({ ref }) => !ref.namespace) ?? listed[0])?.findings ?? [];
  const heading = join([md`${mark} *${title}*`, calls], ' ');
  // The notification is written once, while most of the workloads may still be settling.
  return message(lines(heading, md`One cause, ${blamed}, affects several workloads.`), [
    section(lines(heading, md`One cause, ${blamed}, affects ${workloads(open)}.`)),
    lead && section(causeOf(lead)),
    ...stepBlocks('What to do', lead?.next.slice(0, 2) ?? []),
    listed.length > 0 && section(md`*What it affects*`),
    ...rows(post.id, listed, 0, ROWS_IN_CHANNEL),
    context(
      join(
        [
          open.length > listed.length &&
            `Other teams' workloads (${open.length - listed.length}) are named in their own channels.`,
          incidents.length > open.length && `${incidents.length - open.length} more resolved.`,
        ],
        ' ',
      ),
    ),
  ]);
}
