import { Journal } from '../journal/journal.ts';
import { Cache, type StartWatch } from '../kube/cache/cache.ts';
import type { KubeClient } from '../kube/client.ts';
import { FinishedRuns } from '../kube/finished-runs.ts';
import { Pressure } from '../kube/pressure.ts';
import { Reader } from '../kube/reader.ts';
import { Writer } from '../kube/write/writer.ts';
import { isWatched, listingScopes } from '../policy/scope.ts';
import { MINUTE, SECOND } from '../text/duration.ts';
import { answerCall } from './commands/router.ts';
import type { ClusterContext, Dependencies } from './context.ts';
import { workOnPullRequests } from './fixes/pull-requests/work-on-pull.ts';
import { workOnFix } from './fixes/work-on-fix.ts';
import { carryOutEffects } from './incidents/effects.ts';
import { reconcile } from './incidents/reconcile.ts';
import { takeAlert } from './incidents/take-alert.ts';
import { beatInterval } from './lifecycle/heartbeat.ts';
import { InstallationCheck } from './lifecycle/installation.ts';
import {
  continueUpgrade,
  isUpgradePending,
  markFormatIfUpgraded,
  takeOverFromOldProcess,
} from './lifecycle/upgrade.ts';
import { repeat } from './repeat.ts';
import { workOnRequest } from './requests/work-on-request.ts';
import { callQueue } from './state/calls.ts';
import { decodeRef, type Work, workQueue } from './state/work.ts';
import { Journalling } from './watching/journalling.ts';
import { resync } from './watching/resync.ts';
import { Watcher } from './watching/watcher.ts';

const WORKERS = 16;

/** Everything that this process does for one cluster. */
export class ClusterBot {
  readonly context: ClusterContext;
  /** A process of the previous release may be in charge, so requests are passed on to it. */
  isStandingBy = false;
  private readonly pressure = new Pressure();
  private reconciling = 0;
  private readonly watcher: Watcher;
  private readonly journalling: Journalling;
  private readonly installation = new InstallationCheck(() => this.watcher.triggerAgain());

  constructor(dependencies: Dependencies, cluster: string, defaultChannel: string, client: KubeClient) {
    const { config, clock } = dependencies;
    const clusterClock = { ...clock, now: () => clock.now() - client.clockLag.value };
    const scope = { scopes: listingScopes(config), isWatched: (it?: string) => isWatched(config, it) };
    const cache = new Cache({ ...scope, clock: clusterClock });
    const journal = new Journal();
    const shared = { keep: 'cluster-wide', clock, journal, finishedRuns: new FinishedRuns() } as const;
    this.context = {
      ...dependencies,
      cluster,
      policy: { ...config, cluster, defaultChannel },
      cache,
      journal,
      reader: new Reader(client, { ...shared, cache, routineLogsPerSecond: 2, pressure: this.pressure }),
      urgentReader: new Reader(client.urgent(), { ...shared, cache }),
      directReader: new Reader(client, shared),
      writer: new Writer(client.urgent(), journal.configs),
      installation: () => this.installation.current(this.context),
    };
    this.journalling = new Journalling(this.context);
    this.watcher = new Watcher(this.context);
  }

  /** To be called before any request can arrive. */
  async prepare(): Promise<void> {
    this.isStandingBy = await isUpgradePending(this.context);
  }

  watch(startWatch: StartWatch): void {
    this.context.cache.start(startWatch);
  }

  /** Starts the workers and the chores, once the stored state is this release's. If it throws, it has started none. */
  async serve(): Promise<void> {
    const { context, watcher } = this;
    const { cluster, policy, store } = context;
    await takeOverFromOldProcess(context);
    await continueUpgrade(context);
    await this.journalling.load();
    await resync(context);
    this.isStandingBy = false;

    workQueue(context, cluster).work(WORKERS, (work) => this.handle(work));
    workOnPullRequests(context);
    callQueue(context, cluster).work(16, (call) => answerCall(context, call));
    repeat(context, 'check the stored state', beatInterval(context), async () => {
      await this.installation.renew(context);
      await continueUpgrade(context);
      await markFormatIfUpgraded(context);
    });
    repeat(context, 'pass on triggers', 10, () => watcher.passOn());
    repeat(context, 'sweep the pods', Math.min(5 * SECOND, policy.waits.recheck / 2), () => watcher.sweep.walk());
    repeat(context, 'save the journal', SECOND, () => this.journalling.save());
    repeat(context, 'look for late runs and blocked drains', policy.waits.recheck, () => watcher.quietSweep.walk());
    repeat(context, 'list the custom resources', SECOND / 2, () => watcher.poll.step());
    repeat(context, 'start reading a log', SECOND, () => watcher.sweep.readOneLog());
    repeat(context, 'resync', Math.min(MINUTE, policy.waits.resync), async () => {
      if (await store.limits.isFirst(`resync:${cluster}`, policy.waits.resync)) await resync(context);
    });
  }

  private reconcile(name: string): Promise<number | undefined> {
    const ref = decodeRef(name);
    if (++this.reconciling > WORKERS / 2) this.pressure.noteBusy(this.context.clock.now());
    return reconcile(this.context, ref).finally(() => this.reconciling--);
  }

  private async handle(work: Work): Promise<number | undefined> {
    const { context } = this;
    if ('reconcile' in work) return this.reconcile(work.reconcile);
    if ('fix' in work) return workOnFix(context, work.fix);
    await context.installation();
    if ('alert' in work) return takeAlert(context, work.alert);
    if ('request' in work) return workOnRequest(context, work.request);
    await carryOutEffects(context, work.effects);
    return undefined;
  }
}
