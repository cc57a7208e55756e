import type { Verdict } from '../../src/diagnosis/finding.ts';
import type { LiveCase, ModeLogic } from '../../src/diagnosis/mode.ts';
import { verdictFrom } from '../../src/diagnosis/signs.ts';
import { hasSelector } from '../../src/network/backends.ts';
import { timeOf } from '../../src/objects/kinds.ts';
import { containersOf } from '../../src/objects/pods.ts';
import { matchesSelector } from '../../src/objects/selectors.ts';
import { listenersIn, loopbackOnly } from '../../src/program/listening.ts';
import { SECOND } from '../../src/text/duration.ts';
import { oneLine } from '../../src/text/words.ts';
import {
  isBeingRemoved,
  type Placed,
  settleFor,
  stopsOf,
  troubledContainers,
  valuesOf,
} from '../container/support/stops.ts';
import { probeThatKilled } from '../probe/support/kills.ts';
import { failuresOf, type ProbeKind, portNumberOf, probeOf } from '../probe/support/probes.ts';
import { type Binding, loopbackBinding } from './support/binding.ts';

/** The time for a probe to notice a server that has just come up, and for a refusal to mean something. */
const PROBED_WITHIN = 20 * SECOND;
/** Some images run a private server while they set up. One that has listened there this long needs no further wait. */
const SET_UP_WITHIN = 45 * SECOND;
const REFUSED_FROM_OUTSIDE =
  /(?:dial tcp |ECONNREFUSED |upstream: "\w{2,5}:\/\/|[Ff]ailed to connect to |connect to )(?!127\.|localhost|\[::1)[\w.-]{1,253}(?::| port )(\d{2,5})\b/g;

export const logic: ModeLogic = {
  live: (liveCase) =>
    troubledContainers(liveCase).flatMap((container) => refusesProbe(container, liveCase) ?? [])[0] ??
    refusesService(liveCase),

  paste({ text, hits: [hit] }) {
    if (!hit) return undefined;
    const refused = new Set(Array.from(text.matchAll(REFUSED_FROM_OUTSIDE), ([, port]) => Number(port)));
    const listeners = loopbackOnly(listenersIn(text));
    const proven = listeners.find(({ port }) => refused.has(port));
    // Many programs print "localhost" whatever they listen on, and a Service's port need not be the pod's.
    const isProbed = /[Pp]robe failed/.test(text);
    const listener = proven ?? listeners.find(({ host }) => host !== 'localhost' && !isProbed);
    if (!listener) return hit.values.port ? verdictFrom(hit) : undefined;
    const values = { ...hit.values, host: listener.host, port: String(listener.port) };
    return { ...verdictFrom(hit), values, confidence: proven ? 'likely' : 'possible', tier: 'specific' };
  },
};

function verdictOn(container: Placed, { host, port, line, setting }: Binding): Verdict {
  return {
    confidence: line && host !== 'localhost' ? 'certain' : 'likely',
    values: { ...valuesOf(container), host, port: String(port) },
    addenda: setting ? [`It gets that address from ${setting}.`] : [],
    evidence: line ? [oneLine(line.text)] : [],
    tier: 'specific',
  };
}

function refusesProbe(container: Placed, liveCase: LiveCase): Verdict | undefined {
  const { view } = liveCase;
  const { pod, spec, status } = container;
  if (isBeingRemoved(pod)) return undefined;
  const stop = stopsOf(liveCase).find((each) => each.pod === pod && each.spec === spec);
  const killer = stop && probeThatKilled(stop, view);
  const started = timeOf(status?.state?.running?.startedAt);
  if (stop ? !killer : !started || status?.ready) return undefined;

  const kind: ProbeKind = killer ?? (status?.started === false ? 'startup' : 'readiness');
  const probe = probeOf(spec, kind);
  const port = portNumberOf(spec, probe);
  const [latest] = failuresOf(container, kind, view).sort((a, b) => b.lastSeen - a.lastSeen);
  if (
    !port ||
    probe?.httpGet?.host ||
    probe?.tcpSocket?.host ||
    !/refused|failed to connect/.test(latest?.message ?? '')
  )
    return undefined;
  const log = view.log(pod, spec.name, stop && !status?.state?.terminated ? 'previous' : 'current').value ?? [];
  const binding = loopbackBinding(container, port, log, view);
  if (!binding) return undefined;
  const since = Math.max(binding.line?.at ?? 0, started ?? 0);
  if (!stop && view.now - since < Math.max(PROBED_WITHIN, 2 * (probe?.periodSeconds ?? 10) * SECOND)) return undefined;
  const verdict = verdictOn(container, binding);
  const evidence = [...verdict.evidence, oneLine(latest?.message ?? '')];
  const whileRunning = view.now - since >= SET_UP_WITHIN ? 'none' : 'short';
  return { ...verdict, evidence, settle: stop ? settleFor(stop) : whileRunning };
}

/** With no probe on that port the pod is ready, and only its callers find out. */
function refusesService({ subject, view }: LiveCase): Verdict | undefined {
  const pod = subject.asked ? subject.pods.find((each) => !subject.troubled.includes(each)) : undefined;
  const running = pod ? containersOf(pod).filter(({ status }) => status?.state?.running) : [];
  // A proxy beside it may well be the one that callers reach.
  const [only, proxy] = running;
  if (!pod || !only || proxy) return undefined;
  const log = view.log(pod, only.spec.name, 'current').value ?? [];
  const ports = loopbackOnly(log.flatMap(({ text }) => listenersIn(text))).filter(({ host }) => host !== 'localhost');
  if (!ports.length) return undefined;
  const probed = [only.spec.readinessProbe, only.spec.livenessProbe].map((probe) => portNumberOf(only.spec, probe));
  for (const service of view.list('Service', pod.metadata.namespace).value ?? []) {
    const { metadata, spec } = service;
    if (!hasSelector(service) || !matchesSelector(pod.metadata.labels, { matchLabels: spec?.selector })) continue;
    const targets = (spec?.ports ?? []).map(({ port, targetPort }) =>
      portNumberOf(only.spec, { tcpSocket: { port: targetPort ?? port } }),
    );
    const port = ports.find((each) => targets.includes(each.port) && !probed.includes(each.port))?.port;
    const binding = port && loopbackBinding({ ...only, pod }, port, log, view);
    if (!binding) continue;
    const verdict = verdictOn({ ...only, pod }, binding);
    const evidence = [...verdict.evidence, `The Service ${metadata.name} sends its traffic to port ${port}.`];
    return { ...verdict, confidence: 'likely', evidence, aside: true };
  }
  return undefined;
}
