import { standsForAlerts } from '../../alerts/alert.ts';
import type { Offer } from '../../fix/fix.ts';
import { isCriticalByAlert } from '../../incident/alerts.ts';
import type { Note } from '../../incident/events.ts';
import { type Incident, isActive, modeOf, muteOf } from '../../incident/incident.ts';
import { incidentAsOwner } from '../../incident/presses.ts';
import { mentionsOf } from '../../incident/root.ts';
import { CRITICAL_NEWS } from './alerts.ts';
import { type Message, message, say, section } from './blocks.ts';
import { LINES_ON_CARD, stepsOnCard } from './card.ts';
import { titleOf, whereAbouts } from './card-words.ts';
import { describeAffected } from './chain.ts';
import {
  backgroundBlocks,
  causeOf,
  evidenceBlocks,
  otherFindingBlocks,
  stepBlocks,
  wholeCodeBlock,
} from './diagnosis.ts';
import { renderFixNote } from './fix-notes.ts';
import { join, lines, type Markup, md, mention } from './markup.ts';
import { renderTimeline } from './timeline.ts';

/** An edit notifies nobody, so these are also sent to the channel. */
export function isBroadcast(note: Note): boolean {
  return 'episode' in note || note.type === 'flood';
}

/** A reply in a card's thread. Undefined when it has been overtaken by events. */
export function renderNote(note: Note, incident: Incident): Message | undefined {
  if (note.type === 'detail') return note.mode === modeOf(incident) ? renderDetail(incident) : undefined;
  if (note.type === 'timeline') return renderTimeline(incident, note.lasted);
  if ('episode' in note) return renderCall(note, incident);
  if (note.type === 'flood')
    return say(
      md`🔴 Outages are among the failures listed above, which got no card of their own. ${mention(note.mention)}`,
    );
  if (note.type === 'victim')
    return say(md`🔴 This now affects ${describeAffected(incident)}. ${mention(note.mention)}`);
  if (note.type === 'command') {
    const offer = incident.episode.offers.find(({ remedy }) => remedy.fingerprint === note.fingerprint);
    return offer && say(byHand(offer));
  }
  const [finding] = incident.findings;
  const failure = incident.phase.name === 'open' && finding && md`Now: *${finding.title}.* ${causeOf(finding)}`;
  return renderFixNote(note, incidentAsOwner(incident), { now: incident.observedAt, failure, said: finding?.owner });
}

function renderCall({ type, episode }: Extract<Note, { episode: number }>, incident: Incident): Message | undefined {
  if (!isActive(incident) || episode !== incident.episode.number || muteOf(incident)) return undefined;
  const ofOutage = {
    rise: `is now an outage: ${incident.affected ? `it affects ${describeAffected(incident)}` : 'no pod is available'}`,
    reopened: 'is down again',
    reminder: `is still down, and nobody has said "I'm on it"`,
  };
  const news = (isCriticalByAlert(incident) ? CRITICAL_NEWS : ofOutage)[type];
  return say(
    join(
      [md`🔴 ${whereAbouts(incident)} ${news}.`, md`${titleOf(incident)}.`, ...mentionsOf(incident).map(mention)],
      ' ',
    ),
  );
}

function byHand({ remedy }: Offer): Markup {
  return lines(md`*${remedy.title}, by hand*`, wholeCodeBlock(remedy.command));
}

/** Only what the card has no room for. */
function renderDetail(incident: Incident): Message | undefined {
  const [finding, ...others] = incident.findings;
  if (!finding || standsForAlerts(incident.ref)) return undefined;
  const steps = finding.next.slice(stepsOnCard(incident).length);
  // A first fix that has no button shows its command on the card.
  const commands = incident.episode.offers.filter(({ delivery }, nth) => nth > 0 || delivery.by !== 'command');
  return message(`More about: ${finding.title}`, [
    section(md`*More about: ${finding.title}*`),
    ...evidenceBlocks(finding, LINES_ON_CARD, 10),
    ...commands.map((offer) => section(byHand(offer))),
    ...stepBlocks('What else you can do', steps),
    ...otherFindingBlocks(others),
    ...backgroundBlocks(finding),
  ]);
}
