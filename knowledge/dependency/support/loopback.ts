import type { Service } from '../../../src/network/addresses.ts';
import { containersOf } from '../../../src/objects/pods.ts';
import { protocolNamed } from '../../../src/program/wordings/calls/protocols.ts';
import { listOf } from '../../../src/text/words.ts';
import { hostProposals, type Judgement, settingProposals, type Trace, UNEXPLAINED } from './trace.ts';

/** Such containers are there to be dialled on loopback. */
const LOCAL_PROXY = /proxy|bouncer|pgpool|tunnel|agent|dapr|envoy|sidecar/i;

/** Undefined when the container that it calls is failing itself, whose own finding says more. */
export function judgeLoopback(trace: Trace): Judgement | undefined {
  const { view, call, setting } = trace;
  const { pod, spec } = call.container;
  const port = trace.port ?? protocolNamed(call.protocol)?.port;
  const lasting = containersOf(pod).filter(({ role }) => role !== 'init container');
  const neighbours = lasting.filter((it) => it.spec.name !== spec.name);
  const serves = ({ spec: { ports, command = [], args = [] } }: (typeof lasting)[number]) =>
    ports?.some(({ containerPort }) => containerPort === port) ||
    [...command, ...args].join(' ').split(/\D+/).includes(`${port}`);
  const server =
    neighbours.find(serves) ?? neighbours.find((it) => LOCAL_PROXY.test(it.spec.name) && !it.status?.ready);
  const unexplained = { ...UNEXPLAINED, confidence: 'likely' } as const;
  if (server && call.container.role === 'init container' && server.role === 'container') {
    const cause = `That is the container ${server.spec.name} of the same pod, which starts only after the init containers have ended.`;
    return {
      ...unexplained,
      isExplained: true,
      cause,
      next: [
        `Make ${server.spec.name} a sidecar: an init container with restartPolicy Always, listed before ${spec.name}.`,
      ],
    };
  }
  if (server && (!server.status?.state?.running || server.status.restartCount > 1)) return undefined;
  if (server)
    return { ...unexplained, cause: `That is the container ${server.spec.name} of the same pod, which is running.` };
  if (spec.ports?.some(({ containerPort }) => containerPort === port)) return undefined;
  if (pod.spec?.hostNetwork) return { ...unexplained, cause: "The pod is on the host's network, so that is its node." };

  const hasPort = ({ spec }: Service) => spec?.ports?.some((it) => it.port === port || it.targetPort === port);
  const services = (view.list('Service', pod.metadata.namespace).value ?? []).filter(hasPort);
  const names = services.map(({ metadata }) => metadata.name);
  const [only] = services.length === 1 && services[0]?.spec?.ports?.some((it) => it.port === port) ? names : [];
  const hint = names.length ? ` The Service ${listOf(names, 3, 'or')} has port ${port}.` : '';
  const unset = setting
    ? ''
    : ' Nothing in its spec names that host, so it is probably the default for a setting that is missing.';
  return {
    id: 'dependency.localhost',
    isExplained: true,
    confidence: neighbours.length && !names.length ? 'likely' : undefined,
    cause: `In a pod, localhost is the pod itself, and none of its containers declares ${port ? `port ${port}` : 'such a server'}.${hint}${unset}`,
    next: [`Set the host${setting ? ` in ${setting.where}` : ''} to ${only ?? "the name of the server's Service"}.`],
    proposals: [...hostProposals(trace, only, setting?.host), ...settingProposals(trace)],
  };
}
