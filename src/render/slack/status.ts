import type { AuditRecord } from '../../fix/audit.ts';
import { type Incident, isActive, muteOf, suspicionOf } from '../../incident/incident.ts';
import type { Installation } from '../../incident/installation.ts';
import { describeScope, type Mute } from '../../incident/mutes.ts';
import type { FailureFate, Whereabouts } from '../../incident/post.ts';
import { shownOffers, undoOffers } from '../../incident/presses.ts';
import { ALERTS_ANNOTATION } from '../../policy/routing.ts';
import type { Request } from '../../request/request.ts';
import { count } from '../../text/words.ts';
import { describeObject } from '../phrases.ts';
import { button, context, type Message, message, say, section } from './blocks.ts';
import { describeMute } from './card-words.ts';
import { describePause } from './fixes.ts';
import { rowOf, worstFirst } from './lists.ts';
import { channelLink, clock, code, join, lines, link, type Markup, md } from './markup.ts';
import { describeWaiting } from './request.ts';

const MOST_ROWS = 12;

const WITHOUT_INCIDENT = {
  churn: 'No alert: its node is joining or leaving, and it has all its pods elsewhere.',
  new: 'No alert yet: this is new to podmedic, or only a look at the log shows it.',
  'only-when-asked': 'No alert: this kind of finding is answered only when asked.',
  unknown: 'Redis is not reachable, so alerts and fixes are on hold.',
};

export function describeFate(fate: FailureFate): Markup {
  if (fate.is === 'incident') return describeAlert(fate.incident, fate.post);
  return md`${WITHOUT_INCIDENT[fate.is]}`;
}

/** Answers "why did I get no alert?". */
export function describeAlert(incident: Incident, post: Whereabouts | undefined): Markup {
  const { phase, route, dependence } = incident;
  const mute = muteOf(incident);
  const settlesAt = suspicionOf(incident)?.settlesAt;
  const channel = channelLink(post?.channel ?? route.channel);
  if (!post && route.optedOut) return md`No alert: it has opted out with the annotation ${code(ALERTS_ANNOTATION)}.`;
  if (!post && mute) return md`No alert. ${describeMute(mute)}.`;
  if (settlesAt)
    return md`No alert yet: it is settling until ${clock(settlesAt)}, in case it passes by itself. Then it goes to ${channel}.`;
  if (!post && dependence?.hold)
    return md`No card of its own: it waits for ${describeObject(dependence.waitsFor)}, ${dependence.hold.by === 'card' ? 'whose card speaks for it' : 'which is about to be posted'}.`;
  if (!post) return md`It is routed to ${channel}.`;
  const kind = {
    card: 'Its card',
    group: 'The message about its shared cause',
    summary: 'The summary that holds it',
    line: 'The line about what it waits for',
  }[incident.post?.kind ?? 'card'];
  const place = post.link
    ? md`${link(post.link, kind)} is in ${channel}`
    : md`${kind} is waiting to be posted in ${channel}`;
  return join(
    [
      md`${place}${phase.name !== 'resolved' ? '' : phase.ending.how === 'off' ? ', closed' : ', resolved'}.`,
      mute && md`${describeMute(mute)}.`,
    ],
    ' ',
  );
}

interface Status {
  cluster: string;
  namespace?: string;
  isSeeing: boolean;
  pause: Installation['pause'];
  incidents: Incident[];
  requests?: { request: Request; card: Whereabouts }[];
  mutes: Mute[];
}

export function renderStatus({
  cluster,
  namespace,
  isSeeing,
  pause,
  incidents,
  requests = [],
  mutes,
}: Status): Message {
  const open = worstFirst(incidents.filter(isActive));
  const settling = incidents.filter(suspicionOf).length;
  const waiting = (incident: Incident) => {
    const offers = [...shownOffers(incident), ...undoOffers(incident, incident.observedAt)];
    const second = offers.find(({ id }) => id in incident.episode.approvals);
    const offer = offers.find(({ delivery, undoes }) => delivery.by !== 'command' && !undoes);
    if (second) return `Waiting for a second approver: ${second.remedy.title}`;
    return offer && `Fix waiting: ${offer.remedy.title}`;
  };
  const row = (incident: Incident) => {
    const mute = muteOf(incident);
    return section(
      lines(rowOf(incident), waiting(incident), mute && describeMute(mute)),
      button('openIncident', 'Open', incident.id),
    );
  };
  const heading = `${namespace ? `${namespace} on ` : ''}${cluster}: ${count(open.length, 'open incident')}${settling ? `, ${settling} settling` : ''}`;
  return message(heading, [
    section(
      lines(
        md`*${heading}*`,
        !isSeeing && '⚠️ podmedic cannot see this cluster just now, so this may be out of date.',
        pause && md`⏸️ Fixes have been paused since ${clock(pause.at)}, ${describePause(pause)}.`,
      ),
    ),
    ...open.slice(0, MOST_ROWS).map(row),
    open.length > MOST_ROWS &&
      context(md`And ${open.length - MOST_ROWS} more.${!namespace && ' Name a namespace to see fewer.'}`),
    section(
      lines(
        ...requests.slice(-MOST_ROWS).map(({ request, card }) => describeWaiting(request, card)),
        requests.length > MOST_ROWS && `And ${count(requests.length - MOST_ROWS, 'older request')}.`,
      ),
    ),
    section(
      lines(
        ...mutes.slice(0, MOST_ROWS).map((mute) => md`🔕 ${describeMute(mute)}: ${describeScope(mute.scope, cluster)}`),
        mutes.length > MOST_ROWS && `And ${count(mutes.length - MOST_ROWS, 'more mute')}.`,
      ),
    ),
  ]);
}

export function renderAudit(cluster: string, records: AuditRecord[], only?: string): Message {
  const where = `${only ? `in ${only} ` : ''}on ${cluster}`;
  if (!records.length) return say(`No fixes or refusals ${where} that can be asked about here.`);
  const row = ({ time, event, title, object, namespace, by, approvers = [], why }: AuditRecord) => {
    const people = (by ? [by] : approvers).map(({ name }) => name).join(', ');
    const place = object && `${object}${namespace ? ` in ${namespace}` : ''}`;
    return context(join([clock(Date.parse(time)), md`*${event}*`, title, place, people, why], ' · '));
  };
  const heading = `The latest fixes and refusals ${where}`;
  return message(heading, [
    section(md`*${heading}*`),
    ...records
      .slice(-MOST_ROWS * 2)
      .reverse()
      .map(row),
  ]);
}
