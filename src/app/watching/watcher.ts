import pLimit from 'p-limit';
import type { ObjectRef } from '../../objects/ref.ts';
import { isWatched } from '../../policy/scope.ts';
import { Alarm } from '../../text/alarm.ts';
import { SECOND } from '../../text/duration.ts';
import type { ClusterContext } from '../context.ts';
import { encodeRef, queueReconcile } from '../state/work.ts';
import { LostEndpoints } from './lost-endpoints.ts';
import { OtherKindsPoll } from './other-kinds-poll.ts';
import { Owners } from './owners.ts';
import { PodSweep } from './pod-sweep.ts';
import { QuietSweep } from './quiet-sweep.ts';
import { signals, type Trigger } from './signals.ts';
import { type DueTrigger, Triggers } from './triggers.ts';

/** Everything between one cluster's cache and its work queue. */
export class Watcher {
  readonly sweep: PodSweep;
  readonly quietSweep: QuietSweep;
  readonly poll: OtherKindsPoll;
  private readonly triggers: Triggers;
  private readonly alarm: Alarm;
  private readonly owners: Owners;
  private readonly fewAtOnce = pLimit(8);

  readonly trigger: Trigger = (ref, weight, sign) => {
    const { policy, clock } = this.context;
    if (!isWatched(policy, ref.namespace)) return;
    this.triggers.add(ref, weight === 'trouble', sign, clock.now());
    this.alarm.bringForward(this.triggers.nextDueAt);
  };

  constructor(private readonly context: ClusterContext) {
    const { cache, policy, reader, metrics, cluster } = context;
    this.triggers = new Triggers(policy.waits.recheck);
    this.alarm = new Alarm(context.clock);
    this.owners = new Owners(reader);
    this.sweep = new PodSweep(context, this.owners, this.trigger);
    this.quietSweep = new QuietSweep(context, this.trigger);
    this.poll = new OtherKindsPoll(context, this.trigger);
    const warnings = metrics.events.labels({ cluster });
    warnings.inc(0);
    cache.listen({ event: ({ warning }) => warning && warnings.inc() });
    cache.listen(signals(cache, this.trigger));
    cache.listen(this.sweep);
    cache.listen(new LostEndpoints(cache, this.trigger));
  }

  /** Triggers everything that is in trouble now, for a store that has forgotten it. */
  triggerAgain(): void {
    this.context.cache.replay(signals(this.context.cache, this.trigger));
    this.quietSweep.forget();
    this.poll.forget();
  }

  /** Waits until triggers are due, and queues a reconcile for each. One that cannot be queued is kept. */
  async passOn(): Promise<void> {
    const { store, clock, stopping } = this.context;
    await this.alarm.sleepUntil(this.triggers.nextDueAt);
    if (stopping.aborted || !store.isConnected) return clock.sleep(SECOND / 5);
    const keep = (due: DueTrigger) => this.triggers.putBack(due, clock.now() + 2 * SECOND);
    await this.fewAtOnce.map(this.triggers.takeDue(clock.now()), (due) => this.queue(due).catch(() => keep(due)));
  }

  private async queue({ ref, isTrouble, isCommon }: DueTrigger): Promise<void> {
    const top = await this.owners.topOf(ref);
    if (isTrouble) await queueReconcile(this.context, top, isCommon ? 'trouble' : 'unusual');
    else if (await this.isFollowed(top)) await queueReconcile(this.context, top, 'routine');
  }

  private async isFollowed(ref: ObjectRef): Promise<boolean> {
    return !!(await this.context.store.followed(this.context.cluster).scoreOf(encodeRef(ref)));
  }
}
