import type { Verdict } from '../../../src/diagnosis/finding.ts';
import type { LiveCase } from '../../../src/diagnosis/mode.ts';
import type { Proposal } from '../../../src/diagnosis/proposal.ts';
import { containersOf } from '../../../src/objects/pods.ts';
import { command } from '../../../src/text/shell.ts';
import { count, oneLine } from '../../../src/text/words.ts';
import { isTelling, tellingLines } from '../../container/support/last-words.ts';
import { type Placed, valuesOf } from '../../container/support/stops.ts';
import { type Answer, readAnswer, unspokenAnswer } from './answers.ts';
import { announcesPort, findPortMistake } from './ports.ts';
import { describeCheck, failuresOf, PROBE_KINDS, type Probe, type ProbeKind, portNumberOf, portOf } from './probes.ts';
import { relayedAnswer, writtenProbe } from './relayed.ts';

/** What is wrong with one probe, whatever comes of its failing. */
interface Examined {
  answer: Answer;
  /** As its author wrote it. */
  probe: Probe;
  /** "its liveness probe (GET /healthz on port 8080)". */
  itsProbe: string;
  /** The probe can never pass as it is written. */
  isMistaken: boolean;
  /** Errors in the container's log. */
  complaints: string[];
  verdict: Verdict & { proposals: Proposal[] };
}

export function examine(
  container: Placed,
  kind: ProbeKind,
  log: string[],
  hasPassed: boolean,
  liveCase: LiveCase,
): Examined {
  const { spec } = container;
  const { view } = liveCase;
  const { probe, isRelayed } = writtenProbe(container, kind, liveCase);
  const failures = failuresOf(container, kind, view);
  // An answer of any kind shows that the port is right, and that the refusals came while the program was starting.
  const answered = failures.filter(({ message }) => (isRelayed ? /statuscode: (?!500)/ : /statuscode/).test(message));
  const failure = answered.find(({ message, count }) => count > 1 || message.includes('statuscode: 4')) ?? failures[0];
  const asWritten = readAnswer(failure?.message ?? '');
  const isListening = answered.length > 0 || announcesPort(spec, probe, log);
  const relayed = isRelayed ? relayedAnswer(failure?.message ?? '', asWritten, isListening) : undefined;
  const read = relayed ?? asWritten;
  const isUnnamed = portOf(probe) !== undefined && portNumberOf(spec, probe) === undefined;
  const suspectsPort =
    isUnnamed || (read?.kind === 'refused' && !hasPassed && !answered.length && !isPortOfNeighbour(container, probe));
  const mistake = suspectsPort ? findPortMistake(spec, probe, log) : undefined;

  let answer: Answer = read ?? unspokenAnswer(probe.exec?.command);
  if (answer.kind === 'timeout') {
    answer = { ...answer, says: `no answer comes within its timeout of ${count(probe.timeoutSeconds ?? 1, 'second')}` };
  }
  if (mistake) {
    const edit = `Point the probe at port ${mistake.meant}, or make the program listen on the one that it checks.`;
    answer = { kind: 'setup', says: mistake.says, advice: mistake.meant ? edit : undefined };
  }
  const complaints = tellingLines(log, 2).filter(isTelling);
  const [from, to] = [portOf(probe), mistake?.meant];
  const doubt = to === undefined ? undefined : whyPortWontDo(container, probe, to, liveCase);
  const repeated = failure && failure.count > 1 ? ` (${failure.count} times)` : '';
  const listSockets = command`kubectl -n ${container.pod.metadata.namespace ?? ''} exec ${container.pod.metadata.name} -c ${spec.name} -- netstat -ltn`;
  const check = mistake || answer.kind === 'refused' ? `See which ports are open with ${listSockets}.` : undefined;
  return {
    answer,
    probe,
    itsProbe: `its ${kind} probe (${describeCheck(probe)})`,
    isMistaken: answer.kind === 'setup' || (answer.kind === 'path' && !hasPassed),
    complaints,
    verdict: {
      confidence: failure && (mistake ? isUnnamed || mistake.line : !relayed) ? 'certain' : 'likely',
      values: valuesOf(container),
      evidence: [failure && `${oneLine(failure.message)}${repeated}`, mistake?.line, ...complaints].filter(
        (line) => line !== undefined,
      ),
      next: [answer.advice, doubt, check].filter((step) => step !== undefined),
      proposals: from && to && !doubt ? [{ kind: 'correct-probe-port', container: spec.name, from, to }] : [],
    },
  };
}

/** The right port is no cure while the path is wrong too, which another probe on that port may show. */
function whyPortWontDo(container: Placed, probe: Probe, port: number, liveCase: LiveCase): string | undefined {
  const path = probe.httpGet?.path;
  const [refusal] = PROBE_KINDS.flatMap((kind) => {
    const other = writtenProbe(container, kind, liveCase).probe;
    const isSameCheck = path && other.httpGet?.path === path && portNumberOf(container.spec, other) === port;
    return isSameCheck ? failuresOf(container, kind, liveCase.view) : [];
  }).flatMap(({ message }) => /statuscode: (4\d\d)/.exec(message)?.[1] ?? []);
  return refusal && `Correct its path too: on port ${port}, ${path} answers ${refusal}.`;
}

/** Containers share the pod's address, so one may be probed through its proxy. */
function isPortOfNeighbour({ pod, spec }: Placed, probe: Probe): boolean {
  const port = portOf(probe);
  return containersOf(pod).some(
    ({ spec: { name, ports } }) => name !== spec.name && ports?.some(({ containerPort }) => containerPort === port),
  );
}

export function readLogStep({ pod, spec }: Placed, run: 'current' | 'previous'): string {
  const logs = command`kubectl -n ${pod.metadata.namespace ?? ''} logs ${pod.metadata.name} -c ${spec.name}`;
  return `See what the program was doing with ${run === 'previous' ? `${logs.slice(0, -1)} --previous\`` : logs}.`;
}
