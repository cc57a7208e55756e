import type { Alert } from '../alerts/alert.ts';
import type { Severity } from '../diagnosis/severity.ts';
import type { Impact } from '../diagnosis/subject.ts';
import type { Offer } from '../fix/fix.ts';
import type { FixNote, OwnerEffect, OwnerEvent, Refusal } from '../fix/owner.ts';
import type { Route } from '../policy/routing.ts';
import type { Ending, Incident, Placement, StoredFinding } from './incident.ts';
import type { Mute } from './mutes.ts';
import type { Affected } from './root.ts';
import type { Moment } from './timeline.ts';
import type { Dependence } from './victim.ts';

interface Seen {
  /** When the cluster was read. */
  at: number;
  impact: Impact;
  /** The timed mute that covers it. */
  mute?: Mute;
  dependence?: Dependence;
  /** For the timeline: what was changed before an outage that this opens, or during one that it resolves. */
  changes?: Moment[];
}

export interface Failure extends Seen {
  type: 'failing';
  /** The first is the one that alerts. */
  findings: [StoredFinding, ...StoredFinding[]];
  severity: Severity;
  failingSince: number;
  /** It began before this process could have seen it, so it has been settling since then. */
  predatesUs: boolean;
  isInLogOnly?: boolean;
  pods: string[];
  route: Route;
  cardKey?: string;
  affected?: Affected;
  /** Left out when those that stand are to be kept. */
  offers?: Offer[];
}

/** What one reconcile saw of the subject. */
export type Observation = { victimAlerts?: Alert[] } & (
  | Failure
  /** It is unwell, and no mode says why. */
  | (Seen & { type: 'unexplained'; severity: Severity })
  /** Nothing is seen to be wrong, but some of the evidence could not be read. */
  | (Seen & { type: 'inconclusive' })
  | (Seen & { type: 'calm'; ending: Ending })
  | { type: 'gone'; at: number }
);

export type IncidentEvent =
  /** `first` is the incident to begin with, if there is none yet. */
  | { type: 'observed'; observation: Observation; first?: Incident }
  | { type: 'alerted'; alert: Alert; first?: Incident }
  /** From its card, once its document has been lost. */
  | { type: 'recovered-from-card'; incident: Incident }
  /** `severity` is the one with which its post was made. */
  | { type: 'placed'; post: Placement; severity: Severity; foldedAs?: Incident['foldedAs'] }
  /** Its card has been dropped before it was sent. */
  | { type: 'withdrawn'; post: string }
  | { type: 'grouped'; group: Incident['group'] }
  | { type: 'taken' | 'released'; by: string }
  | { type: 'muted'; mute: Mute }
  | OwnerEvent
  /** Adds a line to its timeline, and changes nothing else. */
  | { type: 'happened'; moment: Moment }
  /** "redraw" changes nothing, and has its post drawn again. */
  | { type: 'unmuted' | 'wanted' | 'checked' | 'redraw' };

/** Something to say in the thread of its post. */
export type Note =
  | { type: 'detail'; mode: string }
  /** The summary for a post-mortem. */
  | { type: 'timeline'; ofEpisode: number; lasted: number }
  /** For a fix that was planned after the detail had been posted. */
  | { type: 'command'; fingerprint: string }
  | { type: 'rise' | 'reopened' | 'reminder'; episode: number }
  /** Under a summary, which would otherwise call nobody. */
  | { type: 'flood'; mention: string }
  /** For a victim that has joined a card which had called others already. */
  | { type: 'victim'; mention: string; inEpisode: number }
  | FixNote;

/** Each may be carried out more than once. */
export type IncidentEffect =
  /** Find it a post if it needs one, and bring its posts up to date. */
  | { type: 'publish' }
  | { type: 'redraw-post'; post: string }
  | { type: 'note'; note: Note }
  | Exclude<OwnerEffect, { type: 'note' }>
  | { type: 'log-phase'; phase: 'open' | 'resolved'; mode: string };

export interface IncidentStep {
  /** Undefined when the failure passed before anyone had to hear of it. */
  state: Incident | undefined;
  effects: IncidentEffect[];
  /** Why the event changed nothing. */
  refusal?: Refusal;
}

/** A step of a part of the reducer, which never ends the incident. */
export type Transition = IncidentStep & { state: Incident };

export const noting = (...notes: Note[]): IncidentEffect[] => notes.map((note) => ({ type: 'note', note }));
