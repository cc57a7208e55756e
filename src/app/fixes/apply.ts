import type { Delivery, Fix } from '../../fix/fix.ts';
import { keyOf } from '../../objects/ref.ts';
import { approvalsNeeded } from '../../policy/approval.ts';
import { ungrantableIn } from '../../remedy/grantable.ts';
import { overriddenOwner } from '../../remedy/overridden-owner.ts';
import { HOUR, MINUTE } from '../../text/duration.ts';
import type { ClusterContext } from '../context.ts';
import { Collector } from '../diagnosing/collector.ts';
import { findSubject } from '../diagnosing/diagnose.ts';
import { isOvertaken } from '../state/owners.ts';
import { authorise, whyRequestsAreOff, whyWritesAreOff } from './authorise.ts';
import { advance } from './effects.ts';

/** An approval is for now. It must not turn into a write long afterwards, when the cluster or podmedic is back. */
const APPROVAL_HOLDS_FOR = [5 * MINUTE, 'five minutes'] as const;
/** A pull request changes nothing by itself, and a host's rate limit may last an hour. */
const PROPOSAL_HOLDS_FOR = [2 * HOUR, 'two hours'] as const;

/** Writes an approved fix. It may run again after a crash: the writer recognises its own work. */
export async function apply(context: ClusterContext, fix: Fix): Promise<Fix | undefined> {
  const { writer } = context;
  const wasBegun = fix.writeBeganAt !== undefined;
  // What has been written must be recorded, and can be undone, whatever has changed since.
  const isWritten = wasBegun && (await writer.hasWritten(fix.remedy, fix.id));
  const obstacle = isWritten ? undefined : await obstacleTo(context, fix);
  if (obstacle) return advance(context, fix, { type: 'abandoned', why: obstacle, mayHaveWritten: wasBegun });

  await advance(context, fix, { type: 'write-begun' });
  const result = await writer.apply(fix.remedy, fix.id);
  return result.outcome === 'applied'
    ? advance(context, fix, { type: 'written', receipt: result.receipt })
    : advance(context, fix, { type: 'abandoned', why: result.why, mayHaveWritten: result.isPartial });
}

/** Everything that was checked at the press is checked again, as any of it may have changed. */
export async function obstacleTo(context: ClusterContext, fix: Fix): Promise<string | undefined> {
  const { policy, clock } = context;
  const { remedy, approvers, undoes } = fix;
  const [holdsFor, inWords] = fix.delivery.by === 'pull-request' ? PROPOSAL_HOLDS_FOR : APPROVAL_HOLDS_FOR;
  if (clock.now() - fix.approvedAt > holdsFor)
    return `it could not be done within ${inWords} of its approval${fix.hitch ? `: ${fix.hitch.why}` : ''}`;
  const writesAreOff = (await whyWritesAreOff(context)) ?? whyRequestsAreOff(policy, fix, fix);
  if (writesAreOff) return writesAreOff;
  const [isLate, refusal] = await Promise.all([isOvertaken(context, fix.subject, fix), whyUnauthorised(context, fix)]);
  if (isLate) return 'a new failure has begun since it was offered';
  if (approvers.length < approvalsNeeded(policy, remedy)) return 'it now needs a second approver';
  const ungrantable = ungrantableIn(remedy.steps, policy.fixes.grantable);
  if (ungrantable) return `${ungrantable} is no longer among fixes.grantable`;
  // Taking a fix back is never rationed: each can be undone only once.
  return refusal || undoes ? refusal : whyRationed(context, fix);
}

async function whyUnauthorised(context: ClusterContext, fix: Fix): Promise<string | undefined> {
  const offer = { remedy: fix.remedy, delivery: await deliveryNow(context, fix) };
  const checks = await Promise.all(fix.approvers.map(({ id }) => authorise(context, id, offer)));
  return checks.find(({ refusal }) => refusal)?.refusal;
}

/** A GitOps tool may have taken the workload over since the preview. */
async function deliveryNow({ urgentReader }: ClusterContext, fix: Fix): Promise<Delivery> {
  const { remedy, subject: ref, delivery } = fix;
  if (delivery.by !== 'patch' || delivery.isUndeclared) return delivery;
  const subject = await findSubject(new Collector(urgentReader), ref, { asked: false });
  return { by: 'patch', overridesOwner: !!subject && !!overriddenOwner(remedy, subject) };
}

async function whyRationed({ policy, store, cluster }: ClusterContext, { id, subject }: Fix) {
  const workload = { name: `fixes:${cluster}:${keyOf(subject)}`, most: policy.fixes.perWorkload };
  const whole = { name: `fixes:${cluster}`, most: policy.fixes.perCluster };
  const usedUp = await store.limits.admit(id, HOUR, [workload, whole]);
  const what = usedUp === workload ? 'one workload' : 'the cluster';
  return usedUp && `the limit of ${usedUp.most} an hour for ${what} has been reached`;
}
