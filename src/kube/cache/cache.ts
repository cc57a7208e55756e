import type { PodsByNode } from '../../diagnosis/cluster-view.ts';
import type { PodDigest } from '../../diagnosis/pod-digest.ts';
import type { KindEntry } from '../../kinds/entry.ts';
import { cachedKinds, groupKindOf } from '../../kinds/registry.ts';
import { isRoutine, type Occurrence, toOccurrence } from '../../objects/events.ts';
import { type Event, hasKind, type KubeObject, type Pod, resourceOf, type Typed } from '../../objects/kinds.ts';
import { nameKeyOf, type ObjectRef } from '../../objects/ref.ts';
import { meetsRequirement, parseSelector } from '../../objects/selectors.ts';
import type { Clock } from '../../text/clock.ts';
import { Placements } from './placements.ts';
import { RecentEvents } from './recent-events.ts';
import { isWhole, objectOf, RowMaker } from './row.ts';
import { type Row, Table } from './table.ts';
import type { Sink, WatchState } from './watch.ts';

export interface CacheListener {
  /** Each version of an object as the API server sent it, before anything is trimmed from it. */
  arrived?(object: KubeObject, before: Row | undefined): void;
  changed?(kind: KindEntry, before: Row | undefined, after: Row | undefined): void;
  /** `isNew`: the object has not had this event before. */
  event?(occurrence: Occurrence, isNew: boolean): void;
}

export type StartWatch = (kind: KindEntry, namespace: string | undefined, sink: Sink<KubeObject>) => WatchStatus;

interface WatchStatus {
  state: WatchState;
  heardAt?: number;
}

interface CacheOptions {
  /** Undefined among them stands for the whole cluster. */
  scopes: (string | undefined)[];
  isWatched(namespace: string | undefined): boolean;
  clock: Clock;
}

interface Source {
  kind: KindEntry;
  table: Table;
  watch: WatchStatus;
}

const [POD, EVENT] = [resourceOf('Pod'), resourceOf('Event')];
const sourceKey = (type: Typed, scope: string | undefined) => `${groupKindOf(type)} ${scope}`;

/** What the watches of one cluster hold. An answer is undefined when they cannot vouch for it: ask the API server. */
export class Cache {
  private readonly sources = new Map<string, Source>();
  private readonly listeners: CacheListener[] = [];
  private readonly recentEvents = new RecentEvents();
  private readonly placements = new Placements();
  /** Most diagnoses ask for all of them. */
  private nodes?: KubeObject[];

  constructor(private readonly options: CacheOptions) {}

  listen(listener: CacheListener): void {
    this.listeners.push(listener);
  }

  start(startWatch: StartWatch): void {
    for (const kind of cachedKinds()) {
      for (const scope of kind.namespaced ? this.options.scopes : [undefined]) {
        const table = this.tableFor(kind);
        const sink = hasKind(kind, 'Event') ? { put: (it: KubeObject) => this.add(it as Event), remove() {} } : table;
        this.sources.set(sourceKey(kind, scope), { kind, table, watch: startWatch(kind, scope, sink) });
      }
    }
  }

  /** Pods, events and nodes are up to date. While another watch fails, its kind is read from the API server. */
  get isSeeing(): boolean {
    const isVital = (kind: KindEntry) => kind.watch === 'required' || hasKind(kind, 'Node');
    const isSettled = ({ kind, watch: { state } }: Source) =>
      state !== 'starting' && (state !== 'failing' || !isVital(kind));
    return this.sources.size > 0 && [...this.sources.values()].every(isSettled);
  }

  /** A watch that has gone silent passes for current until its renewal is overdue, so this tells how sure it is. */
  heardOfPodsAt(namespace: string | undefined): number {
    return this.source(POD, namespace)?.watch.heardAt ?? 0;
  }

  /** A change to an object of this kind would be heard of. */
  follows(ref: ObjectRef): boolean {
    return !!this.current(ref, ref.namespace);
  }

  /** Undefined too for one that it lacks, which may be a moment old: only the API server can say that it is gone. */
  object(ref: ObjectRef): KubeObject | undefined {
    const namespace = this.source(ref, ref.namespace)?.kind.namespaced ? ref.namespace : undefined;
    const row = this.current(ref, namespace)?.get(namespace, ref.name);
    return row && objectOf(row);
  }

  /** In the API server's order. */
  list(type: Typed, namespace: string | undefined, selector = ''): KubeObject[] | undefined {
    if (!hasKind(type, 'Node') || selector || !this.current(type, undefined))
      return inOrder(this.rows(type, namespace, selector));
    this.nodes ??= inOrder(this.rows(type, undefined));
    return this.nodes?.slice();
  }

