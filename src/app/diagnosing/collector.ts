import type { ClusterView, Known } from '../../diagnosis/cluster-view.ts';
import { groupKindOf } from '../../kinds/registry.ts';
import { ApiError } from '../../kube/client.ts';
import { readChanges, readConfigValues, readEarlierValues } from '../../kube/past.ts';
import type { Reader } from '../../kube/reader.ts';
import { type Kind, type Kinds, type KubeObject, resourceOf } from '../../objects/kinds.ts';
import { withoutLastWords } from '../../objects/last-words.ts';
import { keyOf, refOf, refTo, shortName } from '../../objects/ref.ts';
import { messageOf } from '../../text/errors.ts';

const MOST_ROUNDS = 12;
const PLACED_PODS = 'placed pods';
const NOT_YET: Known<never> = { state: 'unknown', why: 'not collected' };

/** The evidence for one diagnosis. It answers the questions of pure functions, by running them until they have none. */
export class Collector {
  /** What could not be read and why, for the reader of the diagnosis. */
  readonly unread = new Map<string, string>();
  /** False once passing trouble has hidden something, so that silence proves nothing. */
  complete = true;
  /** The same for a log, which most judgements can do without. */
  missedLog = false;
  /** Add it to a time of the cluster's to get ours. */
  readonly clockLag: number;
  private readonly answers = new Map<string, Known<unknown>>();
  private pending: Promise<void>[] = [];
  private readonly view: ClusterView;

  /** `readsLogs` is the log policy. What it bars, by whatever way, is kept from every mode. */
  constructor(
    reader: Reader,
    private readonly readsLogs: (namespace: string | undefined) => boolean = () => true,
  ) {
    this.clockLag = reader.client.clockLag.value;
    const { cache } = reader;
    const object: ClusterView['object'] = (ref) =>
      this.ask(`${ref.apiVersion} ${keyOf(ref)}`, shortName(ref), () => cache?.object(ref) ?? reader.object(ref));
    this.view = {
      now: reader.clock.now() - this.clockLag,
      object,
      get: <K extends Kind>(kind: K, name: string, namespace?: string) =>
        object(refTo(kind, name, namespace)) as Known<Kinds[K]>,
      list: <K extends Kind>(kind: K, namespace?: string, selector?: string) =>
        this.ask(
          `list ${kind} ${namespace} ${selector}`,
          resourceOf(kind).plural,
          () =>
            reader.cachedList(resourceOf(kind), namespace, selector) ??
            reader.list(resourceOf(kind), namespace, selector),
        ) as Known<Kinds[K][]>,
      at: (kind, address) => cache?.at(resourceOf(kind), address),
      configValues: (name, namespace) =>
        this.ask(`values ${namespace}/${name}`, `configmap/${name}`, () => readConfigValues(reader, name, namespace)),
      earlierValues: (name, namespace) => readEarlierValues(reader, name, namespace),
      changes: (ref) =>
        this.ask(`changes ${ref.apiVersion} ${keyOf(ref)}`, shortName(ref), () => readChanges(reader, ref)),
      objects: (type, namespace, selector) =>
        this.ask(`objects ${groupKindOf(type)} ${namespace} ${selector}`, groupKindOf(type), async () => {
          const resource = await reader.discovery.byType(type);
          if (!resource) throw new ApiError(404, `the cluster does not serve ${groupKindOf(type)}`);
          return reader.list(resource, namespace, selector);
        }),
      kindsIn: (group) => this.ask(`kinds ${group}`, `the kinds of ${group}`, () => reader.discovery.inGroup(group)),
      events: (about) =>
        this.ask(
          `events ${keyOf(refOf(about))} ${about.metadata.uid}`,
          'events',
          () => cache?.events(about) ?? reader.events(about),
        ),
      placedPods: () =>
        this.ask(PLACED_PODS, "other namespaces' pods", () => cache?.placedPods() ?? reader.placedPods()),
      podsByNode: () => cache?.podsByNode(),
      allowed: (question) => this.ask(JSON.stringify(question), 'an access review', () => reader.allowed(question)),
      log: (pod, container, run) =>
        this.ask(`log ${keyOf(refOf(pod))} ${container} ${run}`, `the log of ${container}`, async () => {
          if (!readsLogs(pod.metadata.namespace)) throw new Error('logs are not shown here, by configuration');
          return reader.log(pod, container, run);
        }),
    };
  }

  async resolve<T>(asker: (view: ClusterView) => T): Promise<T> {
    for (let round = 1; ; round++) {
      const result = asker(this.view);
      if (!this.pending.length || round === MOST_ROUNDS) return result;
      await Promise.all(this.pending.splice(0));
    }
  }

  /** For a question on the side: what it cannot read leaves the diagnosis as whole as it was. */
  async aside<T>(work: () => Promise<T>): Promise<T> {
    const { complete, missedLog } = this;
    const result = await work();
    this.complete = complete;
    this.missedLog = missedLog;
    return result;
  }

  /** What the watches hold is answered on the spot, which spares the asker a round. */
  private ask<T>(key: string, label: string, read: () => T | Promise<T>): Known<T> {
    if (!this.answers.has(key)) {
      const answer = read();
      // Placed pods are many, and have no status to speak of.
      const keep = (value: T) =>
        void this.answers.set(key, { state: 'present', value: key === PLACED_PODS ? value : this.permitted(value) });
      if (answer instanceof Promise) {
        this.answers.set(key, NOT_YET);
        this.pending.push(answer.then(keep, (error) => void this.answers.set(key, this.failed(key, label, error))));
      } else keep(answer);
    }
    return this.answers.get(key) as Known<T>;
  }

  private permitted(answer: unknown): unknown {
    const isBarred = (item: unknown): item is KubeObject => {
      const { kind, metadata } = (item ?? {}) as Partial<KubeObject>;
      return kind === 'Pod' && !this.readsLogs(metadata?.namespace);
    };
    const permit = (item: unknown) => (isBarred(item) ? withoutLastWords(item) : item);
    return Array.isArray(answer) ? answer.map(permit) : permit(answer);
  }

  private failed(key: string, label: string, error: unknown): Known<never> {
    const status = error instanceof ApiError ? error.status : undefined;
    if (status === 404) return { state: 'absent' };
    const isTransient = error instanceof ApiError && error.isTransient;
    if (isTransient && key.startsWith('log ')) this.missedLog = true;
    else if (isTransient) this.complete = false;
    const why = status === 403 ? 'not permitted' : messageOf(error);
    this.unread.set(label, why);
    return { state: 'unknown', why };
  }
}
