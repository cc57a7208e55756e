import { standsForAlerts } from '../../alerts/alert.ts';
import { lacksOutcome } from '../../fix/fix.ts';
import { type Incident, isActive, isFixing, muteOf } from '../../incident/incident.ts';
import { incidentAsOwner, shownOffers } from '../../incident/presses.ts';
import { shortName } from '../../objects/ref.ts';
import { listOf } from '../../text/words.ts';
import { describeImpact } from '../phrases.ts';
import { alertBlocks, describeLull, describePlace, severityWordOf, summaryOf } from './alerts.ts';
import { type Blocks, context, type Message, message, section } from './blocks.ts';
import { controlBlocks } from './card-controls.ts';
import { type CardSetting, describeMute, hasNoKnownCause, markOf, placeAndState, titleOf } from './card-words.ts';
import { pointerToRoot, victimLines } from './chain.ts';
import { causeOf, causeWithQuote, evidenceBlocks, stepBlocks } from './diagnosis.ts';
import { fixBlocks } from './fixes.ts';
import { clock, join, lines, link, type Markup, md, mention } from './markup.ts';
import { resolvedCard } from './resolved-card.ts';

/** Of evidence and of changes. The thread has the rest. */
export const LINES_ON_CARD = 3;

export function renderCard(incident: Incident, setting: CardSetting): Message {
  const { phase } = incident;
  return phase.name === 'resolved' && !isFixing(incident)
    ? resolvedCard(incident, phase, setting)
    : openCard(incident, setting);
}

/** A phone shows only the top, so the cause and the next step come before the evidence. */
function openCard(incident: Incident, setting: CardSetting): Message {
  const { impact, phase } = incident;
  const calls = setting.calls?.map(mention) ?? [];
  const [pointer, victims] = [pointerToRoot(incident, setting.relatedLink), victimLines(incident)];
  const [finding] = incident.findings;
  const title = titleOf(incident);
  const word = isFixing(incident) ? 'Fixing' : severityWordOf(incident);
  const alike = setting.alike.filter(isActive).map((other) => other.ref.name);
  const heading = join([md`${markOf(incident)} *${word}: ${title}*`, ...calls], ' ');
  const [alerts, isPlain] = [alertBlocks([incident, ...setting.alike]), standsForAlerts(incident.ref)];
  const blocks: Blocks = [
    section(lines(heading, placeAndState(incident, describeImpact(impact)))),
    alike.length > 0 && context(md`${alike.length} more like it: ${listOf(alike)}`),
    pointer && section(pointer),
    ...(isPlain ? alerts : []),
    ...causeBlocks(incident),
    ...fixBlocks(incidentAsOwner(incident), { ...setting, said: finding?.owner }),
    ...stepBlocks('What to do', stepsOnCard(incident)),
    victims && section(victims),
    ...(isPlain ? [] : alerts),
    ...(finding && phase.name === 'open' ? evidenceBlocks(finding, 0, LINES_ON_CARD, md`*Evidence*`) : []),
    ...controlBlocks(incident, setting.hidesLogs),
    context(footerOf(incident, setting)),
  ];
  const cause = isPlain ? summaryOf(incident) : finding && !hasNoKnownCause(incident) && causeOf(finding);
  const headline = md`${word}: ${describePlace(incident)}. ${title}. ${cause}`;
  return message(join([...calls, headline], ' '), blocks);
}

function causeBlocks(incident: Incident): Blocks {
  const { phase, findings } = incident;
  const [finding] = findings;
  if (!finding) return [];
  if (hasNoKnownCause(incident))
    return [
      section(md`The earlier cause no longer shows, and no known one has taken its place.`),
      context(md`It was: *${finding.title}.* ${causeOf(finding)}`),
    ];
  const isRecovering = phase.name === 'recovering' && !isFixing(incident);
  return [
    section(causeWithQuote(finding)),
    isRecovering && section(describeLull(incident)),
    section(md`${finding.owner}`),
  ];
}

function footerOf(incident: Incident, { relatedLink, displaced }: CardSetting): Markup {
  const groupLink = incident.dependence?.hold?.by !== 'card' && relatedLink;
  const { failingSince, route, episode } = incident;
  const { number, takenBy, checkedAt } = episode;
  const mute = muteOf(incident);
  const returns = number > 1 && `has come back ${number === 2 ? 'once' : `${number - 1} times`}`;
  const links = route.links.map(({ url, label }) => link(url, label));
  const checked = checkedAt !== undefined && md`Checked ${clock(checkedAt)}`;
  return lines(
    join([md`Since ${clock(failingSince)}`, returns, ...links], ' · '),
    join([takenBy && md`${mention(takenBy)} is on it`, mute && describeMute(mute), checked], ' · '),
    groupLink && md`Other workloads fail for the same reason: ${link(groupLink, 'see them all')}.`,
    displaced,
  );
}

/** None beside a fix. A manifest and the sentence before it are no use without each other. */
export function stepsOnCard(incident: Incident): string[] {
  const { phase, findings, ref } = incident;
  if (hasNoKnownCause(incident)) {
    const place = ref.namespace ? ` -n ${ref.namespace}` : '';
    return [`See what it is waiting for with \`kubectl describe ${shortName(ref)}${place}\`.`];
  }
  const hasFix = shownOffers(incident).length > 0 || incident.fixes.some(lacksOutcome);
  const steps = hasFix || phase.name !== 'open' ? [] : (findings[0]?.next ?? []);
  return steps.slice(0, steps[3]?.includes('\n') ? 4 : 3);
}
