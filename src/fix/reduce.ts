import { redact } from '../redact/redact.ts';
import type { Fate } from '../remedy/fate.ts';
import type { Receipt } from '../remedy/remedy.ts';
import type { Verification } from '../remedy/trial.ts';
import { undoOf } from '../remedy/undo.ts';
import { listOf } from '../text/words.ts';
import { type AuditEntry, aboutFix } from './audit.ts';
import type { Fix } from './fix.ts';
import { type PullEvent, pullChange } from './pull-request/reduce.ts';

export type FixEvent =
  | PullEvent
  | { type: 'approved'; fix: Fix }
  | { type: 'write-begun' }
  | { type: 'written'; receipt: Receipt }
  /** `mayHaveWritten`: an earlier try was cut short, and this one could not find out how far it got. */
  | { type: 'abandoned'; why: string; mayHaveWritten?: boolean }
  | { type: 'judged'; fate?: Fate; verification?: Verification }
  | { type: 'undo-begun' | 'undo-failed' | 'undone' | 'episode-ended' };

export type FixEffect =
  /** The same entry at the same time is kept once, so the time is part of the effect. */
  | { type: 'audit'; entry: AuditEntry; at: number }
  | { type: 'kubernetes-event'; reason: string; message: string }
  | { type: 'tell-fix'; fix: string; event: FixEvent }
  | { type: 'tell-owners' };

export interface FixStep {
  state: Fix | undefined;
  effects: FixEffect[];
}

type Change = [changes: Partial<Fix>, ...effects: FixEffect[]];

const OUTCOME_REASONS = { cured: 'FixCured', 'not-cured': 'FixDidNotCure', unclear: 'FixUnverified' };

/** The only code that changes a fix. An event that comes twice, or too late, changes nothing. */
export function reduceFix(fix: Fix | undefined, event: FixEvent, now: number, waits: { undo: number }): FixStep {
  if (event.type === 'approved') {
    if (fix) return { state: fix, effects: [{ type: 'tell-owners' }] };
    const effects = event.fix.state === 'applying' ? tellUndone(event.fix, 'undo-begun') : [];
    // Of two owners, only one has seen the press.
    if (event.fix.request && event.fix.incident) effects.push({ type: 'tell-owners' });
    return { state: event.fix, effects };
  }
  const change = fix && changeFor(fix, event, now, waits.undo);
  if (!fix || !change) return { state: fix, effects: [] };
  const [changes, ...effects] = change;
  const isNews = event.type !== 'write-begun';
  return {
    state: { ...fix, ...changes, version: fix.version + 1 },
    effects: isNews ? [...effects, { type: 'tell-owners' }] : effects,
  };
}

function changeFor(fix: Fix, event: FixEvent, now: number, undoFor: number): Change | undefined {
  const isApplying = fix.state === 'applying';
  const isStarting = isApplying || fix.state === 'proposing';
  switch (event.type) {
    case 'write-begun': {
      const writeBeganAt = Math.max(now, fix.approvedAt + 1);
      return isStarting && !fix.writeBeganAt ? [{ writeBeganAt }, audit(fix, 'writing', writeBeganAt)] : undefined;
    }
    case 'written':
      return isApplying ? written(fix, event.receipt, fix.writeBeganAt ?? now, undoFor) : undefined;
    case 'abandoned':
      return isStarting ? abandoned(fix, event, Math.max(now, fix.approvedAt + 2)) : undefined;
    case 'judged':
      return judged(fix, event, now);
    case 'undo-begun':
      return fix.undo ? undefined : [{ undo: 'under-way' }];
    case 'undo-failed':
      return fix.undo === 'under-way' ? [{ undo: undefined }] : undefined;
    case 'undone': {
      const unchecked = { state: 'unclear', why: redact('It was undone before it could be checked.') } as const;
      if (fix.undo === 'done') return undefined;
      return [{ undo: 'done', undoUntil: undefined, ...(fix.state === 'verifying' && unchecked) }];
    }
    case 'episode-ended':
      return fix.undoUntil ? [{ undoUntil: undefined }] : undefined;
    case 'approved':
      return undefined;
    default:
      return inGit(fix, event, Math.max(now, (fix.writeBeganAt ?? 0) + 1));
  }
}

function inGit(fix: Fix, event: PullEvent, now: number): Change | undefined {
  const { changes, audit: recorded } = pullChange(fix, event, now) ?? {};
  if (!changes) return undefined;
  return recorded ? [changes, audit({ ...fix, ...changes }, recorded, now, changes.why)] : [changes];
}

function written(fix: Fix, receipt: Receipt, appliedAt: number, undoFor: number): Change {
  const approvers = listOf(fix.approvers.map(({ id, name }) => `${name} (${id})`));
  const undoUntil = !fix.undoes && undoOf(fix.remedy, receipt) ? appliedAt + undoFor : undefined;
  return [
    { state: fix.undoes ? 'undo-done' : 'verifying', appliedAt, receipt, undoUntil },
    audit(fix, 'applied', appliedAt + 1),
    ...tellUndone(fix, 'undone'),
    {
      type: 'kubernetes-event',
      reason: fix.undoes ? 'FixUndone' : 'FixApplied',
      message: `${fix.remedy.title}, approved in Slack by ${approvers}`,
    },
  ];
}

function abandoned(fix: Fix, { why, mayHaveWritten }: Extract<FixEvent, { type: 'abandoned' }>, now: number): Change {
  const state = mayHaveWritten ? 'unclear' : 'not-applied';
  const begun =
    fix.state === 'proposing' ? 'Its pull request may have been opened' : 'A write was begun and may have been made';
  const masked = redact(mayHaveWritten ? `${begun}, but ${why}` : why);
  return [{ state, why: masked, hitch: undefined }, audit(fix, state, now, masked), ...tellUndone(fix, 'undo-failed')];
}

function judged(fix: Fix, event: Extract<FixEvent, { type: 'judged' }>, now: number): Change | undefined {
  // Our own undo looks like a revert until it is recorded.
  if (fix.undo === 'under-way') return undefined;
  const changes: Partial<Fix> = {};
  const effects: FixEffect[] = [];
  const { outcome = 'waiting', why = '' } = event.verification ?? {};
  if (fix.state === 'verifying' && outcome !== 'waiting') {
    Object.assign(changes, { state: outcome, why: redact(why) });
    effects.push(audit(fix, outcome, now, redact(why)), {
      type: 'kubernetes-event',
      reason: OUTCOME_REASONS[outcome],
      message: `${fix.remedy.title}: ${why}`,
    });
  }
  const isOvertaken = event.fate === 'reverted' || event.fate === 'superseded';
  if (fix.undoUntil && (isOvertaken || fix.undoUntil <= now)) changes.undoUntil = undefined;
  if (fix.undoUntil && event.fate === 'reverted') {
    changes.isReverted = true;
    effects.push(audit(fix, 'reverted', now));
  }
  return Object.keys(changes).length ? [changes, ...effects] : undefined;
}

function audit(fix: Fix, event: AuditEntry['event'], at: number, why?: AuditEntry['why']): FixEffect {
  return { type: 'audit', entry: { ...aboutFix({ origin: fix, ref: fix.subject }, fix), event, why }, at };
}

function tellUndone({ undoes }: Fix, type: 'undo-begun' | 'undo-failed' | 'undone'): FixEffect[] {
  return undoes ? [{ type: 'tell-fix', fix: undoes, event: { type } }] : [];
}
