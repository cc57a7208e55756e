import type { Verdict } from '../../../src/diagnosis/finding.ts';
import type { PasteCase } from '../../../src/diagnosis/mode.ts';
import { verdictFrom } from '../../../src/diagnosis/signs.ts';
import { readAnswer } from './answers.ts';
import { ISTIO_PATH, relayedAnswer } from './relayed.ts';

export function verdictFromPaste({ text, hits }: PasteCase): Verdict | undefined {
  const [hit] = hits;
  if (!hit) return undefined;
  const failure = hits.find(({ sign }) => sign.pattern.includes('errored')) ?? hit;
  const [message = ''] = text.slice(failure.index, failure.index + 500).split(/ (?:Warning|Normal) /);
  const read = readAnswer(message);
  const answer = (text.includes(ISTIO_PATH) && relayedAnswer(message, read)) || read;
  return {
    ...verdictFrom(hit),
    evidence: [failure.excerpt, hit.excerpt],
    values: { ...hit.values, answer: answer?.says },
    detail: answer?.advice ? [answer.advice] : [],
  };
}
