import type { Subject } from '../diagnosis/subject.ts';
import { claimMountsOf } from '../objects/claim-mounts.ts';
import type { Occurrence } from '../objects/events.ts';
import { hasKind, type KubeObject } from '../objects/kinds.ts';
import { type ObjectName, type ObjectRef, refOf } from '../objects/ref.ts';
import { type Redacted, redact } from '../redact/redact.ts';
import { groupBy, oneLine, sortByKeys, unique } from '../text/words.ts';
import type { Since } from './log-query.ts';

/** One thing that was said, of one object or of several of a kind. */
export interface EventRow {
  warning: boolean;
  reason: Redacted;
  message: Redacted;
  /** The latest first. */
  objects: ObjectName[];
  count: number;
  firstSeen: number;
  lastSeen: number;
}

export interface Events {
  /** An object, or a Namespace for all that is in it. */
  ref: ObjectRef;
  since?: Since;
  now: number;
  /** Warnings first, and the latest of them first. */
  rows: EventRow[];
}

/** The API server cuts a generated name's stem to this. */
const LONGEST_STEM = 58;

/** By name, as the events that matter most are often those of a pod or a Job that is gone. */
function isOffspring({ kind, name }: ObjectName, parent: KubeObject): boolean {
  const stem = `${parent.metadata.name}-`.slice(0, LONGEST_STEM);
  const suffix = name.startsWith(stem) ? name.slice(stem.length) : '';
  if (hasKind(parent, 'CronJob')) return (kind === 'Job' ? /^\d{8,}$/ : /^\d{8,}-\w{5}$/).test(suffix);
  if (kind !== 'Pod') return false;
  if (hasKind(parent, 'StatefulSet')) return /^\d+$/.test(suffix);
  if (hasKind(parent, 'Job')) return /^(?:\d{1,6}-)?\w{5}$/.test(suffix);
  return (hasKind(parent, 'ReplicaSet') || hasKind(parent, 'DaemonSet')) && /^\w{5}$/.test(suffix);
}

/** The workload with its ReplicaSets, Jobs, pods and their claims, and the `others` that serve it. */
export function concerns(
  { object, children, pods }: Pick<Subject, 'object' | 'children' | 'pods'>,
  others: KubeObject[],
) {
  const names = new Set([
    ...[object, ...children, ...pods, ...others].map(refOf).map(({ kind, name }) => `${kind}/${name}`),
    ...pods.flatMap(claimMountsOf).map(({ name }) => `PersistentVolumeClaim/${name}`),
  ]);
  return ({ about }: Occurrence) =>
    names.has(`${about.kind}/${about.name}`) || [object, ...children].some((parent) => isOffspring(about, parent));
}

/** The kubelet's messages name their pod, and its uid, so replicas would never say the same. */
function gistOf({ about, aboutUid, warning, reason, message }: Occurrence, isOneFamily: boolean): string {
  const general = message.replaceAll(about.name, '').replaceAll(aboutUid ?? '', '');
  const family = isOneFamily ? '' : about.kind === 'Pod' ? about.name.replace(/-\w+$/, '') : about.name;
  return [about.kind, family, warning, reason, general].join('\n');
}

export function eventRowsOf(events: Occurrence[], secrets: string[], isOneFamily: boolean): EventRow[] {
  const latestFirst = events.toSorted((a, b) => b.lastSeen - a.lastSeen);
  const rows = [...groupBy(latestFirst, (event) => gistOf(event, isOneFamily)).values()].flatMap((alike) => {
    const [latest] = alike;
    if (!latest) return [];
    const { warning, reason, message, about, lastSeen } = latest;
    const names = unique(alike.map((it) => it.about.name));
    return {
      warning,
      reason: redact(oneLine(reason), secrets),
      message: redact(oneLine(redact(message, secrets))),
      objects: names.map((name) => ({ kind: about.kind, namespace: about.namespace, name })),
      count: alike.reduce((sum, { count }) => sum + count, 0),
      firstSeen: alike.reduce((first, { firstSeen }) => Math.min(first, firstSeen), lastSeen),
      lastSeen,
    };
  });
  return sortByKeys(rows, ({ warning }) => [Number(!warning)]);
}
