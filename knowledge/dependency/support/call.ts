import type { Verdict } from '../../../src/diagnosis/finding.ts';
import type { LiveCase } from '../../../src/diagnosis/mode.ts';
import { protocolIn } from '../../../src/program/wordings/calls/protocols.ts';
import { describeDuration, SECOND } from '../../../src/text/duration.ts';
import { type Blame, blamesOf, tierBesideProbe, verdictOn } from '../../container/support/blame.ts';
import {
  isBeingRemoved,
  type Placed,
  runningFor,
  troubledContainers,
  valuesOf,
} from '../../container/support/stops.ts';

/** A call that a container made in vain. */
export interface Call {
  container: Placed;
  /** The wording's reason, such as "refused" or "no-such-name". */
  failure: string;
  isLookUp: boolean;
  /** Its log says nothing, and `said` is its command. */
  isSilent?: boolean;
  host?: string;
  address?: string;
  port?: number;
  protocol?: string;
  /** What the program said, and when it last did. */
  said: string;
  at: number;
  state: Blame['state'];
  /** All that follows from what came of the failure, whatever its cause. */
  verdict: Verdict;
}

const WAITS_IN_A_LOOP = /\b(?:until|while|for)\b.{0,300}?\bsleep\b|wait-for|dockerize .{0,200}?-wait/s;
const STARTING = 20 * SECOND;

/** The gravest of the mode's hits. */
export function failedCall(liveCase: LiveCase): Call | undefined {
  const [blame] = blamesOf(liveCase);
  const verdict = blame && verdictOn(blame, liveCase);
  if (!blame || !verdict) return undefined;
  const { container, state, hit } = blame;
  const { host, address, port, protocol } = hit.values;
  return {
    container,
    failure: hit.clue.reason ?? 'failed',
    isLookUp: hit.clue.error?.kind === 'name-not-found',
    host,
    address,
    port: Number(port) || undefined,
    protocol,
    said: hit.clue.text,
    at: hit.clue.lastSeen || liveCase.view.now,
    state,
    verdict: state === 'unready' ? { ...verdict, tier: tierBesideProbe(container, liveCase) } : verdict,
  };
}

/** An init container whose command waits for something in a loop, and need not say a word about it. */
export function silentWait(liveCase: LiveCase): Call | undefined {
  const { now } = liveCase.view;
  const waitedFor = ({ status }: Placed) => runningFor(status, now);
  const lineOf = ({ spec }: Placed) => [...(spec.command ?? []), ...(spec.args ?? [])].join(' ');
  const container = troubledContainers(liveCase)
    .filter((it) => it.role === 'init container' && !isBeingRemoved(it.pod))
    .find((it) => waitedFor(it) > STARTING && WAITS_IN_A_LOOP.test(lineOf(it)));
  if (!container) return undefined;
  const { spec, pod } = container;
  const evidence = [`${spec.name} in ${pod.metadata.name} has waited for ${describeDuration(waitedFor(container))}`];
  return {
    container,
    failure: 'waiting',
    isLookUp: false,
    isSilent: true,
    protocol: protocolIn(lineOf(container))?.name,
    said: lineOf(container),
    at: now,
    state: 'unready',
    verdict: { confidence: 'likely', values: valuesOf(container), evidence, tier: 'specific', settle: 'long' },
  };
}