  rows(type: Typed, namespace: string | undefined, selector = ''): Row[] | undefined {
    const table = this.current(type, namespace);
    const requirements = parseSelector(selector);
    if (!table || !requirements) return undefined;
    const narrowest = requirements.find(({ key, operator }) => operator === 'In' && table.mayIndex(key));
    const candidates =
      !namespace || !this.source(type, namespace)?.kind.namespaced
        ? [...table.all()]
        : (narrowest?.values?.flatMap((value) => table.labelled(namespace, narrowest.key, value)) ??
          table.inNamespace(namespace));
    return candidates.filter(({ labels }) => requirements.every((it) => meetsRequirement(labels, it)));
  }

  /** The pods or Services that have this address, in any namespace. */
  at(type: Typed, address: string): ObjectRef[] | undefined {
    const { apiVersion, kind } = type;
    return this.current(type, undefined)
      ?.at(address)
      .map(({ namespace, name }) => ({ apiVersion, kind, namespace, name }));
  }

  placedPods(): Pod[] | undefined {
    const table = this.current(POD, undefined);
    return table && this.placements.all(table);
  }

  podsByNode(): PodsByNode | undefined {
    const table = this.current(POD, undefined);
    return table && this.placements.byNode(table);
  }

  events(object: KubeObject): Occurrence[] | undefined {
    const { namespace } = object.metadata;
    const isCovered = (!namespace || this.options.isWatched(namespace)) && this.current(EVENT, namespace);
    return isCovered ? this.recentEvents.about(object, this.options.clock.now()) : undefined;
  }

  /** By `nameKeyOf`: all that has had a warning within the hour. */
  warnedAbout(): Set<string> {
    const events = [...this.recentEvents.all(this.options.clock.now())];
    return new Set(events.filter(({ warning }) => warning).map(({ about }) => nameKeyOf(about)));
  }

  /** These two answer from what was last seen, however the watch is doing. */
  pod(namespace: string | undefined, name: string): PodDigest | undefined {
    return this.source(POD, namespace)?.table.get(namespace, name)?.pod;
  }

  *pods(): Iterable<PodDigest> {
    for (const { kind, table } of this.sources.values())
      if (hasKind(kind, 'Pod')) for (const { pod } of table.all()) if (pod) yield pod;
  }

  /** Tells a listener of everything as if it had just been seen. */
  replay(listener: CacheListener): void {
    for (const { kind, table } of this.sources.values())
      for (const row of table.all()) listener.changed?.(kind, undefined, row);
    for (const occurrence of this.recentEvents.all(this.options.clock.now())) listener.event?.(occurrence, true);
  }

  private tableFor(kind: KindEntry): Table {
    const { isWatched, clock } = this.options;
    const maker = new RowMaker();
    const keep = (object: KubeObject, before: Row | undefined) => {
      for (const listener of this.listeners) listener.arrived?.(object, before);
      return maker.rowOf(object, before, !kind.namespaced || isWatched(object.metadata.namespace), clock.now());
    };
    const isNode = hasKind(kind, 'Node');
    return new Table(keep, (before, after) => {
      if (isNode) this.nodes = undefined;
      this.placements.replace(before?.pod?.placement, after?.pod?.placement);
      for (const listener of this.listeners) listener.changed?.(kind, before, after);
    });
  }

  private add(event: Event): void {
    if (isRoutine(event)) return;
    const occurrence = toOccurrence(event);
    const { namespace } = occurrence.about;
    if (namespace && !this.options.isWatched(namespace)) return;
    const isNew = this.recentEvents.add(occurrence);
    for (const listener of this.listeners) listener.event?.(occurrence, isNew);
  }

  private source(type: Typed, namespace: string | undefined): Source | undefined {
    return this.sources.get(sourceKey(type, undefined)) ?? this.sources.get(sourceKey(type, namespace));
  }

  private current(type: Typed, namespace: string | undefined): Table | undefined {
    const source = this.source(type, namespace);
    return source?.watch.state === 'current' ? source.table : undefined;
  }
}

function inOrder(rows: Row[] | undefined): KubeObject[] | undefined {
  if (!rows?.every(isWhole)) return undefined;
  const isBefore = (a: Row, b: Row) =>
    a.namespace === b.namespace ? a.name < b.name : `${a.namespace}/` < `${b.namespace}/`;
  return rows.sort((a, b) => (isBefore(a, b) ? -1 : 1)).flatMap((row) => objectOf(row) ?? []);
}
