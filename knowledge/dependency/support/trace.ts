import type { ClusterView } from '../../../src/diagnosis/cluster-view.ts';
import type { Verdict } from '../../../src/diagnosis/finding.ts';
import type { LiveCase } from '../../../src/diagnosis/mode.ts';
import type { Proposal } from '../../../src/diagnosis/proposal.ts';
import { isAddress, type Service } from '../../../src/network/addresses.ts';
import { type Configured, configuredHosts } from '../../../src/network/configured.ts';
import { type Destination, isHeadless, readingsOf, resolveHost } from '../../../src/network/resolve.ts';
import { keyOf, refOf } from '../../../src/objects/ref.ts';
import { matchesSelector } from '../../../src/objects/selectors.ts';
import { protocolNamed, protocolOnPort } from '../../../src/program/wordings/calls/protocols.ts';
import type { Call } from './call.ts';

export interface Scene {
  view: ClusterView;
  mayRead(namespace: string | undefined): boolean;
  call: Call;
}

/** A call, joined to the spec and to the cluster. */
export interface Trace extends Scene {
  /** As the program or its spec has it. */
  host: string;
  port?: number;
  destination: Destination;
  setting?: Configured;
}

/** What the cluster shows about a call. Its cause follows a sentence that says what the container cannot do. */
export interface Judgement extends Partial<Verdict> {
  id: string;
  cause: string;
  /** Stands in for all the words when the reader may not read the namespace `about`. */
  discreetly?: string;
  about?: string;
  /** False when it only says what was checked. */
  isExplained: boolean;
}

export const UNEXPLAINED = { id: 'dependency.unreachable', isExplained: false } as const;

const MOST_CANDIDATES = 6;

export function sceneOf({ view, mayRead = () => true }: LiveCase, call: Call): Scene {
  return { view, mayRead, call };
}

export function traceNamed(scene: Scene, host: string): Trace {
  const { view, call } = scene;
  const { pod } = call.container;
  const configured = configuredHosts(call.container, view, host);
  const elsewhere = configured.flatMap((it) => readingsOf(it.host, pod).map(({ namespace }) => namespace));
  const resolve = (name: string) => resolveHost(view, name, pod, elsewhere);
  const byName = resolve(host);
  const isLost = byName.type === 'outside' || byName.type === 'missing';
  const byAddress = isLost && call.address && call.address !== host ? resolve(call.address) : undefined;
  const destination = byAddress?.type === 'service' || byAddress?.type === 'pod' ? byAddress : byName;

  const leadsThere = (it: Configured) =>
    it.host === host || (isAddress(host) && !isAddress(it.host) && isSamePlace(resolve(it.host), destination));
  const holders = configured.filter(leadsThere);
  const setting = holders.find(({ port }) => !call.port || !port || port === call.port) ?? holders[0];
  return { ...scene, host, port: call.port ?? portOf(setting, call), destination, setting };
}

/** For an error that names no host: each one in the spec that the error could be about. */
export function tracesFromSpec(scene: Scene): Trace[] {
  const { view, call } = scene;
  const configured = configuredHosts(call.container, view);
  const words = call.said.split(/[^\w.-]+/).map((word) => word.replace(/\.+$/, ''));
  const isSpokenOf = ({ host, variable }: Configured) => words.includes(host) || words.includes(variable ?? ' ');
  const spokenOf = configured.filter(isSpokenOf);
  // A loop that runs no client may wait for anything, such as a file.
  const isCall = !call.isSilent || !!call.protocol;
  const candidates =
    spokenOf.length || !isCall ? spokenOf : configured.filter((it) => speaksProtocol(it, call.protocol));
  return candidates
    .filter((it, at) => candidates.findIndex(({ host }) => host === it.host) === at)
    .slice(0, MOST_CANDIDATES)
    .map((setting) => ({
      ...scene,
      host: setting.host,
      port: call.port ?? portOf(setting, call),
      destination: resolveHost(view, setting.host, call.container.pod),
      setting,
    }));
}

/** A driver's default port is never assumed: the program may set another that the spec doesn't show. */
function portOf(setting: Configured | undefined, { isLookUp }: Call): number | undefined {
  return isLookUp && setting?.scheme?.startsWith('http') ? undefined : setting?.port;
}

function speaksProtocol({ variable, scheme, host, port }: Configured, name: string | undefined): boolean {
  const protocol = protocolNamed(name);
  if (!protocol) return true;
  const byPort = protocolOnPort(port);
  if (byPort) return byPort === protocol || (name === 'HTTP' && !!scheme?.startsWith('http'));
  if (name === 'HTTP') return scheme ? scheme.startsWith('http') : !/DB|DATABASE|REDIS|PG|SQL/i.test(variable ?? '');
  return [variable, scheme, host].some((text) => protocol.inSettings.test(text ?? ''));
}

function isSamePlace(named: Destination, reached: Destination): boolean {
  if (named.type === 'loopback') return reached.type === 'loopback';
  if (named.type !== 'service') return false;
  const { service } = named;
  if (reached.type === 'service') return keyOf(refOf(service)) === keyOf(refOf(reached.service));
  return (
    reached.type === 'pod' &&
    isHeadless(service) &&
    service.metadata.namespace === reached.pod.metadata.namespace &&
    matchesSelector(reached.pod.metadata.labels, service.spec?.selector && { matchLabels: service.spec.selector })
  );
}

/** "Service db", with its namespace where that is not the caller's. */
export function serviceName({ call }: Scene, { metadata: { name, namespace } }: Service): string {
  return `Service ${name}${namespace === call.container.pod.metadata.namespace ? '' : ` in ${namespace}`}`;
}

/** The ways to take back, or to catch up with, a change to what the container dials. The planner keeps what holds. */
export function settingProposals({ call, setting }: Trace): Proposal[] {
  const { env = [], envFrom = [] } = call.container.spec;
  const sources = [...envFrom.map((it) => it.configMapRef), ...env.map((it) => it.valueFrom?.configMapKeyRef)];
  const stale = setting ? [] : sources.flatMap((source) => source?.name ?? []);
  return [
    ...(setting?.configMap
      ? [{ kind: 'restore-config', configMap: setting.configMap, key: setting.key } as const]
      : []),
    ...stale.map((configMap) => ({ kind: 'reload-config', configMap }) as const),
    { kind: 'rollback' },
  ];
}

/** Only a host that a variable holds can be corrected. */
export function hostProposals({ call, setting, host }: Trace, to: string | undefined, from = host): Proposal[] {
  const variable = setting?.variable;
  return to && variable ? [{ kind: 'correct-host', container: call.container.spec.name, variable, from, to }] : [];
}
