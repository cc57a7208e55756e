import { LRUCache } from 'lru-cache';
import type { AccessQuestion, LogLine } from '../diagnosis/cluster-view.ts';
import type { Journal } from '../journal/journal.ts';
import { groupKindOf } from '../kinds/registry.ts';
import { eventsAbout, isRoutine, type Occurrence, toOccurrence } from '../objects/events.ts';
import { type Event, type KubeObject, type Pod, type Resource, resourceOf, type Typed } from '../objects/kinds.ts';
import { controllerOf, nameKeyOf, type ObjectRef, refOf } from '../objects/ref.ts';
import { placementOf, trim } from '../objects/trim.ts';
import { type Clock, expiringAfter, systemClock } from '../text/clock.ts';
import { groupBy } from '../text/words.ts';
import type { Cache } from './cache/cache.ts';
import { ApiError, type KubeClient } from './client.ts';
import { Discovery } from './discovery.ts';
import type { FinishedRuns } from './finished-runs.ts';
import { type LogRun, LogTails } from './log-tails.ts';
import { pathOf } from './paths.ts';
import type { Pressure } from './pressure.ts';

export interface Named {
  ref: ObjectRef;
  isTop: boolean;
}

interface ReaderOptions {
  /** A one-off command may keep every answer. A running bot shares only the cluster-wide ones, briefly. */
  keep: 'everything' | 'cluster-wide';
  cache?: Cache;
  clock?: Clock;
  journal?: Journal;
  /** How many logs of healthy containers may be read in a second. */
  routineLogsPerSecond?: number;
  finishedRuns?: FinishedRuns;
  /** While it is on, a namespace's bounds are shared too. For work that nobody is waiting for. */
  pressure?: Pressure;
}

const SHARED_FOR = 5000;
const BOUNDS = ['LimitRange', 'ResourceQuota'];

/** Reads a cluster. Every method throws an ApiError for what it cannot read. */
export class Reader {
  readonly discovery: Discovery;
  readonly cache?: Cache;
  readonly clock: Clock;
  readonly journal?: Journal;
  readonly logs: LogTails;
  private readonly keptLists = new Map<string, KubeObject[] | undefined>();
  private readonly kept: LRUCache<string, Promise<unknown>>;

  constructor(
    readonly client: KubeClient,
    private readonly options: ReaderOptions,
  ) {
    this.cache = options.cache;
    this.clock = options.clock ?? systemClock;
    this.discovery = new Discovery(client, this.clock);
    this.journal = options.journal;
    this.logs = new LogTails(client, options.routineLogsPerSecond ?? 50, undefined, this.clock, options.finishedRuns);
    this.kept = new LRUCache(
      options.keep === 'everything'
        ? { max: 2000 }
        : { max: 100, ...expiringAfter(SHARED_FOR, this.clock), ttlAutopurge: true },
    );
  }

  get isUnderPressure(): boolean {
    return !!this.options.pressure?.isOn(this.clock.now());
  }

  /** For one pass over many objects, which share their lists. */
  keepingEverything(): Reader {
    return new Reader(this.client, { ...this.options, keep: 'everything' });
  }

  /** What the cache holds, without a wait. */
  cachedList(type: Typed, namespace?: string, labelSelector?: string): KubeObject[] | undefined {
    if (this.options.keep !== 'everything') return this.cache?.list(type, namespace, labelSelector);
    const key = `${groupKindOf(type)} ${namespace} ${labelSelector}`;
    if (!this.keptLists.has(key)) this.keptLists.set(key, this.cache?.list(type, namespace, labelSelector));
    return this.keptLists.get(key);
  }

  async object(ref: ObjectRef): Promise<KubeObject> {
    const resource = await this.discovery.byType(ref);
    if (!resource) throw new ApiError(404, `podmedic cannot read objects of kind ${ref.kind}`);
    const path = pathOf(resource, ref.namespace, ref.name);
    return this.once(path, !resource.namespaced, async () => trim(await this.client.request<KubeObject>({ path })));
  }

  async list(resource: Resource, namespace?: string, labelSelector?: string): Promise<KubeObject[]> {
    const cached = this.cachedList(resource, namespace, labelSelector);
    if (cached) return cached;
    const path = pathOf(resource, namespace);
    const isClusterWide = !resource.namespaced || !namespace;
    const isSpared = BOUNDS.includes(resource.kind) && this.isUnderPressure;
    return this.once(`${path}?${labelSelector ?? ''}`, isClusterWide || isSpared, () =>
      this.gather(path, { labelSelector }, trim<KubeObject>),
    );
  }

  /** Only what objects are called and who controls them, which is far less to send. */
  async names(resource: Resource, namespace?: string): Promise<Named[]> {
    const accept = 'application/json;as=PartialObjectMetadataList;g=meta.k8s.io;v=v1,application/json';
    const { apiVersion, kind } = resource;
    const rows = this.cache?.rows(resource, namespace);
    if (rows)
      return rows.map(({ namespace, name, owner }) => ({ ref: { apiVersion, kind, namespace, name }, isTop: !owner }));
    const names: Named[] = [];
    await this.client.eachPage<KubeObject>({ path: pathOf(resource, namespace), accept }, (page) => {
      for (const item of page) names.push({ ref: { ...refOf(item), apiVersion, kind }, isTop: !controllerOf(item) });
    });
    return names;
  }

  async placedPods(): Promise<Pod[]> {
    const fieldSelector = 'spec.nodeName!=,status.phase!=Succeeded,status.phase!=Failed';
    const read = () => this.gather(pathOf(resourceOf('Pod')), { fieldSelector }, placementOf);
    return this.once('placed pods', true, read);
  }

  /** A selector saves the API server nothing on events, so one list serves all the objects of a namespace. */
  async events(object: KubeObject): Promise<Occurrence[]> {
    const path = pathOf(resourceOf('Event'), object.metadata.namespace ?? 'default');
    const byObject = await this.once(path, true, async () => {
      const all = await this.gather(path, {}, (event: Event) => (isRoutine(event) ? [] : [toOccurrence(event)]));
      return groupBy(all.flat(), ({ about }) => nameKeyOf(about));
    });
    return eventsAbout(object, byObject.get(nameKeyOf(refOf(object))) ?? []);
  }

  log(pod: Pod, container: string, run: LogRun): Promise<LogLine[]> {
    return this.logs.read(pod, container, run);
  }

  async allowed({ user, groups, ...resourceAttributes }: AccessQuestion): Promise<boolean> {
    const { status } = await this.client.request<{ status: { allowed: boolean } }>({
      method: 'POST',
      path: '/apis/authorization.k8s.io/v1/subjectaccessreviews',
      body: { spec: { user, groups, resourceAttributes } },
    });
    return status.allowed;
  }

  private async gather<Item extends object, Kept>(
    path: string,
    query: Record<string, string | undefined>,
    keep: (item: Item) => Kept,
  ): Promise<Kept[]> {
    const items: Kept[] = [];
    await this.client.eachPage<Item>({ path, query }, (page) => items.push(...page.map(keep)));
    return items;
  }

  private once<T>(key: string, isShareable: boolean, read: () => Promise<T>): Promise<T> {
    if (!isShareable && this.options.keep !== 'everything') return read();
    const answer = (this.kept.get(key) as Promise<T> | undefined) ?? read();
    if (!this.kept.has(key)) this.kept.set(key, answer);
    return answer;
  }
}
