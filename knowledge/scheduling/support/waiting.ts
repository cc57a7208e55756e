import type { ClusterView, PodsByNode } from '../../../src/diagnosis/cluster-view.ts';
import type { Subject } from '../../../src/diagnosis/subject.ts';
import { conditionOf, type Node, type Pod } from '../../../src/objects/kinds.ts';
import { groupBy } from '../../../src/text/words.ts';
import { type Candidate, candidatesFor, modesAmong } from './placement.ts';
import { parseSchedulerMessages } from './scheduler-message.ts';

/** A pod that the scheduler has turned down. */
export interface Waiting {
  pod: Pod;
  /** The scheduler's latest words. The condition has them; the text of an event series goes stale. */
  message: string;
  /** Undefined when the nodes or their pods can't be read, or the scheduler's rules are not the usual ones. */
  survey?: Survey;
}

export interface Survey {
  nodes: Node[];
  candidates: Candidate[];
  /** Those that turn any node away. */
  modes: Set<string>;
}

/**
 * A dozen modes ask about the same pod in one pass, and a survey walks every node of the cluster. Only the last is kept,
 * as a WeakMap would hold each until a full collection.
 */
let last: { subject: Subject; stamp: string; survey: Survey } | undefined;

const grouped = new WeakMap<Pod[], PodsByNode>();

function podsByNodeIn(view: ClusterView): PodsByNode | undefined {
  const indexed = view.podsByNode?.();
  const placed = indexed ? undefined : view.placedPods().value;
  if (placed && !grouped.has(placed))
    grouped.set(
      placed,
      groupBy(placed, ({ spec }) => spec?.nodeName),
    );
  return placed ? grouped.get(placed) : indexed;
}

export function unscheduledPodOf({ troubled }: Subject): Pod | undefined {
  return troubled.find((pod) => !pod.spec?.nodeName && conditionOf(pod, 'PodScheduled')?.reason === 'Unschedulable');
}

/** These stop the scheduler before it looks at any node. */
export function isHeldByClaim(message: string): boolean {
  return /unbound (immediate )?PersistentVolumeClaims|persistentvolumeclaim "|resourceclaim "/.test(message);
}

export function waitingPodOf(subject: Subject, view: ClusterView): Waiting | undefined {
  const pod = unscheduledPodOf(subject);
  const message = (pod && conditionOf(pod, 'PodScheduled')?.message) ?? '';
  if (!pod || isHeldByClaim(message)) return undefined;
  // Another scheduler, or a plug-in that refused before any node was tried, has rules that we can't replay.
  const isDefault = (pod.spec?.schedulerName ?? 'default-scheduler') === 'default-scheduler';
  const isForeign = !parseSchedulerMessages(message).length;
  if (isForeign && !(isDefault && /NodeAffinity|PreFilter|prefilter/.test(message)) && message) return { pod, message };
  const nodes = view.list('Node').value;
  const placed = podsByNodeIn(view);
  if (!nodes || !placed) return { pod, message };
  const needsNamespaces = JSON.stringify(pod.spec?.affinity ?? {}).includes('namespaceSelector');
  const stamp = `${view.now} ${needsNamespaces && view.list('Namespace').state}`;
  if (last?.subject === subject && last.stamp === stamp) return { pod, message, survey: last.survey };
  // The scheduler names every resource that is short, but for those that it leaves to an extender.
  const isCounted = (resource: string) => !resource.includes('/') || message.includes(resource) || isForeign;
  const candidates = candidatesFor(pod, nodes, placed, view, isCounted);
  const survey = { nodes, candidates, modes: modesAmong(candidates) };
  last = { subject, stamp, survey };
  return { pod, message, survey };
}
