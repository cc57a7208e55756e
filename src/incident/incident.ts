import type { Alert } from '../alerts/alert.ts';
import type { Severity } from '../diagnosis/severity.ts';
import type { Impact } from '../diagnosis/subject.ts';
import { type Fix, isUnderWay, type Offer, type Signer } from '../fix/fix.ts';
import type { ObjectRef } from '../objects/ref.ts';
import type { Route } from '../policy/routing.ts';
import type { Report } from '../remedy/report.ts';
import type { Mute } from './mutes.ts';
import type { Affected } from './root.ts';
import type { Timeline } from './timeline.ts';
import type { Dependence } from './victim.ts';

export type StoredFinding = Omit<Report, 'remedies' | 'proposals'>;

/** A failure that may yet pass by itself. */
export interface Suspicion {
  /** Since when each mode has been seen. */
  modes: Record<string, number>;
  /** The pods that were in trouble when the latest of those waits began. */
  pods: string[];
  settlesAt: number;
  /** Set while the failure does not show. */
  lull?: { healthySince?: number };
}

/** "off" and "unjudged" say why in a few words: the failure has ended, and nothing was seen to be healthy. */
export type Ending =
  | { how: 'recovered' | 'deleted' }
  | { how: 'off' | 'unjudged'; why?: string }
  /** Only an alert showed it, and Alertmanager has neither repeated nor resolved that. */
  | { how: 'lapsed' };

export type Phase =
  | { name: 'settling'; suspicion: Suspicion }
  | { name: 'open' }
  /** Still unwell, and no known cause shows. */
  | { name: 'unexplained'; outageSince?: number }
  | { name: 'recovering'; healthySince?: number }
  /** With a suspicion, the failure may be back. The card stays as it is until that is known. */
  | { name: 'resolved'; at: number; ending: Ending; suspicion?: Suspicion };

/** One outage, from its opening until the next opens. Nothing in here outlives it. */
export interface Episode {
  /** 0 until the incident has opened. */
  number: number;
  openedAt: number;
  openedAs: Severity;
  peak: Severity;
  /** It has been an outage in its own right, and not only by a critical alert. */
  wasDown?: boolean;
  /** An alert was firing when it opened. */
  isByAlert?: boolean;
  /** Its channel has been told that no pod is available. */
  isAnnounced?: boolean;
  /** It was made again from its card, and has not been seen failing since. */
  isFoundAgain?: boolean;
  remindAt?: number;
  takenBy?: string;
  /** A mute until it resolves. */
  mute?: Mute;
  /** When a person last had it checked again. */
  checkedAt?: number;
  offers: Offer[];
  /** By offer, while it waits for a second. */
  approvals: Record<string, Signer[]>;
}

/** What has gone wrong with one workload, node or bare object, for as long as one message tells of it. */
export interface Incident {
  id: string;
  cluster: string;
  ref: ObjectRef;
  phase: Phase;
  episode: Episode;
  /** When the cluster was read for the latest observation, and for the latest that differed. */
  observedAt: number;
  changedAt: number;
  failingSince: number;
  /** The latest that showed a failure. The first is the one that alerts. */
  findings: StoredFinding[];
  /** Its pods look healthy, and only their log shows the failure. */
  isInLogOnly?: boolean;
  impact: Impact;
  severity: Severity;
  /** The latest failing pods, so that one that is gone can still be asked about. */
  pods: string[];
  route: Route;
  /** Short-lived pods and Jobs with the same key share a card. */
  cardKey?: string;
  /** The timed mute that covers it. */
  mute?: Mute;
  /** Each cause so far: the episode that first had it, and when its return last called. */
  causes: Record<string, { episode: number; returnCalledAt?: number }>;
  /** Copies, as each fix last told of itself. */
  fixes: Fix[];
  /** Of all its episodes. */
  timeline?: Timeline;
  post?: Placement;
  /** The main post of the culprit's group that it is counted in. */
  group?: { post: string; culprit: string };
  /** What it fails through, and who fails through it. */
  dependence?: Dependence;
  affected?: Affected;
  /** What Alertmanager has said of it, and of the victims that have no card but its own. */
  alerts?: Alert[];
  victimAlerts?: Alert[];
  /** A person wants its own card, whatever would settle, mute or fold it. */
  isWanted?: boolean;
  /** Why it was last put in a summary: it is older than the installation, or came in a flood. */
  foldedAs?: 'old' | 'flood';
}

export interface Placement {
  id: string;
  kind: 'card' | 'group' | 'summary' | 'line';
}

/** It has opened, and has not resolved. */
export function isActive({ phase }: Incident): boolean {
  return phase.name !== 'settling' && phase.name !== 'resolved';
}

export function suspicionOf({ phase }: Incident): Suspicion | undefined {
  return 'suspicion' in phase ? phase.suspicion : undefined;
}

/** It is active, or may be about to be. */
export function isLive(incident: Incident): boolean {
  return isActive(incident) || !!suspicionOf(incident);
}

/** The latest observation showed its findings. */
export function showsFailure({ phase }: Incident): boolean {
  return phase.name === 'open' || (phase.name === 'settling' && !phase.suspicion.lull);
}

export function isFixing({ fixes }: Incident): boolean {
  return fixes.some(isUnderWay);
}

export function fixesOfEpisode({ fixes, episode }: Incident): Fix[] {
  return fixes.filter((fix) => fix.episode === episode.number);
}

export function muteOf({ episode, mute }: Incident): Mute | undefined {
  return episode.mute ?? mute;
}

export function modeOf({ findings }: Incident): string {
  return findings[0]?.id ?? '';
}

/** The state as Slack metadata gives it. */
export function publicState(incident: Incident): 'open' | 'fixing' | 'resolved' {
  if (isFixing(incident)) return 'fixing';
  return incident.phase.name === 'resolved' ? 'resolved' : 'open';
}

/** Of what has not been seen yet, is gone, or is no object at all. */
export const NO_IMPACT: Impact = { available: 0, failing: 0, total: 0, oldRevisionServing: false };

export function newEpisode(number: number, severity: Severity, now: number): Episode {
  return { number, openedAt: now, openedAs: severity, peak: severity, offers: [], approvals: {} };
}

export function newIncident(id: string, cluster: string, ref: ObjectRef, route: Route, now: number): Incident {
  return {
    id,
    cluster,
    ref,
    route,
    phase: { name: 'settling', suspicion: { modes: {}, pods: [], settlesAt: now } },
    episode: newEpisode(0, 'low', now),
    observedAt: now,
    changedAt: now,
    failingSince: now,
    findings: [],
    impact: NO_IMPACT,
    severity: 'low',
    pods: [],
    causes: {},
    fixes: [],
  };
}
