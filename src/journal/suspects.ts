import type { ClusterView } from '../diagnosis/cluster-view.ts';
import type { Finding } from '../diagnosis/finding.ts';
import type { Subject } from '../diagnosis/subject.ts';
import { isServing } from '../network/backends.ts';
import { configUsesOf, usesKey } from '../objects/config-uses.ts';
import { hasKind, isKind, type KubeObject, type Pod, timeOf } from '../objects/kinds.ts';
import { containersOf, isFinished, revisionOf, templateOf } from '../objects/pods.ts';
import { keyOf, type ObjectRef, refTo } from '../objects/ref.ts';
import { CLOCK_SLACK } from '../text/clock.ts';
import { DAY, HOUR, MINUTE } from '../text/duration.ts';
import { unique } from '../text/words.ts';
import { isJournalled } from './compare.ts';
import { type JournalEntry, keyOfField } from './entry.ts';

/** A pod that ran this long before it failed had nothing against its settings. */
const RAN_WELL = 10 * MINUTE;
const MOST_CONFIG_MAPS = 10;
const MOST_SUSPECTS = 3;

/** Failures of a program that has started, or of a key that it needs. A ConfigMap has no part in the others. */
const FROM_SETTINGS = /^(app|dependency|probe|config)\.|^container\.(crash|init|exit)|^workload\.job-failed/;
const FROM_SCALE = /^(scheduling\.(insufficient|too-many)|admission\.quota|dependency\.overloaded)/;

const bornAt = ({ metadata }: KubeObject) => timeOf(metadata.creationTimestamp) ?? 0;

/** A looping pod turns ready and unready again and again, so its first back-off says more than its condition. */
function onsetOf({ failingSince, troubled }: Subject, view: ClusterView): number {
  const backOffs = troubled.flatMap((pod) => view.events(pod).value ?? []).filter(({ reason }) => reason === 'BackOff');
  return Math.min(failingSince ?? view.now, ...backOffs.map(({ firstSeen }) => firstSeen));
}

export function lastStartOf(pod: Pod): number {
  const starts = containersOf(pod).map(({ status }) => timeOf(status?.state?.running?.startedAt) ?? 0);
  return Math.max(bornAt(pod), ...starts);
}

/** Whether pods have started with the edit and done well, which clears it. */
function hasRunWellWith(edit: JournalEntry, subject: Subject, onset: number, now: number): boolean {
  const { pods, troubled, children } = subject;
  const failing = new Set(troubled.map(revisionOf));
  const since = edit.at + CLOCK_SLACK;
  const isWell = (pod: Pod) => !isFinished(pod) && isServing(pod, now);
  const isSuperseded = (child: KubeObject) => isKind(child, 'ReplicaSet') && !failing.has(revisionOf(child));
  return (
    troubled.length > 0 &&
    (pods.some((pod) => isWell(pod) && lastStartOf(pod) > since && now - lastStartOf(pod) > MINUTE) ||
      pods.some((pod) => pod.status?.phase === 'Succeeded' && bornAt(pod) > since) ||
      [...troubled, ...children.filter(isSuperseded)].some((it) => bornAt(it) > since && onset - bornAt(it) > RAN_WELL))
  );
}

/**
 * The last edit before the onset of keys that the pods use, cut down to those keys. It may be days old: an edit bites
 * when a container next starts.
 */
export function suspectEdit(subject: Subject, view: ClusterView, configMap: string, key?: string) {
  const uses = configUsesOf(subject.troubled[0]?.spec ?? templateOf(subject.object)?.spec ?? subject.pods[0]?.spec);
  const isUsed = (name = '') => usesKey(uses, configMap, name) && name === (key ?? name);
  const edits = (view.changes(refTo('ConfigMap', configMap, subject.ref.namespace)).value ?? [])
    .map((entry) => ({ ...entry, fields: entry.fields.filter(({ field }) => isUsed(keyOfField(field))) }))
    .filter(({ action, fields }) => action === 'deleted' || fields.length);
  if (!edits.length) return undefined;
  const onset = onsetOf(subject, view);
  const last = edits.findLast(({ at }) => at <= onset + CLOCK_SLACK);
  return last && !hasRunWellWith(last, subject, onset, view.now) ? last : undefined;
}

export function configEdits(subject: Subject, finding: Finding, view: ClusterView): JournalEntry[] {
  if (!FROM_SETTINGS.test(finding.id)) return [];
  const names = unique(configUsesOf(subject.troubled[0]?.spec).map(({ configMap }) => configMap));
  // Where the cause is known to lie in another workload, the caller's own settings are beside the point.
  const isElsewhere = finding.causedBy && finding.id === 'dependency.unavailable';
  return isElsewhere ? [] : names.slice(0, MOST_CONFIG_MAPS).flatMap((name) => suspectEdit(subject, view, name) ?? []);
}

/** The objects that the finding blames, as far as they are in the subject's namespace: its reader may read those. */
function blamedBy({ causedBy, culprit, proposals }: Finding, { ref }: Subject): ObjectRef[] {
  const proposed = proposals.flatMap((it) => ('service' in it ? [it.service] : 'workload' in it ? [it.workload] : []));
  const node = culprit?.kind === 'node' ? [refTo('Node', culprit.name)] : [];
  const near = [...(causedBy ? [causedBy] : []), ...proposed].filter(({ namespace }) => namespace === ref.namespace);
  return [...near, ...node].filter((it) => !hasKind(it, 'ConfigMap') && keyOf(it) !== keyOf(ref));
}

function lastChangeTo(object: ObjectRef, view: ClusterView, onset: number, within: number, only?: string) {
  if (!isJournalled(object)) return [];
  const isTelling = ({ action, fields, inferred }: JournalEntry) => {
    if (only) return !inferred && fields.some(({ field }) => field === only);
    return action !== 'created' || hasKind(object, 'NetworkPolicy');
  };
  const entries = view.changes(object).value ?? [];
  const last = entries.filter(isTelling).findLast(({ at }) => at <= onset + CLOCK_SLACK && onset - at < within);
  return last
    ? [only ? { ...last, fields: last.fields.filter(({ field }) => field === only), unlisted: 0 } : last]
    : [];
}

/** The changes that touch the failing path and came before the onset, latest first. Revisions are told elsewhere. */
export function suspectChanges(subject: Subject, finding: Finding, view: ClusterView): JournalEntry[] {
  const onset = subject.failingSince ?? view.now;
  const ownChanges = () => {
    if (!templateOf(subject.object)) return lastChangeTo(subject.ref, view, onset, DAY);
    if (subject.impact.wanted === 0) return lastChangeTo(subject.ref, view, onset, DAY, 'replicas');
    return FROM_SCALE.test(finding.id) ? lastChangeTo(subject.ref, view, onset, HOUR, 'replicas') : [];
  };
  const blamed = new Map(blamedBy(finding, subject).map((ref) => [keyOf(ref), ref]));
  const theirs = [...blamed.values()].flatMap((ref) => lastChangeTo(ref, view, onset, DAY));
  return [...configEdits(subject, finding, view), ...ownChanges(), ...theirs]
    .sort((a, b) => b.at - a.at)
    .slice(0, MOST_SUSPECTS);
}
