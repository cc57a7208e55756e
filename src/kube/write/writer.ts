import { randomUUID } from 'node:crypto';
import type { Contents } from '../../journal/config-keeper.ts';
import { resourceOf } from '../../objects/kinds.ts';
import { shortName } from '../../objects/ref.ts';
import { redact } from '../../redact/redact.ts';
import { accessForStep } from '../../remedy/access.ts';
import { markOf } from '../../remedy/marks.ts';
import type { Receipt, Remedy } from '../../remedy/remedy.ts';
import { changesObject, changesTemplate, type FollowUp, isFollowUp, type Target } from '../../remedy/step.ts';
import { digestOf } from '../../text/digest.ts';
import { listOf, truncate } from '../../text/words.ts';
import { ApiError, hasStatus, type KubeClient } from '../client.ts';
import { pathOf } from '../paths.ts';
import { Attempt, Refused, Stale } from './attempt.ts';
import { touch, whyContentIsLacking, writeFields } from './fields.ts';
import { createObject, expectWorkload, removeObject, requireHarmless } from './objects.ts';
import { evictPod, replaceBlockingPods, retryCrashedPods } from './pods.ts';
import { earlierRun, runCronJob } from './runs.ts';
import { writeTemplate } from './templates.ts';

const LONGEST_EVENT_MESSAGE = 1000;
const LONGEST_REASON = 400;

type DryRun = { ok: true } | { ok: false; why: string };
type Applied = { outcome: 'applied'; receipt: Receipt } | NotApplied;
/** `isPartial`: some of the objects were made, and `why` names them. */
type NotApplied = { outcome: 'stale' | 'refused'; why: string; isPartial?: true };

function isFinal(error: unknown): error is Error {
  return error instanceof Stale || error instanceof Refused || (error instanceof ApiError && !error.isTransient);
}

/** An admission webhook's refusal can quote the object. */
function reasonOf(error: Error) {
  return truncate(redact(error.message), LONGEST_REASON);
}

/** The change has been made by now, so a refusal here doesn't undo "applied". */
async function followUp(attempt: Attempt, step: FollowUp, receipt: Receipt) {
  const reload = () => writeTemplate(attempt, { type: 'restart', target: step.target });
  if (attempt.dry) return step.type === 'reload' ? reload() : attempt.requireAccess(accessForStep(step));
  // Not yet: see `restartVictims`.
  if (step.type === 'restart-victim') return;
  try {
    if (step.type === 'reload') receipt.template = await reload();
    else if (step.type === 'nudge') await touch(attempt, step.target);
    else if (step.type === 'retry-pods') await retryCrashedPods(attempt, step.target);
    else await replaceBlockingPods(attempt, step.target, receipt.template);
  } catch (error) {
    if (!isFinal(error)) throw error;
    if (!(error instanceof Stale) || step.type === 'reload') receipt.unfinished = reasonOf(error);
  }
}

async function run(attempt: Attempt, remedy: Remedy, contents?: Contents, receipt: Receipt = { created: [] }) {
  const { version, steps, withheld } = remedy;
  if (version !== 1) throw new Refused('Another version of podmedic made this plan.');
  if (withheld || !steps.length) throw new Refused(withheld ?? 'This fix has no steps.');
  requireHarmless(steps);
  for (const step of steps) {
    switch (step.type) {
      case 'restore-keys':
      case 'swap-host':
      case 'target-port':
      case 'selector':
      case 'scale':
        await writeFields(attempt, step, contents);
        break;
      case 'edit':
      case 'rollback':
      case 'restart':
        receipt.template = await writeTemplate(attempt, step);
        break;
      case 'expect':
        receipt.template = await expectWorkload(attempt, step, steps);
        break;
      case 'create':
        receipt.created.push(await createObject(attempt, step.manifest, receipt.template));
        break;
      case 'run':
        receipt.created.push(await runCronJob(attempt, step));
        break;
      case 'remove':
        await removeObject(attempt, step);
        break;
      case 'evict':
        await evictPod(attempt, step);
        break;
      case 'reload':
      case 'restart-victim':
      case 'nudge':
      case 'replace-pods':
      case 'retry-pods':
        await followUp(attempt, step, receipt);
    }
  }
  return receipt;
}

