import { settingsOf } from '../../../src/diagnosis/settings.ts';
import type { Service } from '../../../src/network/addresses.ts';
import { declaredPorts, probedPorts, type ServicePort, targetPortOf } from '../../../src/network/backends.ts';
import type { Pod } from '../../../src/objects/kinds.ts';
import { containersOf } from '../../../src/objects/pods.ts';
import { refOf } from '../../../src/objects/ref.ts';
import { listenersIn, loopbackOnly, portsAnnouncedIn } from '../../../src/program/listening.ts';
import { command } from '../../../src/text/shell.ts';
import { listOf, unique } from '../../../src/text/words.ts';
import { type Judgement, serviceName, settingProposals, type Trace } from './trace.ts';

const ID = 'dependency.wrong-port';
const DISCREETLY = 'Nothing answers on that port.';

const PORT_FLAG =
  /(?:^| )(?:-p|--?(?:http[-.]|server\.)?port|--?(?:listen|bind)[\w-]{0,10}|http\.server)[ =](?:[\d.]*:)?(\d{2,5})\b/g;
const PORT_VARIABLE = /^(?:(?:HTTP|SERVER|LISTEN|APP)_)?PORT$/;

const numbers = (ports: number[]) => listOf(ports.map(String), 5);

/** Undefined when the port that was dialled is not known and the Service has several. */
export function servicePortOf({ port }: Trace, { spec }: Service): ServicePort | undefined {
  const ports = spec?.ports ?? [];
  return port ? ports.find((it) => it.port === port) : ports.length === 1 ? ports[0] : undefined;
}

/** A cluster address forwards only the Service's own ports. */
export function judgeDialledPort(trace: Trace, service: Service): Judgement | undefined {
  const { port, setting } = trace;
  const ports = service.spec?.ports ?? [];
  if (!port || !ports.length || servicePortOf(trace, service)) return undefined;
  const viaTarget = ports.find(({ targetPort }) => targetPort === port);
  const hint = viaTarget ? ` ${port} is the port of its pods, to which it forwards from ${viaTarget.port}.` : '';
  const meant = viaTarget ?? (ports.length === 1 ? ports[0] : undefined);
  return {
    id: ID,
    isExplained: true,
    about: service.metadata.namespace,
    discreetly: DISCREETLY,
    cause: `The ${serviceName(trace, service)} has no port ${port}, only ${numbers(ports.map((it) => it.port))}.${hint}`,
    evidence: [
      `Ports of ${service.metadata.name}: ${listOf(
        ports.map((it) => `${it.port} → ${it.targetPort ?? it.port}`),
        5,
      )}`,
    ],
    next: [
      `Dial ${meant ? `port ${meant.port}` : "one of the Service's ports"}${setting ? ` in ${setting.where}` : ''}, or add ${port} to the Service.`,
    ],
    proposals: settingProposals(trace),
  };
}

interface Listening {
  /** The ports on which the pod is seen or said to listen. */
  ports: number[];
  how: string;
  isSure: boolean;
  line?: string;
}

function runningLog({ view }: Trace, pod: Pod): string[] {
  return containersOf(pod)
    .filter(({ status }) => status?.state?.running)
    .flatMap(({ spec }) => view.log(pod, spec.name, 'current').value ?? [])
    .map(({ text }) => text);
}

/** The ports that a pod's flags and variables tell it to listen on. */
function configuredPorts({ view }: Trace, pod: Pod): number[] {
  const ports = containersOf(pod).flatMap(({ spec }) => {
    const { variables, words } = settingsOf({ pod, spec }, view);
    const inFlags = [...words.join(' ').matchAll(PORT_FLAG)].map(([, port]) => port);
    return [...inFlags, ...variables.filter(({ name }) => PORT_VARIABLE.test(name)).map(({ value }) => value)];
  });
  return unique(ports.map(Number).filter(Boolean));
}

