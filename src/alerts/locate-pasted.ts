import type { ClusterView } from '../diagnosis/cluster-view.ts';
import { hasKind, type Kind } from '../objects/kinds.ts';
import { type ObjectRef, refOf, refTo, uniqueRefs } from '../objects/ref.ts';
import { unique } from '../text/words.ts';
import { ABOUT_NODES, isExporter, isProxy } from './conventions.ts';
import { namedBy } from './labels.ts';
import { locate, ownersByName } from './locate.ts';
import type { PastedAlert } from './pasted.ts';

interface Reach {
  /** Those that the asker may be told of. */
  namespaces: string[];
  mayRead(namespace: string | undefined): boolean;
}

const MOST_SUBJECTS = 10;
const MOST_NAMESPACES = 5;
const KINDS_BY_ALERT: [RegExp, Kind][] = [
  [/PersistentVolume|Pvc/i, 'PersistentVolumeClaim'],
  [/Hpa/i, 'HorizontalPodAutoscaler'],
  [/Pdb/i, 'PodDisruptionBudget'],
  [/Quota/, 'ResourceQuota'],
  [/Deployment/, 'Deployment'],
  [/StatefulSet/i, 'StatefulSet'],
  [/DaemonSet/i, 'DaemonSet'],
  [/Job/, 'Job'],
  [/Job/, 'CronJob'],
];
/** A pod's name is the least likely to be a word by chance. */
const ANY_KIND: Kind[][] = [
  ['Pod'],
  ['Deployment', 'StatefulSet', 'DaemonSet', 'CronJob', 'Job'],
  ['Service'],
  ['Ingress'],
];

/** The subjects of a pasted alert, among what the asker may read: by its labels, or else by its words. */
export function locatePasted(pasted: PastedAlert, view: ClusterView, reach: Reach): ObjectRef[] {
  const byLabels = pasted.labelSets
    .map(namedBy)
    .filter(({ namespace }) => reach.mayRead(namespace))
    .flatMap((named) => locate(named, view).slice(0, 1));
  const found = byLabels.length ? byLabels : byWords(pasted, view, reach);
  return uniqueRefs(found).filter(({ namespace }) => reach.mayRead(namespace));
}

function byWords({ name, words, paths }: PastedAlert, view: ClusterView, reach: Reach): ObjectRef[] {
  if (ABOUT_NODES.test(name)) {
    if (!reach.mayRead(undefined)) return [];
    return words.flatMap((word) => locate({ objects: [], node: [word] }, view)).slice(0, MOST_SUBJECTS);
  }
  const isSubject = (word: string) => !isExporter(word) && !(isProxy(word) && /Ingress|Nginx|Http|5xx/i.test(name));
  const named = words.filter((word) => reach.namespaces.includes(word));
  const namespaces = unique([...named, ...paths.map(([it]) => it).filter((it) => reach.namespaces.includes(it))]);
  const candidates = (kind: Kind, namespace: string): ObjectRef[] => {
    const inPaths = paths.filter(([it]) => it === namespace).map(([, word]) => word);
    const all = [...inPaths, ...(named.includes(namespace) ? words : [])];
    return unique(all.filter(isSubject)).map((word) => refTo(kind, word, namespace));
  };
  // Lists, since most words are no names, and each would cost a request.
  const isListed = (ref: ObjectRef) =>
    view.list(ref.kind as Kind, ref.namespace).value?.some((it) => it.metadata.name === ref.name);
  const mayBeGone = (ref: ObjectRef) => !hasKind(ref, 'Pod') || /\d|-[a-z]{6,10}-[a-z]{5}$/.test(ref.name);
  const existing = (ref: ObjectRef) => [ref, ...(mayBeGone(ref) ? ownersByName(ref) : [])].find(isListed) ?? [];

  const hinted = KINDS_BY_ALERT.filter(([pattern]) => pattern.test(name)).map(([, kind]) => [kind]);
  for (const kinds of [...hinted, ...ANY_KIND]) {
    const refs = namespaces.slice(0, MOST_NAMESPACES).flatMap((it) => kinds.flatMap((kind) => candidates(kind, it)));
    const found = refs.flatMap(existing);
    if (found.length) return subjectsOf(found, view);
  }
  if (namespaces.length) return [];
  // With no namespace, only a generated name is sure to mean one thing.
  const generated = words.filter((word) => /-[a-z\d]{6,10}-[a-z\d]{5}$/.test(word) && isSubject(word));
  const pods = generated.length ? (view.list('Pod').value ?? []) : [];
  const own = pods.filter(({ metadata }) => generated.includes(metadata.name) && reach.mayRead(metadata.namespace));
  return subjectsOf(own.map(refOf), view);
}

function subjectsOf(refs: ObjectRef[], view: ClusterView): ObjectRef[] {
  return refs.slice(0, MOST_SUBJECTS).flatMap((ref) => locate({ objects: [ref], node: [] }, view).slice(0, 1));
}
