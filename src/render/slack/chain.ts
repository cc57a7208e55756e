import type { Incident } from '../../incident/incident.ts';
import type { Post } from '../../incident/post.ts';
import { count, listOf, unique } from '../../text/words.ts';
import { describeChain, nameFrom } from '../chain.ts';
import { describeObject } from '../phrases.ts';
import { button, type Message, message, section } from './blocks.ts';
import { isOpen } from './card-words.ts';
import { SEVERITY_MARKS } from './diagnosis.ts';
import { join, lines, link, type Markup, md, mention } from './markup.ts';

const NAMED_IN_A_LINE = 5;

/** "deployment/orders, deployment/billing and 2 workloads of other teams". */
export function describeAffected({ ref, affected }: Incident): string | undefined {
  if (!affected) return undefined;
  const { named, unlisted, elsewhere } = affected;
  const parts = [
    ...named.map((victim) => nameFrom(ref.namespace, victim)),
    ...(unlisted ? [`${unlisted} more`] : []),
    ...(elsewhere ? [`${count(elsewhere, 'workload')} of other teams`] : []),
  ];
  return listOf(parts, parts.length);
}

/** For a root's card. */
export function victimLines(incident: Incident): Markup | undefined {
  const { ref, affected } = incident;
  if (!affected) return undefined;
  const chain = affected.chain.length > 0 && md`*Chain:* ${describeChain(ref.namespace, affected.chain)}`;
  return lines(md`*Affects:* ${describeAffected(incident)}`, chain);
}

/** For the card of a victim that was posted before its root was known. */
export function pointerToRoot({ ref, dependence }: Incident, rootLink: string | undefined): Markup | undefined {
  if (dependence?.hold?.by !== 'card') return undefined;
  const there = rootLink ? link(rootLink, 'the card of its cause') : 'the card of its cause';
  return md`➡️ It waits for *${nameFrom(ref.namespace, dependence.waitsFor)}*. Follow ${there}.`;
}

/** All that a team is told of a root in another channel: what it waits for, and nothing of why. */
export function renderLine(post: Post, incidents: Incident[], worst: Incident | undefined): Message {
  const names = (of: Incident[]) => listOf(of.map(({ ref }) => describeObject(ref)).sort(), NAMED_IN_A_LINE);
  const awaited = (of: Incident[]) =>
    listOf(unique(of.flatMap(({ dependence }) => (dependence ? describeObject(dependence.waitsFor) : []))));
  if (!worst) {
    const text = incidents.length
      ? md`✅ *Resolved:* ${names(incidents)} on ${post.cluster} no longer ${incidents.length > 1 ? 'wait' : 'waits'} for ${awaited(incidents) || 'anything'}.`
      : md`What waited here on ${post.cluster} still fails, and has a card of its own now.`;
    return message(text, [section(text)]);
  }
  const open = incidents.filter(isOpen);
  const mentions = unique(open.flatMap(({ severity, route }) => (severity === 'outage' && route.mention) || []));
  const verbs = open.length > 1 ? 'fail, and wait' : 'fails, and waits';
  const text = join(
    [
      md`${SEVERITY_MARKS[worst.severity]} ${names(open)} on ${post.cluster} ${verbs} for *${awaited(open)}*. Its owners have been told.`,
      ...mentions.map(mention),
    ],
    ' ',
  );
  return message(text, [section(text, button('listMore', 'Show', `${post.id} 0`))]);
}
