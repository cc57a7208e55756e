import { LRUCache } from 'lru-cache';
import type { PodDigest } from '../../diagnosis/pod-digest.ts';
import type { KindEntry } from '../../kinds/entry.ts';
import type { CacheListener } from '../../kube/cache/cache.ts';
import type { Row } from '../../kube/cache/table.ts';
import { keyOf, type ObjectRef } from '../../objects/ref.ts';
import { isWatched, logAccess } from '../../policy/scope.ts';
import { DAY, HOUR, MINUTE } from '../../text/duration.ts';
import { admits } from '../../text/glob.ts';
import { groupBy } from '../../text/words.ts';
import type { ClusterContext } from '../context.ts';
import { queueReconcile, wantLog } from '../state/work.ts';
import type { Owners } from './owners.ts';
import type { Trigger } from './signals.ts';

const revisionKey = ({ owner, revision }: PodDigest) => `${owner.namespace} ${revision}`;
const isAlike = (a: PodDigest, b: PodDigest) => a.owner === b.owner && a.revision === b.revision && a.sign === b.sign;

/** Notices what only time reveals: a pod that stays unready, a revision that has proved good, a log that is due. */
export class PodSweep implements CacheListener {
  private installedAt?: number;
  /** Pods that were ready until they were deleted. */
  private readonly retired: PodDigest[] = [];
  /** Those of which time may yet tell something. The rest are looked at only now and then. */
  private readonly unsettled = new Set<PodDigest>();
  private seeAllAt = 0;
  private readonly overdue = new WeakSet<PodDigest>();
  private readonly done = new LRUCache<string, number>({ max: 50_000 });
  private readonly logsDue = new Map<string, { owner: ObjectRef; period: number }>();

  constructor(
    private readonly context: ClusterContext,
    private readonly owners: Owners,
    private readonly trigger: Trigger,
  ) {}

  changed(_: KindEntry, before: Row | undefined, after: Row | undefined): void {
    const pod = before?.pod;
    if (pod) this.unsettled.delete(pod);
    if (after?.pod) this.unsettled.add(after.pod);
    const isRetiring = pod?.state === 'ready' && (!after || after.pod?.isDeleted);
    if (isRetiring && pod.revision && isWatched(this.context.policy, pod.owner.namespace)) this.retired.push(pod);
  }

  async walk(): Promise<void> {
    const { cache, policy, store, cluster, clock, reader } = this.context;
    this.installedAt ??= (await this.context.installation()).since;
    const { recheck, steady, firstLog, sweep } = policy.waits;
    const now = clock.now();
    // A pod that served until it was replaced vouches for its revision, unless its siblings say otherwise.
    const retired = new Map(
      this.retired
        .splice(0)
        .filter((pod) => !pod.hasRestarted)
        .map((pod) => [revisionKey(pod), pod]),
    );
    const proven: PodDigest[] = [];
    const recentFrom = this.installedAt - firstLog - reader.client.clockLag.value;
    const isRecent = ({ since }: PodDigest) => since > recentFrom;
    let settled: PodDigest | undefined;
    const pods = now < this.seeAllAt ? [...this.unsettled] : cache.pods();
    if (now >= this.seeAllAt) this.seeAllAt = now + Math.min(MINUTE, sweep / 10);
    this.unsettled.clear();
    for (const pod of pods) {
      // Siblings mostly follow one another, and one that has long been ready has said all that they could.
      if (settled && isAlike(pod, settled) && (isRecent(settled) || !isRecent(pod))) continue;
      const { owner, state, revision = '' } = pod;
      const { namespace = '' } = owner;
      const since = pod.since + reader.client.clockLag.value;
      const age = now - since;
      if (!isWatched(policy, namespace)) continue;
      const isDoubtful = state === 'failing' || pod.hasRestarted;
      if (isDoubtful) retired.delete(revisionKey(pod));
      if (state === 'ready' && age > steady && age >= firstLog && !isDoubtful) settled = pod;
      else if (state !== 'done' || isDoubtful) this.unsettled.add(pod);
      if (state === 'transient' && age > recheck && !this.overdue.has(pod)) {
        this.overdue.add(pod);
        this.trigger(owner, 'trouble', 'overdue');
      }
      if (state !== 'ready') continue;
      if (revision && age > steady && !pod.hasRestarted && this.isNew(`good ${revisionKey(pod)}`, HOUR))
        proven.push(pod);
      if (age < firstLog || logAccess(policy, namespace) !== 'cards') continue;
      // A Job's or a bare pod's name is new each time, and it has no revisions.
      if (revision && isRecent(pod)) this.markLogDue(`${owner.uid} ${revision}`, owner, 7 * DAY);
      if (admits(policy.logs.sweep, namespace)) this.markLogDue(keyOf(owner), owner, sweep);
    }
    const byNamespace = groupBy([...proven, ...retired.values()], ({ owner }) => owner.namespace ?? '');
    await Promise.all(
      [...byNamespace].flatMap(([namespace, pods]) => {
        const revisions = store.healthyRevisions(cluster, namespace);
        return [
          revisions.setAll(
            pods.map(({ revision = '' }) => revision),
            now,
          ),
          revisions.forgetUpTo(now - 30 * DAY),
        ];
      }),
    );
  }

  /** Has one healthy pod's log read, if any is due and no other replica has taken it. */
  async readOneLog(): Promise<void> {
    const { store, cluster } = this.context;
    for (const [name, { owner, period }] of this.logsDue) {
      const top = await this.owners.topOf(owner);
      const isOurs = await store.limits.isFirst(`log:${cluster}:${name}`, period);
      this.logsDue.delete(name);
      if (!isOurs) continue;
      await wantLog(this.context, top);
      return queueReconcile(this.context, top, 'routine');
    }
  }

  private markLogDue(name: string, owner: ObjectRef, period: number): void {
    // A little longer than the claim in Redis, so that the claim has lapsed when we ask again.
    if (this.isNew(`log ${name}`, period * 1.05)) this.logsDue.set(name, { owner, period });
  }

  private isNew(name: string, period: number): boolean {
    const now = this.context.clock.now();
    if ((this.done.get(name) ?? 0) > now) return false;
    this.done.set(name, now + period);
    return true;
  }
}
