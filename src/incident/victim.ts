import type { Subject } from '../diagnosis/subject.ts';
import { timeOf } from '../objects/kinds.ts';
import { containersOf, lastEnding } from '../objects/pods.ts';
import { keyOf, type ObjectRef } from '../objects/ref.ts';
import type { Waits } from '../policy/config.ts';
import { MINUTE } from '../text/duration.ts';
import { isAlertLed } from './alerts.ts';
import { type Incident, isActive, isFixing, isLive, muteOf, showsFailure } from './incident.ts';

/** What an incident fails through. */
export interface Blamed {
  root: ObjectRef;
  /** From what it depends on to the root. */
  links: ObjectRef[];
  /** As far along them as its own readers may be told. */
  waitsFor: ObjectRef;
  /** The root fails only in being needed, and has no finding but the one that this victim gives it. */
  isBorrowed: boolean;
  /** When it was last seen to wait for another victim of the root, which may recover long after the root has. */
  behindVictimAt?: number;
}

export interface Dependence extends Blamed {
  since: number;
  /** Why it gets no card of its own: the root has one, in this channel or another, or may be about to. */
  hold?: { by: 'card'; post: string; isHere: boolean } | { by: 'wait'; until: number };
}

/** What one reconcile of a victim has learnt. */
export interface VictimFacts {
  at: number;
  subject: Subject;
  previous?: Incident;
  mode?: string;
  /** What its diagnosis blames now. */
  found?: Blamed;
  /** The incident of that root, or else of the one that it blamed before. */
  rootIncident?: Incident;
  isRootWatched: boolean;
  isCardHere: boolean;
}

/** Findings that a victim may show in place of its root: while its log is gone, or while it has yet to try again. */
const SAYS_NO_MORE =
  /^(container\.crash-loop|probe\.\w+|workload\.[\w-]+|dependency\.un\w+|network\.dns-down|unknown\.warning)$/;
/** The kubelet's longest back-off, and time to start. */
const NEXT_TRY_WITHIN = 6 * MINUTE;

export const rootKey = (root: ObjectRef) => `root/${keyOf(root)}`;

/** A root that is muted, or has no card, holds nobody back. */
function carriesVictims(root: Incident): boolean {
  return root.post?.kind === 'card' && !isSilenced(root);
}

function isSilenced(incident: Incident): boolean {
  return !!muteOf(incident) || !!incident.route.optedOut;
}

export function earlierDependence(previous: Incident | undefined): Dependence | undefined {
  return previous?.phase.name === 'resolved' ? undefined : previous?.dependence;
}

/** Once a root is cured, the victim next to it may wait minutes for its next try. Those behind it wait on the same card. */
export function beyondHeld(blamed: Blamed, itsIncident: Incident | undefined, victim: ObjectRef, at: number): Blamed {
  const further = earlierDependence(itsIncident);
  if (further?.hold?.by !== 'card' || further.links.some((link) => keyOf(link) === keyOf(victim))) return blamed;
  const links = [...blamed.links, ...further.links];
  return { ...blamed, root: further.root, links, isBorrowed: false, behindVictimAt: at };
}

export function dependenceOf(facts: VictimFacts, waits: Waits): Dependence | undefined {
  const { at, previous, found, rootIncident: root, isRootWatched, isCardHere } = facts;
  const earlier = earlierDependence(previous);
  const blamed = found ?? (earlier && stillWaits(earlier, facts, waits) ? earlier : undefined);
  if (!blamed) return undefined;
  const isSameRoot = earlier && keyOf(earlier.root) === keyOf(blamed.root);
  const since = isSameRoot && previous && isActive(previous) ? earlier.since : at;
  const unheld = { ...blamed, since, hold: undefined };
  if (root?.post && carriesVictims(root) && (isActive(root) || !found || found.behindVictimAt))
    return { ...unheld, hold: { by: 'card', post: root.post.id, isHere: isCardHere } };
  if (root && leadsCycleWith(root, facts.subject.ref)) return undefined;
  const isWithoutCardForGood = !isRootWatched || (root && isActive(root) && (isSilenced(root) || !!root.post));
  // A root that has crashed once is no failure yet, and will be one by then if it goes on.
  const patience = 2 * waits.short;
  // A root that is a victim in turn has a wait of its own to see out, and takes the card after it.
  const until = since + (earlierDependence(root) ? 2 * patience : patience);
  return isWithoutCardForGood || at >= until ? unheld : { ...unheld, hold: { by: 'wait', until } };
}

/** Two that blame each other would wait until both give up at once, so the first by name goes ahead. */
function leadsCycleWith(other: Incident, ref: ObjectRef): boolean {
  const blamed = earlierDependence(other)?.root;
  return !!blamed && keyOf(blamed) === keyOf(ref) && keyOf(ref) < keyOf(other.ref);
}

/** A victim is on its own once it has another cause, or has failed again since its root was cured. */
function stillWaits({ hold, behindVictimAt = 0 }: Dependence, facts: VictimFacts, waits: Waits): boolean {
  const { at, mode, rootIncident: root, subject } = facts;
  if (mode && !SAYS_NO_MORE.test(mode)) return false;
  if (hold?.by === 'wait') return at < hold.until;
  if (!root) return false;
  // The root's fix is verified on its victims, and says so itself if they go on failing.
  if (isFixing(root)) return true;
  const { phase } = root;
  const curedAt = phase.name === 'resolved' ? phase.at : phase.name === 'recovering' ? phase.healthySince : undefined;
  if (curedAt === undefined) return isLive(root) && !isAlertLed(root);
  const clearAt = Math.max(curedAt, behindVictimAt);
  return at - clearAt < NEXT_TRY_WITHIN && !hasFailedSince(subject, clearAt, at, waits);
}

function hasFailedSince({ troubled }: Subject, curedAt: number, now: number, waits: Waits): boolean {
  return troubled
    .flatMap((pod) => containersOf(pod))
    .some(({ status }) => {
      const runningSince = timeOf(status?.state?.running?.startedAt);
      const staysUnready = runningSince && !status?.ready && now - Math.max(runningSince, curedAt) > waits.short;
      const ending = lastEnding(status);
      return staysUnready || (ending?.exitCode !== 0 && (timeOf(ending?.startedAt) ?? 0) > curedAt);
    });
}

/** Those that are still settling count, so that the root's card names them from the start. */
export function isVictimOf(root: ObjectRef, incident: Incident): boolean {
  const blames = !!incident.dependence && keyOf(incident.dependence.root) === keyOf(root);
  return blames && (isActive(incident) || showsFailure(incident)) && !isSilenced(incident);
}

/** All that a root's incident takes from a victim's. When it changes, the root is reconciled. */
export function gistAsVictim(incident: Incident | undefined): string | undefined {
  const { dependence } = incident ?? {};
  if (!incident || !dependence || !isVictimOf(dependence.root, incident)) return undefined;
  const { phase, severity, route, findings } = incident;
  const alerts = incident.alerts?.map(({ id, ended }) => [id, ended?.how]);
  return JSON.stringify([dependence.links, phase.name, severity, route, findings[0]?.causedBy, alerts]);
}

/** The root has been posted, muted or cured since the victim last looked. */
export function isBehind({ dependence }: Incident, root: Incident): boolean {
  const isCarried = dependence?.hold?.by === 'card';
  if (isActive(root) && carriesVictims(root)) return !isCarried;
  return isCarried || (!!dependence?.hold && (isSilenced(root) || !!root.post));
}
