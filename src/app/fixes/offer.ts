import type { Subject } from '../../diagnosis/subject.ts';
import { type Delivery, isThroughGit, type Offer, overridesOwner, type Withholding, withheld } from '../../fix/fix.ts';
import { declaredStep } from '../../fix/pull-request/changed-object.ts';
import type { Asker } from '../../fix/pull-request/proof.ts';
import { ApiError } from '../../kube/client.ts';
import { approvalsNeeded, rulesForRemedy } from '../../policy/approval.ts';
import { overriddenOwner, withoutOwner } from '../../remedy/overridden-owner.ts';
import { syncsFromGit } from '../../remedy/ownership.ts';
import type { Remedy } from '../../remedy/remedy.ts';
import { digestOf } from '../../text/digest.ts';
import { MINUTE, SECOND } from '../../text/duration.ts';
import type { Needs } from '../context.ts';
import { withLabelledOwner } from './labelled-owner.ts';
import { deliveryThroughGit } from './pull-requests/delivery.ts';

/** podmedic's own rights may be mended, and an API server come back. */
const DRY_RUN_HOLDS: Partial<Record<Withholding, number>> = {
  'dry-run-refused': 2 * MINUTE,
  'dry-run-unanswered': 10 * SECOND,
};

export type OfferContext = Needs<
  'policy' | 'writer' | 'clock' | 'store' | 'queues' | 'cluster' | 'reader' | 'directReader'
>;

interface Plan {
  /** The id of the incident or the request. */
  owner: string;
  remedy: Remedy;
  subject: Subject;
  /** The owner's offers that still count. */
  standing: Offer[];
  /** The job that asks again once a proof has ended. */
  wake: Asker['wake'];
  now: number;
}

/** The ways in which a remedy can be made. There are two where it can be proposed in Git and patched past GitOps too. */
export async function offersOf(context: OfferContext, plan: Plan): Promise<Offer[]> {
  const remedy = await withLabelledOwner(context, plan.remedy, plan.subject).catch((error) => {
    if (!(error instanceof ApiError)) throw error;
  });
  if (remedy) return waysOf(context, { ...plan, remedy });
  const standing = plan.standing.filter((it) => it.remedy.fingerprint === plan.remedy.fingerprint);
  const unsure = withheld(
    'dry-run-unanswered',
    'podmedic could not tell whether Argo CD deploys it, and will try again.',
  );
  return standing.length ? standing : [await directOffer(context, plan, unsure)];
}

async function waysOf(context: OfferContext, plan: Plan): Promise<Offer[]> {
  const { remedy, subject } = plan;
  const allowed = deliveryByPolicy(context, remedy, subject);
  if (!mayGoThroughGit(context, plan, allowed)) return [await directOffer(context, plan, allowed)];
  const delivery = await deliveryThroughGit(context, remedy, { owner: plan.owner, wake: plan.wake });
  if (!delivery)
    return [await directOffer(context, { ...plan, remedy: withoutOwner(remedy) }, { by: 'patch', isUndeclared: true })];
  const inGit = offerThroughGit(context, plan, delivery);
  return allowed.by === 'patch' ? [await directOffer(context, plan, allowed), inGit] : [inGit];
}

function mayGoThroughGit({ policy }: OfferContext, { remedy, subject }: Plan, allowed: Delivery): boolean {
  const owner = overriddenOwner(remedy, subject);
  const mayBeApproved = allowed.by !== 'command' || allowed.reason === 'owned';
  return !!owner && syncsFromGit(owner) && mayBeApproved && !!policy.git.repositories.length && !!declaredStep(remedy);
}

function earlierOffer({ standing, remedy: { fingerprint } }: Plan, throughGit: boolean): Offer | undefined {
  return standing.find((it) => it.remedy.fingerprint === fingerprint && isThroughGit(it.delivery) === throughGit);
}

/** What is approved is the change to the cluster, so the offer keeps its id when its lines in Git move. */
function offerThroughGit({ policy }: OfferContext, plan: Plan, delivery: Delivery): Offer {
  const { owner, remedy, now } = plan;
  return {
    id: digestOf([owner, remedy.fingerprint, now, 'git']),
    expiresAt: now + policy.waits.plan,
    ...earlierOffer(plan, true),
    remedy: delivery.by === 'pull-request' ? withoutOwner(remedy) : remedy,
    delivery,
    approvalsNeeded: approvalsNeeded(policy, remedy),
  };
}

/** A remedy gets a button only if someone could approve it and a dry run of it has passed. */
async function directOffer(context: OfferContext, plan: Plan, allowed: Delivery): Promise<Offer> {
  const { policy } = context;
  const { owner, remedy, now } = plan;
  const earlier = earlierOffer(plan, false);
  if (earlier && agrees(earlier.delivery, allowed)) return earlier;
  const delivery = allowed.by === 'command' ? allowed : ((await refusalOfDryRun(context, remedy)) ?? allowed);
  const holds = (delivery.by === 'command' && DRY_RUN_HOLDS[delivery.reason]) || policy.waits.plan;
  return {
    id: digestOf([owner, remedy.fingerprint, now]),
    remedy,
    delivery,
    approvalsNeeded: approvalsNeeded(policy, remedy),
    expiresAt: now + Math.min(policy.waits.plan, holds),
  };
}

function agrees(earlier: Delivery, allowed: Delivery): boolean {
  if (allowed.by === 'command') return earlier.by === 'command' && earlier.reason === allowed.reason;
  if (earlier.by === 'command') return earlier.reason in DRY_RUN_HOLDS;
  return overridesOwner(earlier) === overridesOwner(allowed);
}

function deliveryByPolicy({ policy }: OfferContext, remedy: Remedy, subject: Subject): Delivery {
  if (remedy.withheld) return withheld('unsafe', remedy.withheld);
  if (!policy.fixes.enabled) return withheld('fixes-off', 'Fixes are switched off.');
  const rules = rulesForRemedy(policy, remedy);
  if (!rules.length) return withheld('no-approver', 'Nobody is set up to approve this fix.');
  const owner = overriddenOwner(remedy, subject);
  if (!owner) return { by: 'patch' };
  return rules.some(({ patchGitOps }) => patchGitOps)
    ? { by: 'patch', overridesOwner: true }
    : withheld('owned', `It is managed by ${owner.tool}.`);
}

async function refusalOfDryRun({ writer }: OfferContext, remedy: Remedy): Promise<Delivery | undefined> {
  try {
    const dryRun = await writer.dryRun(remedy);
    return dryRun.ok ? undefined : withheld('dry-run-refused', dryRun.why);
  } catch {
    return withheld('dry-run-unanswered', 'The dry run of this fix got no answer; podmedic will try again.');
  }
}
