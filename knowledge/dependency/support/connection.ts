import { errorsInLog } from '../../../src/diagnosis/error-clues.ts';
import type { Service } from '../../../src/network/addresses.ts';
import {
  hasSelector,
  isServing,
  listedEndpoints,
  ownerOf,
  podsBehind,
  targetPortOf,
} from '../../../src/network/backends.ts';
import { judgeConnection, type Passage } from '../../../src/network/policies.ts';
import { isHeadless } from '../../../src/network/resolve.ts';
import type { Pod } from '../../../src/objects/kinds.ts';
import { containersOf } from '../../../src/objects/pods.ts';
import { refOf, shortName } from '../../../src/objects/ref.ts';
import { MINUTE } from '../../../src/text/duration.ts';
import { count } from '../../../src/text/words.ts';
import { hedged, judgeBlock, WAS_ANSWERED } from './blocked.ts';
import { judgeOutside } from './outside.ts';
import { judgeDialledPort, judgePodPort, judgeTargetPort, loopbackLine, servicePortOf } from './ports.ts';
import { type Judgement, serviceName, settingProposals, type Trace, UNEXPLAINED } from './trace.ts';
import { judgeRecovered, judgeUnavailable, noneReady } from './unavailable.ts';

const MAY_NOT_SAY = 'It leads to a namespace that may not be read here.';
const SAMPLE = 5;

export function judgeService(trace: Trace, service: Service, hostname?: string): Judgement {
  const { view } = trace;
  const isDirect = isHeadless(service);
  const wrongPort = isDirect ? undefined : judgeDialledPort(trace, service);
  if (wrongPort) return wrongPort;
  const name = serviceName(trace, service);
  const base = { ...UNEXPLAINED, about: service.metadata.namespace, discreetly: MAY_NOT_SAY };
  const servicePort = servicePortOf(trace, service);
  if (!hasSelector(service)) {
    const listed = listedEndpoints(view, service);
    if (!listed) return { ...base, cause: `The endpoints of the ${name} could not be read.` };
    const [address] = listed;
    const port = typeof servicePort?.targetPort === 'number' ? servicePort.targetPort : undefined;
    if (address)
      return (
        judgeOutside(trace, { address }, port) ?? {
          ...base,
          cause: `The ${name} leads to ${address}, which is no pod.`,
        }
      );
    const cause = `The ${name} has no selector, and nobody has given it a ready endpoint.`;
    return { ...base, id: 'dependency.unavailable', isExplained: true, cause };
  }
  const all = podsBehind(view, service);
  if (!all) return { ...base, cause: `The pods behind the ${name} could not be read.` };
  const named = all.filter(({ spec }) => spec?.hostname === hostname);
  const pods = hostname && named.length ? named : all;
  const serving = pods.filter((pod) => isServing(pod, view.now));
  const [first] = serving;
  if (!first) return judgeUnavailable(trace, service, pods);

  const portAt = (pod: Pod) => (isDirect ? trace.port : servicePort && targetPortOf(servicePort, pod));
  const judgePorts = () =>
    isDirect
      ? judgePodPort(trace, first, service)
      : servicePort && judgeTargetPort(trace, service, servicePort, serving);
  return { ...base, ...judgeServing(trace, `the ${name}`, serving, portAt, judgePorts) };
}

export function judgePod(trace: Trace, pod: Pod): Judgement {
  const { view, port } = trace;
  const base = { ...UNEXPLAINED, about: pod.metadata.namespace, discreetly: MAY_NOT_SAY };
  if (isServing(pod, view.now))
    return {
      ...base,
      ...judgeServing(
        trace,
        `the pod ${pod.metadata.name}`,
        [pod],
        () => port,
        () => judgePodPort(trace, pod),
      ),
    };
  const cause = `That is the pod ${pod.metadata.name}, which is not ready.`;
  return { ...base, ...noneReady(view, '', [pod]), id: 'dependency.unavailable', isExplained: true, cause };
}

function judgeServing(
  trace: Trace,
  name: string,
  pods: Pod[],
  portAt: (pod: Pod) => number | undefined,
  judgePorts: () => Judgement | undefined,
): Judgement {
  const { view, call } = trace;
  const passages = pods
    .slice(0, SAMPLE)
    .map((to) => judgeConnection(view, { from: call.container.pod, to, port: portAt(to), protocol: 'TCP' }));
  const block = passages.every((it) => it.block) ? passages[0]?.block : undefined;
  const wasAnswered = WAS_ANSWERED.includes(call.failure);
  const blocked = block && !wasAnswered ? hedged(trace, judgeBlock(trace, block, name)) : undefined;
  // A closed port refuses at once, and most network plugins drop what a policy forbids.
  const ports = wasAnswered || call.failure === 'timeout' ? undefined : judgePorts();
  const recovered = judgeRecovered(trace, name.replace(/^t/, 'T'), pods);
  return (
    ports ?? blocked ?? recovered ?? judgeBehind(trace, name, pods, portAt) ?? checked(trace, name, pods, passages)
  );
}

/** What a ready pod's own log shows: that it listens on loopback, or that it fails to call something in turn. */
function judgeBehind(trace: Trace, name: string, [pod]: Pod[], portAt: (pod: Pod) => number | undefined) {
  const { view, call } = trace;
  if (!pod) return undefined;
  const causedBy = refOf(ownerOf(view, pod));
  const base = { ...UNEXPLAINED, isExplained: true, confidence: 'likely', causedBy } as const;
  if (call.failure !== 'gateway') {
    const line = call.failure === 'timeout' ? undefined : loopbackLine(trace, pod, portAt(pod));
    if (!line) return undefined;
    const says = `listens on 127.0.0.1 only, where no other pod reaches it. It must listen on 0.0.0.0.`;
    const next = [`Make ${shortName(causedBy)} listen on 0.0.0.0.`];
    const atRoot = {
      wording: { title: 'It listens on loopback only' },
      cause: `Calls to ${shortName(causedBy)} fail, as it ${says}`,
      evidence: [],
      next,
    };
    return { ...base, cause: `Behind ${name}, ${shortName(causedBy)} ${says}`, evidence: [line], next, atRoot };
  }
  const failsInTurn = containersOf(pod).some(({ spec, status }) => {
    const lines = (status?.state?.running && view.log(pod, spec.name, 'current').value) || [];
    return errorsInLog(lines).some(
      ({ harmless, count, line }) => !harmless && count > 1 && Math.abs(call.at - (lines[line]?.at ?? 0)) < MINUTE,
    );
  });
  return failsInTurn
    ? {
        ...base,
        cause: `Behind ${name}, ${shortName(causedBy)} is ready, and logs an error of its own at the same moments.`,
      }
    : undefined;
}

function checked(trace: Trace, name: string, pods: Pod[], passages: Passage[]): Judgement {
  const policies = passages.every(({ state }) => state === 'open')
    ? 'no NetworkPolicy forbids the call'
    : 'podmedic cannot tell whether the NetworkPolicies admit the call';
  return {
    ...UNEXPLAINED,
    cause: `The cluster does not show why: ${name} leads to ${count(pods.length, 'ready pod')}, nothing contradicts the port, and ${policies}.`,
    proposals: settingProposals(trace),
  };
}
