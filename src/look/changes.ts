import { describeField } from '../journal/describe.ts';
import { type JournalEntry, SAME_WRITE } from '../journal/entry.ts';
import { configUsesOf } from '../objects/config-uses.ts';
import { isKind, type KubeObject } from '../objects/kinds.ts';
import { templateOf } from '../objects/pods.ts';
import { keyOf, type ObjectRef, refOf, refTo } from '../objects/ref.ts';
import { matchesSelector } from '../objects/selectors.ts';
import { secretsIn } from '../redact/env-secrets.ts';
import { type Redacted, redact } from '../redact/redact.ts';
import { describeDifference, differencesBetween } from '../remedy/differences.ts';
import type { Revision } from '../remedy/history.ts';
import { CLOCK_SLACK } from '../text/clock.ts';
import type { Since } from './log-query.ts';

/** One write, whether the journal, a revision or the object's managed fields tell of it. */
export interface Change {
  at: number;
  object: ObjectRef;
  action: JournalEntry['action'] | 'rolled out' | 'rolled back';
  revision?: number;
  manager?: string;
  details: Redacted[];
  /** Nobody saw the write. The details are its manager's fields, of which at least one changed. */
  inferred?: boolean;
}

export interface Changes {
  /** An object, or a Namespace for all that is in it. */
  ref: ObjectRef;
  since: Since;
  now: number;
  /** The latest first. */
  changes: Change[];
  /** The latest of those before `since`. */
  earlier?: Change;
  /** What was looked at, and what could not be. */
  checked: string;
  unread: string[];
}

export interface History {
  workload: KubeObject;
  /** Newest first. */
  revisions: Revision[];
}

const BESIDE_THE_TEMPLATE = /^(?:replicas|paused|\w*[sS]trategy|minReadySeconds|progressDeadline|revisionHistory)/;

/** The ConfigMaps that its pods read, and those of the `neighbours` that select them. */
export function surroundingsOf(workload: KubeObject, neighbours: KubeObject[]): ObjectRef[] {
  const { metadata, spec } = isKind(workload, 'Pod') ? workload : (templateOf(workload) ?? {});
  if (!spec) return [];
  const selectorOf = (it: KubeObject) => {
    if (isKind(it, 'Service')) return it.spec?.selector && { matchLabels: it.spec.selector };
    return isKind(it, 'NetworkPolicy') ? (it.spec?.podSelector ?? {}) : undefined;
  };
  return [
    ...configUsesOf(spec).map(({ configMap }) => refTo('ConfigMap', configMap, workload.metadata.namespace)),
    ...neighbours.filter((it) => matchesSelector(metadata?.labels, selectorOf(it))).map(refOf),
  ];
}

function fromEntry(
  { at, object, action, manager, fields, unlisted, inferred }: JournalEntry,
  secrets: string[],
): Change {
  const details = [...fields.map(describeField), ...(unlisted ? [`${unlisted} more fields`] : [])];
  const masked = details.map((detail) => redact(detail, secrets));
  return { at, object, action, manager, details: masked, inferred: inferred && action === 'changed' };
}

function differences(before: Revision, after: Revision, secrets: string[]): Redacted[] {
  const found = differencesBetween(before.template, after.template).map(describeDifference);
  return (found.length ? found : ['a restart, with no other change']).map((line) => redact(line, secrets));
}

/** A rollback uses an old revision again under a new number, so the record's age does not tell when. */
function isReused({ ref, madeAt = 0 }: Revision, all: Revision[]): boolean {
  return all.some((other) => other.ref.number < ref.number && (other.madeAt ?? 0) > madeAt);
}

function isOfTemplate({ action, details, inferred }: Change): boolean {
  if (action !== 'changed') return false;
  return details.some((detail) => (inferred ? detail === 'template' : !BESIDE_THE_TEMPLATE.test(detail)));
}

/** Each revision takes the place of the write that made it, if that is known. */
function withReleases(written: Change[], { workload, revisions }: History, secrets: string[]): Change[] {
  const object = refOf(workload);
  const writes = written.filter((it) => keyOf(it.object) === keyOf(object) && isOfTemplate(it));
  const byAge = revisions.toSorted((a, b) => (b.madeAt ?? 0) - (a.madeAt ?? 0));
  const told = new Map<Change | Revision, Change>();
  const writeBetween = (from: number, to: number) =>
    writes.findLast((it) => !told.has(it) && it.at >= from && it.at <= to);
  const tell = (
    before: Revision,
    after: Revision,
    write: Change | undefined,
    rest: Pick<Change, 'action' | 'revision'>,
  ) => {
    const details = write && !write.inferred ? write.details : differences(before, after, secrets);
    told.set(write ?? after, { ...rest, object, details, at: write?.at ?? after.madeAt ?? 0, manager: write?.manager });
  };

  const [current, last] = revisions;
  const rollback = writeBetween(byAge[0]?.madeAt ?? 0, Number.POSITIVE_INFINITY);
  if (current && last && rollback && isReused(current, revisions))
    tell(last, current, rollback, { action: 'rolled back', revision: current.ref.number });
  for (const [place, revision] of byAge.entries()) {
    const number = isReused(revision, revisions) ? undefined : revision.ref.number;
    const older = byAge.slice(place + 1);
    const before = older.find(({ ref }) => ref.number + 1 === number) ?? older[0];
    const { madeAt = 0 } = revision;
    const write = writeBetween(madeAt - SAME_WRITE, madeAt + CLOCK_SLACK);
    if (before) tell(before, revision, write, { action: 'rolled out', revision: number });
  }
  return [...written.filter((it) => !told.has(it)), ...[...told.values()].reverse()];
}

/** The latest first, with each write told once. */
export function changesOf(entries: JournalEntry[], histories: History[]): Change[] {
  const templates = histories.flatMap((it) => [
    templateOf(it.workload),
    ...it.revisions.map(({ template }) => template),
  ]);
  const secrets = [...new Set(templates.flatMap((template) => secretsIn([template?.spec])))];
  const written = entries.toSorted((a, b) => a.at - b.at).map((entry) => fromEntry(entry, secrets));
  return histories
    .reduce((changes, history) => withReleases(changes, history, secrets), written)
    .reverse()
    .sort((a, b) => b.at - a.at);
}
