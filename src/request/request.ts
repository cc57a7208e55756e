import { isBeingProved, isInGit, isUnderWay, type Signer } from '../fix/fix.ts';
import type { FixOwner, Ledger } from '../fix/owner.ts';
import type { ObjectRef } from '../objects/ref.ts';
import type { Redacted } from '../redact/redact.ts';

/** A change that a person has asked for. It has a card of its own, on which it is approved like any fix. */
export interface Request extends Ledger {
  id: string;
  cluster: string;
  ref: ObjectRef;
  /** The one that a rollback named. */
  revision?: number;
  by: Signer;
  at: number;
  expiresAt: number;
  /** Where its card goes, and where to if podmedic cannot post there. */
  channel: string;
  homeChannel: string;
  /** What its card says of the GitOps tool or the operator that owns the workload. */
  managedBy?: Redacted;
  /** How it ended, if nobody approved it. */
  ending?: { how: 'expired' } | { how: 'withdrawn'; by: Signer };
}

export function requestAsOwner(request: Request): FixOwner {
  const { id, cluster, ref, offers, approvals, fixes, ending, by } = request;
  const expired = 'this request has expired; ask again for a fresh one';
  const closed = ending && (ending.how === 'expired' ? expired : 'this request has been withdrawn');
  const origin = { request: id, mode: '' };
  return { id, cluster, ref, offers, approvals, fixes, origin, askedBy: by, closed, lapsed: { why: expired } };
}

/** It has a button or may get one, and neither an approval in full nor an end. */
export function isWaiting({ offers, fixes, ending }: Request): boolean {
  return !ending && !fixes.length && offers.some((it) => it.delivery.by !== 'command' || isBeingProved(it));
}

const OUTCOMES = { cured: 'done', 'undo-done': 'undone', 'not-cured': 'failed', 'not-applied': 'not-applied' } as const;

/** The state as Slack metadata gives it. */
export function stateOf(request: Request) {
  const { fixes, ending } = request;
  // An Undo that was refused leaves things as they were.
  const latest = fixes.findLast(({ undoes, state }) => !undoes || state !== 'not-applied');
  if (!latest) return ending?.how ?? (isWaiting(request) ? 'open' : 'withheld');
  if (isInGit(latest)) return 'proposed';
  if (latest.state === 'closed') return 'closed';
  if (isUnderWay(latest)) return 'fixing';
  if (latest.isReverted) return 'reverted';
  return latest.state in OUTCOMES ? OUTCOMES[latest.state as keyof typeof OUTCOMES] : 'unclear';
}
