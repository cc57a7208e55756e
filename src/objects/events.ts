import { type Event, type KubeObject, timeOf } from './kinds.ts';
import type { ObjectRef } from './ref.ts';

/** One event, the same whether its writer is old-style or new-style. */
export interface Occurrence {
  about: ObjectRef;
  aboutUid?: string;
  container?: string;
  warning: boolean;
  reason: string;
  message: string;
  reporter: string;
  count: number;
  firstSeen: number;
  lastSeen: number;
}

const LONGEST_MESSAGE = 4000;

/** Where the API server has Events about what is in no namespace, such as a node. */
const HOMES_OF_CLUSTER_EVENTS = ['default', 'kube-system'];

/**
 * An Event speaks only for its own namespace. The API server lets a new-style one name any other, so whoever may create
 * Events could put words on another team's card.
 */
function namespaceSpokenFor({ metadata: { namespace }, involvedObject }: Event): string | undefined {
  return !involvedObject.namespace && HOMES_OF_CLUSTER_EVENTS.includes(namespace ?? '') ? undefined : namespace;
}

export function toOccurrence(event: Event): Occurrence {
  const { apiVersion, kind, name, uid, fieldPath } = event.involvedObject;
  const created = () => timeOf(event.eventTime) ?? timeOf(event.metadata.creationTimestamp) ?? 0;
  return {
    about: { apiVersion: apiVersion || 'v1', kind: kind ?? '', namespace: namespaceSpokenFor(event), name: name ?? '' },
    aboutUid: uid,
    container: fieldPath ? /\{([^}]+)\}/.exec(fieldPath)?.[1] : undefined,
    warning: event.type === 'Warning',
    reason: event.reason ?? '',
    message: (event.message ?? '').replace('(combined from similar events): ', '').slice(0, LONGEST_MESSAGE),
    reporter: event.reportingComponent || event.source?.component || '',
    count: event.series?.count ?? event.count ?? 1,
    firstSeen: timeOf(event.firstTimestamp) ?? created(),
    lastSeen: timeOf(event.series?.lastObservedTime) ?? timeOf(event.lastTimestamp) ?? created(),
  };
}

const ROUTINE_REASONS = new Set([
  'Scheduled',
  'Pulled',
  'Created',
  'Started',
  'Completed',
  'AddedInterface',
  'SuccessfulCreate',
  'SuccessfulDelete',
  'ScalingReplicaSet',
  'SawCompletedJob',
  'LeaderElection',
]);

/** Says only that things went as planned. Such events are most of a healthy cluster's, so they are not kept. */
export function isRoutine({ type, reason = '' }: Event): boolean {
  return type !== 'Warning' && ROUTINE_REASONS.has(reason);
}

/**
 * A StatefulSet's new pod has its predecessor's name but not its events; an object with no uid stands for all of its
 * name. The kubelet gives a node's name as its uid.
 */
export function eventsAbout({ metadata: { uid, name } }: KubeObject, events: Iterable<Occurrence>): Occurrence[] {
  return [...events]
    .filter(({ aboutUid }) => !uid || !aboutUid || aboutUid === uid || aboutUid === name)
    .sort((a, b) => a.lastSeen - b.lastSeen);
}
