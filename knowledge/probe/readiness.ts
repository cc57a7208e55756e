import type { ClusterView } from '../../src/diagnosis/cluster-view.ts';
import type { Verdict } from '../../src/diagnosis/finding.ts';
import type { LiveCase, ModeLogic } from '../../src/diagnosis/mode.ts';
import type { Proposal } from '../../src/diagnosis/proposal.ts';
import type { Subject } from '../../src/diagnosis/subject.ts';
import { conditionOf, timeOf } from '../../src/objects/kinds.ts';
import { controllerOf } from '../../src/objects/ref.ts';
import { describeDuration, MINUTE, SECOND } from '../../src/text/duration.ts';
import { tellingLines } from '../container/support/last-words.ts';
import { isBeingRemoved, type Placed, stopsOf, theContainer, troubledContainers } from '../container/support/stops.ts';
import type { Answer } from './support/answers.ts';
import { examine, readLogStep } from './support/examine.ts';
import { verdictFromPaste } from './support/pasted.ts';
import { failuresOf, isOnDeclaredPort } from './support/probes.ts';

/** A probe that has failed for less than this is a program warming up. */
const BRIEFLY = 20 * SECOND;

interface Unready extends Placed {
  failingFor: number;
  wasReady: boolean;
}

export const logic: ModeLogic = {
  live(liveCase) {
    const crashing = stopsOf(liveCase).filter(({ repeats }) => repeats);
    const [longest] = troubledContainers(liveCase)
      .filter(({ pod, spec }) => !crashing.some((stop) => stop.pod === pod && stop.spec === spec))
      .flatMap((container) => unreadiness(container, liveCase) ?? [])
      .sort((a, b) => b.failingFor - a.failingFor);
    if (!longest || longest.failingFor < BRIEFLY) return undefined;
    // A container is often unready only because its neighbour is down.
    return { ...explain(longest, liveCase), tier: crashing.length ? 'secondary' : 'usual' };
  },

  paste(pasteCase) {
    const verdict = verdictFromPaste(pasteCase);
    // Nearly every other failure makes a readiness probe fail too.
    return verdict && { ...verdict, tier: 'secondary' };
  },
};

function unreadiness(container: Placed, { view }: LiveCase): Unready | undefined {
  const { pod, spec, status } = container;
  const started = timeOf(status?.state?.running?.startedAt);
  if (!spec.readinessProbe || !started || status?.ready || status?.started === false || isBeingRemoved(pod))
    return undefined;
  const turned = timeOf(conditionOf(pod, 'ContainersReady')?.lastTransitionTime) ?? 0;
  // The condition turns after the start only if it had been true. The margin is for the status of a quick restart.
  const wasReady = turned > started + 2 * SECOND;
  if (wasReady) return { ...container, wasReady, failingFor: view.now - turned };
  const { initialDelaySeconds = 0, periodSeconds = 10 } = spec.readinessProbe;
  const startup = spec.startupProbe ? startupEnd(container, started, view) : started;
  const firstCheck = Math.max(startup, started + initialDelaySeconds * SECOND);
  // Until a second check is due, it may just not have been asked yet.
  const failingFor = view.now - firstCheck;
  return failingFor > periodSeconds * SECOND ? { ...container, wasReady, failingFor } : undefined;
}

/** The status doesn't say when the startup probe passed, so its last failure stands in. */
function startupEnd(container: Placed, started: number, view: ClusterView): number {
  const failed = failuresOf(container, 'startup', view).map(({ lastSeen }) => lastSeen);
  const { initialDelaySeconds = 0, periodSeconds = 10 } = container.spec.startupProbe ?? {};
  return Math.max(started + initialDelaySeconds * SECOND, ...failed) + periodSeconds * SECOND;
}

function explain(unready: Unready, liveCase: LiveCase): Verdict {
  const { pod, spec, status, wasReady, failingFor } = unready;
  const log = liveCase.view.log(pod, spec.name, 'current').value?.map(({ text }) => text) ?? [];
  const { answer, probe, itsProbe, isMistaken, verdict } = examine(unready, 'readiness', log, wasReady, liveCase);
  const isNew = !wasReady && !status?.restartCount;
  const mayBeStarting = isNew && answer.kind === 'refused';
  const state = wasReady ? 'was ready and no longer is' : 'is running but has never been ready';
  return {
    ...verdict,
    confidence: mayBeStarting ? 'likely' : verdict.confidence,
    cause: `${theContainer(unready)} ${state}, so it gets no traffic. It fails ${itsProbe}: ${answer.says}.`,
    evidence: [
      ...verdict.evidence,
      ...(wasReady ? saidSince(unready, liveCase) : []),
      `${spec.name} in ${pod.metadata.name}: not ready for ${describeDuration(failingFor)}`,
    ],
    next: [...(verdict.next ?? []), readLogStep(unready, 'current')],
    proposals: wasReady && !isMistaken ? freshStart(unready, answer, liveCase.subject) : verdict.proposals,
    settle: mayBeStarting && isOnDeclaredPort(spec, probe) ? 'long' : 'short',
  };
}

/** What it wrote as it stopped being ready, even if that doesn't read like an error. */
function saidSince({ pod, spec, failingFor }: Unready, { view }: LiveCase): string[] {
  const since = view.now - failingFor - MINUTE;
  const lines = view.log(pod, spec.name, 'current').value?.filter(({ at }) => at >= since) ?? [];
  return tellingLines(
    lines.map(({ text }) => text),
    2,
  );
}

/** A new pod helps one that is stuck. It doesn't help when all of them report a failure, such as a database being down. */
function freshStart({ pod }: Placed, answer: Answer, { impact }: Subject): Proposal[] {
  if (!controllerOf(pod)) return [];
  if (impact.failing === 1 && impact.available > 0) return [{ kind: 'evict', pod: pod.metadata.name }];
  const hangs = answer.kind === 'timeout' || answer.kind === 'refused';
  return hangs || (impact.total === 1 && answer.kind !== 'status') ? [{ kind: 'restart' }] : [];
}
