import type { PullRequest } from '../git/pull-request.ts';
import type { ObjectRef } from '../objects/ref.ts';
import { type Redacted, redact } from '../redact/redact.ts';
import type { Receipt, Remedy } from '../remedy/remedy.ts';
import type { Sign } from './pull-request/arrival.ts';
import type { Hitch, Preview } from './pull-request/proof.ts';

export interface Signer {
  id: string;
  name: Redacted;
}

/** Its edit is being looked for, has not been found, or is in a pull request already. */
const GIT_WITHHOLDINGS = ['proving', 'unproved', 'proposed'] as const;

/** Why a remedy has no button. */
export type Withholding =
  | 'unsafe'
  | 'fixes-off'
  | 'no-approver'
  | 'owned'
  | 'dry-run-refused'
  | 'dry-run-unanswered'
  | (typeof GIT_WITHHOLDINGS)[number];

/** How a remedy reaches the cluster: podmedic writes it or proposes it in Git, or a person is given the command. */
export type Delivery =
  /**
   * `overridesOwner`: a GitOps tool or an operator will revert it, so it takes an approver who has opted in.
   * `isUndeclared`: Git was seen to leave the field open, so nothing will.
   */
  | { by: 'patch'; overridesOwner?: boolean; isUndeclared?: boolean }
  | { by: 'pull-request'; preview: Preview }
  /** `byHand`: what to change in Git, in the place of the command. */
  | { by: 'command'; reason: Withholding; why: Redacted; byHand?: Redacted };

export function withheld(reason: Withholding, why: string, byHand?: Redacted): Delivery {
  return { by: 'command', reason, why: redact(why), byHand };
}

export const overridesOwner = (delivery: Delivery) => delivery.by === 'patch' && !!delivery.overridesOwner;

/** It is a pull request, or stands in the place of one. */
export function isThroughGit(delivery: Delivery): boolean {
  if (delivery.by !== 'command') return delivery.by === 'pull-request';
  return GIT_WITHHOLDINGS.some((reason) => reason === delivery.reason);
}

export const isBeingProved = ({ delivery }: Offer) => delivery.by === 'command' && delivery.reason === 'proving';

/** A remedy on a card, or the undoing of a fix. A button carries only its id. */
export interface Offer {
  id: string;
  remedy: Remedy;
  delivery: Delivery;
  expiresAt: number;
  approvalsNeeded: number;
  /** Someone who may not approve it and has asked those who may. */
  askedBy?: Signer;
  undoes?: string;
}

export const FIX_STATES = [
  'applying',
  'verifying',
  'cured',
  'not-cured',
  'unclear',
  'undo-done',
  'not-applied',
  'proposing',
  'proposed',
  'merged',
  'closed',
] as const;

export interface FollowedPull {
  request: PullRequest;
  /** By which its change is recognised in the cluster. */
  signs: Sign[];
  /** The digest of the edit that it holds. */
  edit: string;
  /** Where a restart is to follow the sync: the digest of the workload's pod template when it was opened. */
  template?: string;
  openedAt: number;
  mergedAt?: number;
  /** Why the edit can no longer be proved on its branch. */
  doubt?: Redacted;
  /** It has had its comment that this episode of the incident has ended. */
  toldOfEpisode?: number;
}

/** Whose a fix is: an incident's, a request's, or both when it was requested for a workload that was failing. */
export interface Origin {
  incident?: string;
  episode?: number;
  request?: string;
  /** The finding that it answers, or '' for none, and whether only a running pod's log shows that. */
  mode: string;
  isInLogOnly?: boolean;
}

/** An offer that has all its approvals. It has the offer's id. */
export interface Fix extends Omit<Offer, 'expiresAt'>, Origin {
  cluster: string;
  /** What it is to cure. */
  subject: ObjectRef;
  approvers: Signer[];
  /** When the last approval was given. */
  approvedAt: number;
  /** Counts its changes, so that a copy can tell newer from older. */
  version: number;
  state: (typeof FIX_STATES)[number];
  why?: Redacted;
  /** Stored before the write, so that after a crash we know that there may have been one. */
  writeBeganAt?: number;
  appliedAt?: number;
  receipt?: Receipt;
  /** Set while it can be undone. */
  undoUntil?: number;
  undo?: 'under-way' | 'done';
  /** Something other than its Undo has taken it back. */
  isReverted?: boolean;
  pull?: FollowedPull;
  /** What holds its pull request up. */
  hitch?: Hitch;
}

export function originOf({ incident, episode, request, mode, isInLogOnly }: Fix): Origin {
  return { incident, episode, request, mode, isInLogOnly };
}

export function isUnderWay({ state }: Fix): boolean {
  return state === 'applying' || state === 'verifying';
}

/** It waits for a Git host, a reviewer or a sync. That may take days, so it holds up neither an incident nor a patch. */
export function isInGit({ state }: Fix): boolean {
  return state === 'proposing' || state === 'proposed' || state === 'merged';
}

export function lacksOutcome(fix: Fix): boolean {
  return isUnderWay(fix) || isInGit(fix);
}

/** Nothing more can happen to it. */
export function isFinished(fix: Fix): boolean {
  return !lacksOutcome(fix) && fix.undoUntil === undefined;
}
