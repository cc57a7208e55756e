import type { ClusterView } from '../../diagnosis/cluster-view.ts';
import type { Subject } from '../../diagnosis/subject.ts';
import { describeEntry, timeInWords } from '../../journal/describe.ts';
import { type JournalEntry, SAME_WRITE } from '../../journal/entry.ts';
import { configUsesOf } from '../../objects/config-uses.ts';
import { timeOf } from '../../objects/kinds.ts';
import { templateOf } from '../../objects/pods.ts';
import { refTo } from '../../objects/ref.ts';
import { describeDifference, differencesBetween } from '../../remedy/differences.ts';
import { currentRevision, historyOf } from '../../remedy/history.ts';
import { nameRevision } from '../../remedy/ownership.ts';
import { workloadOf } from '../../remedy/workload.ts';
import { capitalise, listOf, unique } from '../../text/words.ts';

export interface LastChange {
  at: number;
  words: string;
  /** It changed the pod template, so a rollback would take it back. */
  isRelease: boolean;
}

const MOST_CONFIG_MAPS = 10;

const isScaling = ({ fields }: JournalEntry) => fields.length > 0 && fields.every(({ field }) => field === 'replicas');

/** The last change of each sort, the latest first: of the object itself, of its ConfigMaps, and of its scale. */
export function lastChanges(subject: Subject, view: ClusterView): LastChange[] {
  const { ref, object, pods } = subject;
  const edits = (of: Subject['ref']) => (view.changes(of).value ?? []).filter(({ action }) => action === 'changed');
  const told = (entries: JournalEntry[], isRelease = false): LastChange[] =>
    entries
      .toSorted((a, b) => a.at - b.at)
      .slice(-1)
      .map((entry) => ({ at: entry.at, words: describeEntry(entry), isRelease }));

  const own = edits(ref).filter(({ uid }) => uid === object.metadata.uid);
  const release = lastRelease(subject, view);
  const uses = configUsesOf(templateOf(object)?.spec ?? pods[0]?.spec);
  const configMaps = unique(uses.map(({ configMap }) => configMap)).slice(0, MOST_CONFIG_MAPS);
  // The journal knows who made a release, and when an old revision was brought back.
  const seen = own.filter((it) => !isScaling(it) && (!release || (!it.inferred && it.at > release.at - SAME_WRITE)));
  return [
    ...(seen.length || !release ? told(seen, !!release) : [release]),
    ...told(configMaps.flatMap((name) => edits(refTo('ConfigMap', name, ref.namespace)))),
    ...told(own.filter(isScaling)),
  ].sort((a, b) => b.at - a.at);
}

function lastRelease(subject: Subject, view: ClusterView): LastChange | undefined {
  const workload = workloadOf(subject);
  const history = historyOf(workload, subject, view);
  const current = currentRevision(workload, history);
  const before = history.find((revision) => revision !== current);
  if (!current?.madeAt || !before) return undefined;
  const differences = differencesBetween(before.template, current.template).map(describeDifference);
  const name = capitalise(nameRevision(subject, current.ref.number));
  const isBroughtBack = current.madeAt < (before.madeAt ?? 0);
  const when = isBroughtBack
    ? `brought back the template first used ${timeInWords(current.madeAt)}`
    : `began ${timeInWords(current.madeAt)}`;
  return { at: current.madeAt, words: `${name} ${when}: ${listOf(differences) || 'a restart'}`, isRelease: true };
}

export function describeNoChange({ object }: Subject): string {
  const createdAt = timeOf(object.metadata.creationTimestamp);
  return `Last change: none is on record${createdAt ? ` since it was created ${timeInWords(createdAt)}` : ''}.`;
}
