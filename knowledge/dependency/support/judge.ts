import { CONFIDENCES, type Verdict } from '../../../src/diagnosis/finding.ts';
import type { LiveCase } from '../../../src/diagnosis/mode.ts';
import { isAddress } from '../../../src/network/addresses.ts';
import { mayHideHosts } from '../../../src/network/configured.ts';
import { listOf } from '../../../src/text/words.ts';
import { theContainer } from '../../container/support/stops.ts';
import { type Call, failedCall, silentWait } from './call.ts';
import { judgePod, judgeService } from './connection.ts';
import { judgeResolver } from './look-up.ts';
import { judgeLoopback } from './loopback.ts';
import { judgeName } from './names.ts';
import { judgeBeyond } from './outside.ts';
import { type Judgement, type Scene, sceneOf, type Trace, traceNamed, tracesFromSpec, UNEXPLAINED } from './trace.ts';
import { describeFailure, describeTarget, SOCKET_FILE } from './words.ts';

/** A look-up that hangs may be what such a failure really was. */
const MAY_HIDE_A_LOOK_UP = ['timeout', 'waiting', 'waiting-for-name', 'failed', 'failed-for-name'];

/** Any other loop may be doing its work. */
const ENDLESS = /\b(?:until|while +!|wait-for|dockerize)/;

interface Judged {
  judgement: Judgement;
  trace?: Trace;
}

/** Each mode asks about the same clues, and the call is judged once. */
const verdicts = new WeakMap<object, { id: string; verdict: Verdict } | undefined>();

/** The verdict on the subject's failed call, if it is of this mode. */
export function verdictAs(id: string, liveCase: LiveCase): Verdict | undefined {
  if (!verdicts.has(liveCase.clues)) verdicts.set(liveCase.clues, judgeCall(liveCase));
  const found = verdicts.get(liveCase.clues);
  return found?.id === id ? found.verdict : undefined;
}

function judgeCall(liveCase: LiveCase) {
  const [told, silent] = [failedCall(liveCase), silentWait(liveCase)];
  return (told && judgeOne(liveCase, told)) ?? (silent && judgeOne(liveCase, silent));
}

function judgeOne(liveCase: LiveCase, call: Call) {
  const scene = sceneOf(liveCase, call);
  if (call.failure === 'socket-file') {
    const judgement = { ...UNEXPLAINED, cause: SOCKET_FILE };
    // The server behind a socket is in the same pod, and its own failure says more.
    return { id: judgement.id, verdict: { ...toVerdict(scene, { judgement }), tier: 'incidental' as const } };
  }
  const host = call.failure === 'local-socket' ? 'localhost' : call.host;
  const judged = host ? judgeEach([traceNamed(scene, host)])[0] : judgeUnnamed(scene);
  if (!judged) return undefined;
  if (call.isSilent && !judged.trace) return undefined;
  if (call.failure.endsWith('-for-name') && !isHostIndeed(judged.trace)) return undefined;
  const verdict = toVerdict(scene, judged);
  // Where nothing is wrong with what it waits for, an error in the loop itself says more.
  const isBareWait = call.isSilent && !judged.judgement.isExplained;
  if (isBareWait && !ENDLESS.test(call.said)) return undefined;
  return { id: judged.judgement.id, verdict: isBareWait ? { ...verdict, tier: 'secondary' as const } : verdict };
}

/** A word from a program's own sentence is a host if a Service or a setting has it. A worker waits for things all day. */
function isHostIndeed(trace: Trace | undefined): boolean {
  if (!trace || (trace.call.state === 'ready' && trace.call.failure === 'waiting-for-name')) return false;
  return trace.destination.type === 'service' || !!trace.setting?.variable;
}

function judgeEach(traces: Trace[]): Required<Judged>[] {
  return traces.flatMap((trace) => {
    const judgement = judgeTrace(trace);
    return judgement ? [{ judgement, trace }] : [];
  });
}

