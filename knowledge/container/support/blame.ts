import { CONFIDENCES, type Verdict } from '../../../src/diagnosis/finding.ts';
import type { Hit, LiveCase } from '../../../src/diagnosis/mode.ts';
import { verdictFrom } from '../../../src/diagnosis/signs.ts';
import { isTrue, timeOf } from '../../../src/objects/kinds.ts';
import { containersOf } from '../../../src/objects/pods.ts';
import { controllerOf } from '../../../src/objects/ref.ts';
import { isMild } from '../../../src/program/levels.ts';
import { MINUTE, SECOND } from '../../../src/text/duration.ts';
import { oneLine } from '../../../src/text/words.ts';
import { examine } from '../../probe/support/examine.ts';
import { probeThatKilled } from '../../probe/support/kills.ts';
import { getsNowhere, jobOf, outlivers } from './job-attempts.ts';
import { lastLog } from './last-words.ts';
import {
  describeStop,
  isBeingRemoved,
  type Placed,
  runningFor,
  type Stop,
  settleFor,
  stopsToReport,
  stopValues,
  troubledContainers,
  valuesOf,
} from './stops.ts';
import { isAbout } from './whose-hit.ts';

/** An error in a container's log, with what came of it. */
export interface Blame {
  hit: Hit;
  container: Placed;
  /**
   * crashed: it ended the program. killed: the program was stuck on it until a probe ended it. unready: the program
   * runs and is not ready. ready: the program keeps meeting it, and is ready all the same.
   */
  state: 'crashed' | 'killed' | 'unready' | 'ready';
  stop?: Stop;
}

const STANDS_FOR = 5 * MINUTE;
/** Until then a program that is not ready is only starting. */
const STARTING = 20 * SECOND;
const LAST_LINES = 30;
const STATES: Blame['state'][] = ['crashed', 'killed', 'unready', 'ready'];

/** The mode's hits that explain something, the gravest first. */
export function blamesOf(liveCase: LiveCase): Blame[] {
  if (!liveCase.hits.length) return [];
  const stops = stopsToReport(liveCase);
  return liveCase.hits
    .flatMap((hit) => atItsEnd(hit, stops, liveCase) ?? whileRunning(hit, liveCase) ?? [])
    .sort((a, b) => STATES.indexOf(a.state) - STATES.indexOf(b.state));
}

function atItsEnd(hit: Hit, stops: Stop[], { view }: LiveCase): Blame | undefined {
  const stop = stops.find((candidate) => isAbout(hit, candidate));
  const { run, source, text } = hit.clue;
  if (!stop || run === 'running' || stop.ending.reason === 'OOMKilled') return undefined;
  // A pattern matches anywhere in a log, where the reader gives only the error that ended it.
  const lastLines = () => lastLog(view, stop.pod, stop.spec.name)?.slice(-LAST_LINES);
  if (source === 'log' && !run && !lastLines()?.some((line) => oneLine(line) === text)) return undefined;
  // What a program said long before its end, and said only once, is not what ended it.
  const silence = (timeOf(stop.ending.finishedAt) ?? 0) - (hit.clue.lastSeen || Number.POSITIVE_INFINITY);
  if (silence > STANDS_FOR) return undefined;
  const level = hit.clue.error?.level;

  if (probeThatKilled(stop, view))
    return isMild(level) && hit.clue.count < 2 ? undefined : { hit, container: stop, state: 'killed', stop };
  // A signal gives no warning, so only an error that itself speaks of the end can be the reason for one.
  if ([137, 139, 143].includes(stop.ending.exitCode) && level !== 'fatal') return undefined;
  return { hit, container: stop, state: 'crashed', stop };
}

function whileRunning(hit: Hit, liveCase: LiveCase): Blame | undefined {
  const { pod, error, count, lastSeen = 0 } = hit.clue;
  const { view, subject } = liveCase;
  if (hit.clue.run === 'ended' || hit.clue.source !== 'log') return undefined;
  const own = pod && containersOf(pod).map((container): Placed => ({ ...container, pod }));
  const container = [...troubledContainers(liveCase), ...(own ?? [])].find((candidate) => isAbout(hit, candidate));
  if (!container || isBeingRemoved(container.pod)) return undefined;
  const repeats = count > 1 && view.now - lastSeen < STANDS_FOR;
  if (container.status?.ready) return subject.asked && repeats ? { hit, container, state: 'ready' } : undefined;
  const ranFor = runningFor(container.status, view.now);
  const isLastWord = !!error && !error.passed && !isMild(error.level);
  return ranFor > STARTING && (repeats || isLastWord) ? { hit, container, state: 'unready' } : undefined;
}

/** A probe that can never pass is the cause, whatever else the program complains of. Any other only reports it. */
export function tierBesideProbe(container: Placed, liveCase: LiveCase): Verdict['tier'] {
  const { pod, spec } = container;
  const log = liveCase.view.log(pod, spec.name, 'current').value?.map(({ text }) => text) ?? [];
  const isMistaken = spec.readinessProbe && examine(container, 'readiness', log, false, liveCase).isMistaken;
  return isMistaken ? 'incidental' : 'specific';
}

/** A Job expects some attempts to fail. */
function mayYetSucceed({ container: { pod } }: Blame, { subject, view }: LiveCase): boolean {
  if (controllerOf(pod)?.kind !== 'Job' || outlivers(pod).length) return false;
  const job = jobOf(pod, subject);
  return !job || !(isTrue(job, 'Failed') || getsNowhere(job, subject.pods, view.now));
}

/** All of a verdict that follows from what came of the error. The mode adds what the spec shows. */
export function verdictOn(blame: Blame, liveCase: LiveCase): Verdict | undefined {
  const { hit, container, state, stop } = blame;
  const isPending = mayYetSucceed(blame, liveCase);
  if (isPending && !liveCase.subject.asked) return undefined;
  const verdict = verdictFrom(hit);
  const least = state === 'crashed' ? 'certain' : 'likely';
  return {
    ...verdict,
    confidence: CONFIDENCES.findLast((each) => each === least || each === verdict.confidence) ?? least,
    values: { ...hit.values, ...(stop ? stopValues(stop) : valuesOf(container)) },
    evidence: stop ? [hit.excerpt, describeStop(stop)] : [hit.excerpt],
    // A probe's mode is no symptom, so it would otherwise lead.
    tier: state === 'killed' ? 'specific' : 'usual',
    explains: state === 'crashed' ? 'container.crash-loop' : undefined,
    settle: stop ? settleFor(stop) : 'long',
    aside: isPending || state === 'ready',
  };
}
