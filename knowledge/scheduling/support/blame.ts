import type { Verdict } from '../../../src/diagnosis/finding.ts';
import type { Node } from '../../../src/objects/kinds.ts';
import { count, groupBy, listOf, truncate } from '../../../src/text/words.ts';
import { STAGE } from './fragments.ts';
import { type Candidate, refusalsOf } from './placement.ts';
import type { Refusal } from './refusal.ts';
import { parseSchedulerMessages } from './scheduler-message.ts';
import type { Survey } from './waiting.ts';

/** A mode's share in keeping a pod waiting. */
export interface Blame {
  verdict: Verdict;
  /** The node closest to fitting among those that this mode turns away, and how it does. */
  node: Node;
  refusal: Refusal;
  /** All the nodes that it turns away. */
  refused: Candidate[];
}

export function quoteScheduler(message: string): string {
  return `Scheduler: ${parseSchedulerMessages(message)[0]?.text ?? truncate(message, 300)}`;
}

/** Tainted and cordoned nodes count only when no other is left, and then only the closest. */
export function blameOf(mode: string, { candidates, modes }: Survey, message: string): Blame | undefined {
  const [closest] = candidates;
  if (!closest || !modes.has(mode)) return undefined;
  const isOpen = !closest.barriers.length;
  const judged = candidates.filter(({ barriers }) => !barriers.length === isOpen);
  const refused = judged.filter((candidate) => refusalsOf(candidate).some((refusal) => refusal.mode === mode));
  const [first] = refused;
  const refusal = first && refusalsOf(first).find((own) => own.mode === mode);
  if (!first || !refusal || (!isOpen && first !== closest)) return undefined;
  // A node that passes all our tests was refused for its volumes, or has found room since the scheduler last tried.
  const reasons = parseSchedulerMessages(message).flatMap(({ rejections }) => rejections);
  if (!refusalsOf(closest).length && !reasons.some((reason) => reason.mode === mode)) return undefined;
  const leads = first === closest && !reasons.some(({ stage }) => stage === STAGE.volume);
  const place = refusalsOf(first).indexOf(refusal);
  return {
    node: first.node,
    refusal,
    refused,
    verdict: {
      confidence: leads ? 'certain' : 'likely',
      tier: leads ? 'usual' : 'secondary',
      placeInTier: leads ? place : 0,
      values: { node: first.node.metadata.name },
      evidence: [...describeNodes(judged), ...describeSpare(candidates, isOpen), quoteScheduler(message)],
    },
  };
}

function describeNodes(candidates: Candidate[]): string[] {
  const byRefusals = [...groupBy(candidates, refusalsOf)].filter(([refusals]) => refusals.length);
  const byWords = groupBy(byRefusals, ([refusals]) => listOf(refusals.map(({ words }) => words)));
  return [...byWords].slice(0, 3).map(([words, groups]) => {
    const first = groups[0]?.[1][0];
    const alike = groups.reduce((sum, [, members]) => sum + members.length, 0) - 1;
    return `${first?.node.metadata.name} ${words}${alike ? ` (so too ${count(alike, 'other node')})` : ''}`;
  });
}

/** A node that would take the pod if it were back in service often explains why the rest are full. */
function describeSpare(candidates: Candidate[], isOpen: boolean): string[] {
  const isOutOfService = ({ barriers }: Candidate) =>
    barriers.length && barriers.every(({ mode }) => mode !== 'scheduling.untolerated-taint');
  const spare = isOpen && candidates.find((candidate) => isOutOfService(candidate) && !candidate.misfits.length);
  return spare ? [`${spare.node.metadata.name} would fit, but ${spare.barriers[0]?.words}`] : [];
}
