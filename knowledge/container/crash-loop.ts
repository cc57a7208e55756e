import type { Verdict } from '../../src/diagnosis/finding.ts';
import type { LiveCase, ModeLogic } from '../../src/diagnosis/mode.ts';
import { verdictFrom } from '../../src/diagnosis/signs.ts';
import { isTrue } from '../../src/objects/kinds.ts';
import { controllerOf } from '../../src/objects/ref.ts';
import { listOf } from '../../src/text/words.ts';
import { probeThatKilled } from '../probe/support/kills.ts';
import { describeExit } from './support/exit-codes.ts';
import { getsNowhere, jobOf, outlivers } from './support/job-attempts.ts';
import { gaveAnotherReason, isTelling, itsWords, lastLog, tellingLines } from './support/last-words.ts';
import { describeStop, type Stop, settleFor, stopsToReport, stopValues, theContainer } from './support/stops.ts';
import { isAbout } from './support/whose-hit.ts';

const FINISHES =
  'finishes with exit code 0, and is started again because it is meant to keep running. Run its program in the ' +
  'foreground, or use a Job for work that ends.';

const DESCRIBE = 'See its command, settings and exit code with `kubectl[[ -n {namespace}]] describe pod {pod}`.';
const WITH_ITS_LOG = {
  cause: 'The container[[ {container}]] keeps stopping[[ with exit {exit}]].',
  next: ['If that error came with a new image or setting, go back to the one before.'],
};
const WITHOUT_A_LOG = {
  next: [DESCRIBE, 'If the program logs to a file, have it write to its standard output instead.'],
};

export const logic: ModeLogic = {
  live(liveCase) {
    const stop = stopsToReport(liveCase).find((candidate) => !probeThatKilled(candidate, liveCase.view));
    if (!stop) return undefined;
    if (controllerOf(stop.pod)?.kind !== 'Job') return explain(stop, liveCase);
    // A Job expects some attempts to fail, and has a mode of its own for when it gives up.
    const { subject, view } = liveCase;
    const job = jobOf(stop.pod, subject);
    if (stop.ending.reason !== 'Error' || (job && isTrue(job, 'Failed'))) return undefined;
    if (outlivers(stop.pod).length) return heldOpen(stop, explain(stop, liveCase));
    if (job && getsNowhere(job, subject.pods, view.now)) return { ...explain(stop, liveCase), settle: 'short' };
    return subject.asked ? { ...explain(stop, liveCase), aside: true } : undefined;
  },

  paste({ text, hits: [hit], complaints }) {
    if (!hit) return undefined;
    const code = /(?:Exit Code|exitCode)"?: ?([1-9]\d{0,2})\b/.exec(text)?.[1];
    const values = { ...hit.values, exit: code && describeExit(Number(code)) };
    const verdict = { ...verdictFrom(hit), values };
    const [said] = tellingLines(complaints?.() ?? [], 1);
    const tier = verdict.confidence === 'possible' ? 'incidental' : 'usual';
    if (hit.sign.cause)
      return {
        ...verdict,
        tier,
        addenda: [itsWords(hit.sign.confidence === 'possible' ? (said ?? hit.excerpt) : hit.excerpt)],
      };
    if (said) return { ...verdict, wording: WITH_ITS_LOG, addenda: [itsWords(said)] };
    const finishes = !code && /CrashLoopBackOff Last State: Terminated Reason: Completed/.test(text);
    return { ...verdict, cause: finishes ? `The container ${FINISHES}` : undefined };
  },
};

function heldOpen(stop: Stop, verdict: Verdict): Verdict {
  const others = listOf(outlivers(stop.pod));
  return {
    ...verdict,
    cause: `The Job neither fails nor tries again while ${others} runs on. ${verdict.cause}`,
    detail: [
      `If ${others} is a sidecar, move it to initContainers with restartPolicy: Always, so that it ends with the work.`,
    ],
    settle: 'short',
  };
}

function explain(stop: Stop, { view, clues }: LiveCase): Verdict {
  const log = lastLog(view, stop.pod, stop.spec.name);
  const lines = tellingLines(log ?? []);
  const blamed = clues.find((clue) => clue.run === 'ended' && isAbout({ clue }, stop));
  // A script can report an error and still exit with 0.
  const hasFailed = stop.ending.exitCode !== 0 || !!blamed || gaveAnotherReason(log ?? []);
  const reason = hasFailed && lines[0] && (blamed || isTelling(lines[0])) ? lines[0] : undefined;
  const isSilent = log?.length === 0;
  const silence = stop.repeats && isSilent && hasFailed ? ' It wrote nothing to its log.' : '';
  return {
    confidence: 'certain',
    cause: `${theContainer(stop)} ${hasFailed ? howItStops(stop) : FINISHES}${reason ? ` ${itsWords(reason)}` : silence}`,
    values: stopValues(stop),
    wording: isSilent ? WITHOUT_A_LOG : undefined,
    evidence: [...lines.filter((line) => line !== reason), describeStop(stop)],
    settle: settleFor(stop),
  };
}

function howItStops({ ending, repeats, recovering, role }: Stop): string {
  if (ending.reason === 'StartError' || ending.reason === 'ContainerCannotRun') return 'cannot be started.';
  if (ending.exitCode === 0) return 'stops after an error, though with exit code 0.';
  if (recovering) return `exited once with ${describeExit(ending.exitCode)}, and is starting again.`;
  const blocks = role === 'init container' ? ', so the pod cannot start' : '';
  return `${repeats ? 'keeps exiting' : 'exited'} with ${describeExit(ending.exitCode)}${blocks}.`;
}
