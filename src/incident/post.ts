import type { Culprit } from '../diagnosis/finding.ts';
import type { Redacted } from '../redact/redact.ts';
import type { Note } from './events.ts';
import type { Incident } from './incident.ts';

export type Content =
  | { kind: 'card' }
  /** The main post counts every victim but names only those routed to it. Each other channel gets one line. */
  | { kind: 'group'; culprit: Culprit; isMain: boolean; routedTo: string; mention?: string }
  | { kind: 'summary' }
  /** The victims in one channel of a root whose card is in another. */
  | { kind: 'line' }
  | { kind: 'request' }
  | { kind: 'note'; parent: string; note: Note }
  | { kind: 'notice'; text: Redacted; mention?: string; about?: string };

/** One Slack message and the incidents that it shows. It is rendered when it is sent, from how they are then. */
export interface Post {
  id: string;
  cluster: string;
  channel: string;
  content: Content;
  incidents: string[];
  /** A request's card and notes show that, and no incident. */
  request?: string;
  /** One of `PRIORITY`. */
  priority: number;
  /** A card that carries its route's mention. */
  calls?: boolean;
  /** For a group or a line: the posts that last called for it, itself or its notes. */
  calledBy?: Partial<Record<'outage' | 'reminder', { post: string; at: number }>>;
  createdAt: number;
  /** When an incident last joined it. */
  joinedAt: number;
  /** Where to turn when the channel takes no posts, and whether its readers may see this one. */
  fallback?: { channel: string; mayShow: boolean };
  /** Stored before Slack is called. While it is set, the message may exist although we never heard so. */
  attempt?: { since: number; busyUntil: number };
  ts?: string;
  shown?: { gist: string; whole: string; editedAt: number; renderedAt: number };
  /** Why this is not the original message in the original place. */
  displaced?: Redacted;
  /** When everything that it shows was last seen to be resolved. */
  resolvedAt?: number;
}

/** Lower goes first. "Repeated" is a mode that the channel has had within the minute. */
export const PRIORITY = {
  edit: 0,
  outage: 1,
  overtaking: 1.25,
  repeatedOutage: 1.5,
  alert: 2,
  repeatedAlert: 2.5,
  note: 3,
  detail: 4,
} as const;

export const METADATA_TYPES = {
  card: 'podmedic_incident',
  group: 'podmedic_group',
  summary: 'podmedic_summary',
  line: 'podmedic_waiting',
  request: 'podmedic_request',
  note: 'podmedic_note',
  notice: 'podmedic_notice',
} as const;

/** Where an incident's message is. `link` is missing while it waits for delivery. */
export interface Whereabouts {
  channel: string;
  link?: string;
}

/** Whether a failure has been announced, and if not, why. "unknown": Redis could not be asked. */
export type FailureFate =
  { is: 'incident'; incident: Incident; post?: Whereabouts } | { is: 'churn' | 'new' | 'only-when-asked' | 'unknown' };

export function culpritKey(culprit: Culprit | undefined): string | undefined {
  return culprit && `${culprit.kind}/${culprit.name}`;
}

/** The line on which a victim belongs, if its root has a card in another channel. */
export function lineIdOf({ dependence, route }: Incident): string | undefined {
  const { hold } = dependence ?? {};
  return hold?.by === 'card' && !hold.isHere ? `${hold.post}.${route.channel}` : undefined;
}

/** An incident may have moved on to another post since it joined this one. */
export function shows({ id, content }: Post, incident: Incident): boolean {
  return content.kind === 'note' || incident.post?.id === id || incident.group?.post === id;
}
