import type { Verdict } from '../../../src/diagnosis/finding.ts';
import type { LiveCase } from '../../../src/diagnosis/mode.ts';
import { failedCall } from './call.ts';
import { type Scene, sceneOf, settingProposals, type Trace, traceNamed, tracesFromSpec } from './trace.ts';
import { describeTarget } from './words.ts';

export interface Answered extends Scene {
  trace?: Trace;
  /** The YAML's wording for the sign, with `{target}` as the spec has it. */
  verdict: Verdict;
}

/** A call that reached its server and was turned away, joined to the spec. */
export function answeredCall(liveCase: LiveCase): Answered | undefined {
  const call = failedCall(liveCase);
  if (!call) return undefined;
  const scene = sceneOf(liveCase, call);
  const [trace, ...rivals] = call.host ? [traceNamed(scene, call.host)] : tracesFromSpec(scene);
  const sure = rivals.length ? undefined : trace;
  const { verdict } = call;
  return {
    ...scene,
    trace: sure,
    verdict: {
      ...verdict,
      values: { ...verdict.values, host: sure && describeTarget(sure) },
      proposals: sure ? settingProposals(sure) : [{ kind: 'rollback' }],
      // Being turned away is no part of a slow start.
      settle: verdict.settle === 'long' ? 'short' : verdict.settle,
    },
  };
}