/** Where a ready pod listens instead of `port`. Undefined when it may well listen there. */
function listensElsewhere(trace: Trace, pod: Pod, port: number | undefined): Listening | undefined {
  const [probed, declared] = [probedPorts(pod), declaredPorts(pod)];
  if (port && probed.includes(port)) return undefined;
  const announced = portsAnnouncedIn(runningLog(trace, pod));
  if (announced.some((it) => it.port === port)) return undefined;
  const isDeclared = !!port && declared.includes(port);
  const main = announced.filter(({ line }) => !/metric|prometheus|debug|jmx|pprof|admin|health/i.test(line));
  if (main.length)
    return { ports: unique(main.map((it) => it.port)), how: 'listen on', isSure: !isDeclared, line: main[0]?.line };
  if (isDeclared) return undefined;
  const configured = configuredPorts(trace, pod);
  if (port && configured.includes(port)) return undefined;
  const stated = unique([...declared, ...probed]);
  const known = stated.length ? stated : configured;
  const how = probed.length ? 'listen on' : stated.length ? 'declare only' : 'are started with port';
  return known.length || !port ? { ports: known, how, isSure: probed.length > 0 || !port } : undefined;
}

export function judgeTargetPort(trace: Trace, service: Service, servicePort: ServicePort, pods: Pod[]) {
  const found = pods.slice(0, 2).map((pod) => listensElsewhere(trace, pod, targetPortOf(servicePort, pod)));
  const [listening] = found;
  if (!listening || found.includes(undefined)) return undefined;
  const { name, namespace = '' } = service.metadata;
  const { port, targetPort = port } = servicePort;
  const { ports, how, isSure, line } = listening;
  const target =
    typeof targetPort === 'string'
      ? `the targetPort named ${targetPort}, which its pods don't have`
      : `targetPort ${targetPort}`;
  const says = `sends port ${port} to ${target}${ports.length ? `, while its pods ${how} ${numbers(ports)}` : ''}.`;
  const taken = (service.spec?.ports ?? []).map((it) => it.targetPort);
  const [meant, ...rivals] = ports.length > 1 ? ports.filter((it) => !taken.includes(it)) : ports;
  const to = rivals.length ? undefined : meant;
  const evidence = [`The pods behind ${name} are ready`, ...(line ? [`${pods[0]?.metadata.name}: ${line}`] : [])];
  const next = [
    `Set targetPort to ${to ?? 'the port on which they listen'} with ${command`kubectl -n ${namespace} edit service ${name}`}.`,
  ];
  return {
    id: ID,
    isExplained: true,
    confidence: isSure ? undefined : 'likely',
    about: namespace,
    discreetly: DISCREETLY,
    cause: `The ${serviceName(trace, service)} ${says}`,
    evidence,
    next,
    causedBy: refOf(service),
    atRoot: {
      wording: { title: 'The Service sends calls to the wrong port' },
      cause: `Calls to the Service ${name} fail, as it ${says}`,
      // The line was read under the rights of the caller's readers, who need not be the Service's.
      evidence: evidence.slice(0, 1),
      next,
      proposals: to ? [{ kind: 'correct-target-port', service: refOf(service), port, to }] : [],
    },
  } satisfies Judgement;
}

/** For a call straight to a pod, as through a headless Service, which translates no port. */
export function judgePodPort(trace: Trace, pod: Pod, service?: Service): Judgement | undefined {
  const { port, setting } = trace;
  const listening = port && listensElsewhere(trace, pod, port);
  if (!listening) return undefined;
  const way = service
    ? `The ${serviceName(trace, service)} is headless, so calls go straight to its pods`
    : `That is one of the pods`;
  return {
    id: ID,
    isExplained: true,
    confidence: listening.isSure ? undefined : 'likely',
    about: pod.metadata.namespace,
    discreetly: DISCREETLY,
    cause: `${way}, which ${listening.how} ${numbers(listening.ports)} and not ${port}.`,
    evidence: [`Pod ${pod.metadata.name} is ready`, ...(listening.line ? [listening.line] : [])],
    next: [`Dial the pods' own port${setting ? ` in ${setting.where}` : ''}.`],
    proposals: settingProposals(trace),
  };
}

/** The line in which a pod says that it listens on that port of its loopback, and nowhere else. */
export function loopbackLine(trace: Trace, pod: Pod, port: number | undefined): string | undefined {
  if (!port || probedPorts(pod).includes(port)) return undefined;
  const listeners = runningLog(trace, pod).flatMap((line) => listenersIn(line).map((it) => ({ ...it, line })));
  return loopbackOnly(listeners).find((it) => it.port === port)?.line;
}
