import { type Incident, isFixing, publicState } from '../../incident/incident.ts';
import type { Mute } from '../../incident/mutes.ts';
import { type ObjectName, shortName } from '../../objects/ref.ts';
import { describePlace } from './alerts.ts';
import { SEVERITY_MARKS } from './diagnosis.ts';
import type { FixSetting } from './fixes.ts';
import { clock, lines, type Markup, md, mention } from './markup.ts';

export interface CardSetting extends FixSetting {
  /** The other short-lived pods or Jobs on this card. */
  alike: Incident[];
  /** To the card of its root, or else to its group. */
  relatedLink?: string;
  displaced?: string;
  /** The log policy would refuse them. */
  hidesLogs?: boolean;
  /** Whom to mention. */
  calls?: string[];
}

export function describeMute({ by, until }: Mute): Markup {
  return md`Muted by ${mention(by)} until ${until ? clock(until) : 'it resolves'}`;
}

export function boldName(ref: ObjectName): Markup {
  return md`*${shortName(ref)}*${ref.namespace && ` in ${ref.namespace}`}`;
}

export function whereAbouts({ ref, cluster }: Pick<Incident, 'ref' | 'cluster'>): Markup {
  return md`${boldName(ref)} on ${cluster}`;
}

/** The lines under a bold heading. They are plain, since on a phone two bold lines read as one. */
export function placeAndState({ ref, cluster }: Pick<Incident, 'ref' | 'cluster'>, state: string | undefined): Markup {
  return lines(describePlace({ ref, cluster }), state);
}

export const isOpen = (incident: Incident) => publicState(incident) !== 'resolved';

export function markOf(incident: Incident): string {
  return { resolved: '✅', fixing: '🔧', open: SEVERITY_MARKS[incident.severity] }[publicState(incident)];
}

/** While a fix rolls out, pods that are starting are no news. */
export const hasNoKnownCause = (incident: Incident) => incident.phase.name === 'unexplained' && !isFixing(incident);

export function titleOf(incident: Incident): string {
  if (hasNoKnownCause(incident))
    return `Still ${incident.severity === 'outage' ? 'down' : 'not healthy'}, cause unknown`;
  return incident.findings[0]?.title ?? 'Being diagnosed again';
}