/** The only part of podmedic that changes anything in a cluster. */
export class Writer {
  constructor(
    private readonly client: KubeClient,
    private readonly contents?: Contents,
  ) {}

  /** A plan holds only the digests of what it restores. */
  whyUnable({ steps }: Remedy): string | undefined {
    return whyContentIsLacking(steps, this.contents);
  }

  /** Throws for passing trouble. */
  async dryRun(remedy: Remedy): Promise<DryRun> {
    try {
      await run(new Attempt(this.client, randomUUID(), true), remedy, this.contents);
      return { ok: true };
    } catch (error) {
      if (isFinal(error)) return { ok: false, why: reasonOf(error) };
      throw error;
    }
  }

  /**
   * Safe to repeat with the same `fixId`, also at the same time. An undo, and the same plan pressed again after one,
   * each need an id of their own. It throws only for passing trouble.
   */
  async apply(remedy: Remedy, fixId: string): Promise<Applied> {
    const receipt: Receipt = { created: [] };
    try {
      // Writes to several objects can't be atomic, so they are all tried before the first is made.
      const changes = remedy.steps.filter((step) => !isFollowUp(step));
      if (changes.length > 1 || remedy.kind === 'evict') {
        await run(new Attempt(this.client, fixId, true), { ...remedy, steps: changes }, this.contents);
      }
      await run(new Attempt(this.client, fixId, false), remedy, this.contents, receipt);
      return { outcome: 'applied', receipt };
    } catch (error) {
      if (!isFinal(error)) throw error;
      const outcome = error instanceof Stale || hasStatus(error, 404) ? 'stale' : 'refused';
      if (!receipt.created.length) return { outcome, why: reasonOf(error) };
      const left = listOf(receipt.created.map(shortName));
      return { outcome, why: `only ${left} was made, and it is still there: ${reasonOf(error)}`, isPartial: true };
    }
  }

  /** The follow-ups of a change that a deployer has made. `template` is the digest that the workload now has. */
  async finish(steps: FollowUp[], fixId: string, template: string | undefined): Promise<Receipt> {
    const receipt: Receipt = { created: [], template };
    for (const step of steps) await followUp(new Attempt(this.client, fixId, false), step, receipt);
    return receipt;
  }

  /**
   * Deletes the victims' pods that have sat in back-off since before the fix. Their replacements are never deleted, so
   * it is safe to repeat. It returns why any were left, and throws only for passing trouble.
   */
  async restartVictims({ steps }: Remedy, fixId: string, appliedAt: number): Promise<string | undefined> {
    let refusal: string | undefined;
    for (const step of steps) {
      if (step.type !== 'restart-victim') continue;
      await retryCrashedPods(new Attempt(this.client, fixId, false), step.target, appliedAt).catch((error) => {
        if (!isFinal(error)) throw error;
        if (!(error instanceof Stale)) refusal = reasonOf(error);
      });
    }
    return refusal;
  }

  /** True if the object already bears this fix's mark, so that applying it again would only finish it. */
  async hasWritten({ steps }: Remedy, fixId: string): Promise<boolean> {
    const [first] = steps;
    if (first?.type === 'run') return !!(await earlierRun(new Attempt(this.client, fixId, true), first));
    // Only these changes are made in the same write as their mark.
    const change = steps.find(changesTemplate) ?? steps.find(changesObject);
    const object = change && (await new Attempt(this.client, fixId, true).find(change.target));
    return !!object && !!markOf(object, fixId);
  }

  /** A Normal Event on the object, written once for each fix and reason. */
  async recordEvent(target: Target, reason: string, message: string, fixId: string): Promise<void> {
    const { apiVersion, kind, namespace, name, uid } = target;
    const now = new Date().toISOString();
    const body = {
      metadata: { name: `podmedic.${digestOf([uid, fixId, reason])}` },
      involvedObject: { apiVersion, kind, namespace, name, uid },
      type: 'Normal',
      reason,
      message: truncate(redact(message), LONGEST_EVENT_MESSAGE),
      source: { component: 'podmedic' },
      firstTimestamp: now,
      lastTimestamp: now,
      count: 1,
    };
    const path = pathOf(resourceOf('Event'), namespace ?? 'default');
    await this.client.request({ method: 'POST', path, body }).catch((error) => {
      if (!hasStatus(error, 409)) throw error;
    });
  }
}
