import { CONFIDENCES, type Confidence, type Verdict } from '../../../src/diagnosis/finding.ts';
import { truncate, unique } from '../../../src/text/words.ts';
import { isControlPlaneTaint, STAGE } from './fragments.ts';
import { parseSchedulerMessages, type Rejection, type SchedulerMessage } from './scheduler-message.ts';

interface Rated {
  rejection: Rejection;
  message: SchedulerMessage;
  confidence: Confidence;
}

interface Ranking {
  /** Confidence, tier and evidence, for the mode to add its values to. */
  verdict: Verdict;
  /** The mode's own reasons. */
  rejections: Rejection[];
}

/**
 * How a mode ranks among the scheduler's reasons in some text, judged by the text alone. The reason of the nodes
 * closest to fitting leads, and the others follow. Undefined when the mode's reason is absent, or is only noise.
 */
export function rankingOf(mode: string, text: string): Ranking | undefined {
  const messages = parseSchedulerMessages(text).filter((message) => !wasOvercome(message, text));
  const latestOfEach = [...new Map(messages.map((message) => [message.text, message])).values()].reverse();
  const rated = latestOfEach.flatMap(rate).sort(byImportance);
  const own = rated.find(({ rejection }) => rejection.mode === mode);
  if (!own) return undefined;
  const place = unique(rated.map(({ rejection }) => rejection.mode)).indexOf(mode);
  // A cluster that is still starting has no nodes, then unready ones, and only then shows the lasting reason.
  const isTransient = place > 0 && own.rejection.stage <= STAGE.condition;
  return {
    verdict: {
      confidence: isTransient ? 'possible' : own.confidence,
      tier: place ? 'secondary' : 'usual',
      placeInTier: Math.max(0, place - 1),
      evidence: [truncate(own.message.text, 600)],
    },
    rejections: rated
      .filter(({ rejection, message }) => message === own.message && rejection.mode === mode)
      .map(({ rejection }) => rejection),
  };
}

/** One pod's events go on to say that it got a node. A table of many pods' events names each as pod/NAME. */
function wasOvercome({ end }: SchedulerMessage, text: string): boolean {
  const after = text.slice(end, end + 2000);
  const assigned = after.indexOf('Successfully assigned');
  if (assigned < 0 || /Name: |Events: /.test(after.slice(0, assigned))) return false;
  const podBefore = (position: number) =>
    text
      .slice(Math.max(0, position - 700), position)
      .match(/ pod\/\S+/g)
      ?.at(-1);
  const isLastWord = !after.includes('FailedScheduling', assigned);
  return isLastWord && / Scheduled /.test(after.slice(0, assigned)) && podBefore(end) === podBefore(end + assigned);
}

function byImportance(a: Rated, b: Rated): number {
  const isDevice = ({ rejection }: Rated) => Number(rejection.mode === 'scheduling.extended-resource');
  return (
    CONFIDENCES.indexOf(a.confidence) - CONFIDENCES.indexOf(b.confidence) ||
    b.rejection.stage - a.rejection.stage ||
    (b.rejection.nodes ?? 0) - (a.rejection.nodes ?? 0) ||
    isDevice(b) - isDevice(a)
  );
}

function rate(message: SchedulerMessage): Rated[] {
  const { rejections } = message;
  const telling = rejections.filter(({ taint }) => !taint || !isControlPlaneTaint(taint.key));
  const considered = telling.length ? telling : rejections;
  const stages = unique(considered.map(({ stage }) => stage)).sort((a, b) => b - a);
  const [furthest = 0, runnerUp] = stages;
  // Up to 1.19 the selector was tested before taints, so a tainted node is one that the pod did ask for.
  const isOldOrder = message.text.includes("didn't match node selector") && runnerUp === STAGE.taint;
  const leading = isOldOrder ? runnerUp : furthest;
  const confidenceIn = ({ stage }: Rejection): Confidence | undefined => {
    if (furthest > STAGE.selector) {
      if (stage > STAGE.selector) return stage === furthest ? 'certain' : 'likely';
      return stage === STAGE.taint || stage === STAGE.selector ? undefined : 'possible';
    }
    if (stages.length === 1) return 'certain';
    return stage === leading ? 'likely' : 'possible';
  };
  return considered.flatMap((rejection) => {
    const confidence = confidenceIn(rejection);
    return confidence ? [{ rejection, message, confidence }] : [];
  });
}