function judgeTrace(trace: Trace): Judgement | undefined {
  const { call, destination, host } = trace;
  if (destination.type === 'loopback' && !call.isLookUp) return judgeLoopback(trace);
  const hadToAsk = call.isLookUp || (MAY_HIDE_A_LOOK_UP.includes(call.failure) && !call.address && !isAddress(host));
  const resolver = hadToAsk ? judgeResolver(trace) : undefined;
  if (resolver) return resolver;
  if (call.isLookUp || (destination.type === 'missing' && hadToAsk)) return judgeName(trace);
  if (destination.type === 'service') return judgeService(trace, destination.service, destination.hostname);
  return destination.type === 'pod' ? judgePod(trace, destination.pod) : judgeBeyond(trace);
}

/** The error names no host. One in the spec is blamed only if every other has been seen to be in order. */
function judgeUnnamed(scene: Scene): Judged {
  const { call, view } = scene;
  const traces = tracesFromSpec(scene);
  const all = judgeEach(traces);
  const explained = all.filter(({ judgement }) => judgement.isExplained);
  const [first] = explained.length ? explained : all;
  const isCleared = ({ judgement, trace }: Required<Judged>) =>
    trace.destination.type === 'service' && (call.isLookUp || !judgement.isExplained);
  const isSame = ({ judgement }: Judged) => judgement.cause === first?.judgement.cause;
  const isAlone = explained.length ? all.every((it) => isSame(it) || isCleared(it)) : traces.length === 1;
  const isNamedByCommand = call.failure === 'waiting';
  if (first && isAlone && (isNamedByCommand || !mayHideHosts(call.container, view)))
    return { ...first, judgement: { ...first.judgement, confidence: 'likely' } };

  const resolver = call.isLookUp ? judgeResolver(scene) : undefined;
  if (resolver) return { judgement: resolver };
  const hosts = listOf(traces.map(describeTarget), 4);
  const suspects = explained.map(({ trace, judgement }) => `${trace.host}: ${discreet(scene, judgement).cause}`);
  const lookUpId = call.failure === 'no-answer' ? 'network.dns-down' : 'dependency.name-not-found';
  return {
    judgement: {
      id: call.isLookUp ? lookUpId : 'dependency.unreachable',
      isExplained: false,
      confidence: 'likely',
      cause: `Its log does not say which host, and its spec names ${hosts || 'none that podmedic can read'}.`,
      evidence: suspects.slice(0, 3),
      proposals: [{ kind: 'rollback' }],
    },
  };
}

/** The one place at which what lies in a namespace that the reader may not read is held back. */
function discreet({ mayRead }: Scene, judgement: Judgement): Judgement {
  if (judgement.about === undefined || mayRead(judgement.about)) return judgement;
  const { id, isExplained, confidence, causedBy, atRoot, settle, discreetly = '' } = judgement;
  return { id, isExplained, confidence, causedBy, atRoot, settle, cause: discreetly };
}

function toVerdict(scene: Scene, { judgement, trace }: Judged): Verdict {
  const { call } = scene;
  const { id, isExplained, about, discreetly, ...found } = discreet(scene, judgement);
  const { verdict } = call;
  // What the cluster confirms is sure, however vague the log. A cause that is seen doesn't pass as a slow start does.
  const isConfirmed = isExplained && call.state === 'crashed';
  const stated = [found.confidence, isConfirmed ? 'certain' : verdict.confidence];
  const usualSettle = isExplained && verdict.settle === 'long' ? 'short' : verdict.settle;
  return {
    ...verdict,
    ...found,
    wording: undefined,
    confidence: CONFIDENCES.findLast((each) => stated.includes(each)) ?? 'likely',
    cause:
      `${theContainer(call.container)} ${describeFailure(call, trace ? describeTarget(trace) : verdict.values?.path)} ${found.cause}`.trim(),
    values: { ...verdict.values, host: trace?.host, port: trace?.port?.toString() },
    evidence: [...verdict.evidence.slice(0, 1), ...(found.evidence ?? []), ...verdict.evidence.slice(1)],
    settle: found.settle ?? usualSettle,
  };
}
