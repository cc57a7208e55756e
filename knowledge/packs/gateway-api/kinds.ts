import type { ClusterView } from '../../../src/diagnosis/cluster-view.ts';
import { HEALTHY, type Health, unknown } from '../../../src/kinds/entry.ts';
import { type Condition, conditionsOf, type KubeObject, timeOf } from '../../../src/objects/kinds.ts';
import { MINUTE } from '../../../src/text/duration.ts';
import { clusterWide, failingSince, namespaced, type PackKind, progressingSince, refTo } from '../support/pack-kind.ts';
import { makerOfSecret } from '../support/pack-kinds.ts';

interface Reference {
  kind?: string;
  name?: string;
  namespace?: string;
}

type Observed = Condition & { observedGeneration?: number };

interface Route extends KubeObject {
  spec?: { parentRefs?: Reference[] };
  status?: { parents?: { parentRef?: Reference; conditions?: Observed[] }[] };
}

interface Gateway extends KubeObject {
  spec?: { gatewayClassName?: string; listeners?: { tls?: { certificateRefs?: Reference[] } }[] };
  status?: { listeners?: { name?: string; conditions?: Observed[] }[] };
}

const VERSION = 'gateway.networking.k8s.io/v1';
const GATEWAY = namespaced(VERSION, 'Gateway', 'gateways', 'gtw');
const CLASS = clusterWide(VERSION, 'GatewayClass', 'gatewayclasses', 'gc');

const isWaiting = ({ status, reason }: Condition) => status === 'Unknown' || reason === 'Pending';

function isUnmet({ type, status }: Condition): boolean {
  return /^(?:Conflicted|PartiallyInvalid)$/.test(type)
    ? status === 'True'
    : /^(?:Accepted|Programmed|ResolvedRefs)$/.test(type) && status !== 'True';
}

function healthBy(all: Observed[], { metadata: { generation = 0, creationTimestamp } }: KubeObject): Health {
  if (!all.length) return unknown('no controller has given it a status');
  const latest = Math.max(generation, ...all.map(({ observedGeneration = 0 }) => observedGeneration));
  const current = all.filter(({ observedGeneration = latest }) => observedGeneration >= latest);
  if (!current.length) return { state: 'progressing', why: 'waiting for its controller to see its latest change' };
  const unmet = current.filter(isUnmet);
  const refusals = unmet.filter((condition) => !isWaiting(condition));
  if (refusals.length) return failingSince(...refusals);
  const [awaited] = unmet;
  if (!awaited) return HEALTHY;
  // The CRD's default conditions are dated 1970, which counts as no time.
  const isDated = timeOf(awaited.lastTransitionTime) !== undefined;
  return progressingSince(isDated ? awaited : { ...awaited, lastTransitionTime: creationTimestamp });
}

/** A controller may leave its word on a parent that the route no longer names. That counts only where it is all. */
function parentsOf({ spec, status }: Route) {
  const isNamed = (name: string | undefined) => spec?.parentRefs?.some((parent) => parent.name === name) ?? true;
  const named = status?.parents?.filter(({ parentRef }) => isNamed(parentRef?.name)) ?? [];
  return named.length ? named : (status?.parents ?? []);
}

const routeConditions = (route: Route) => parentsOf(route).flatMap(({ conditions }) => conditions ?? []);

function gatewaysOf({ spec, metadata }: Route) {
  return (spec?.parentRefs ?? []).flatMap(({ kind = GATEWAY.kind, name, namespace = metadata.namespace }) =>
    kind === GATEWAY.kind ? refTo(GATEWAY, name, namespace) : [],
  );
}

function gatewayHealth(gateway: Gateway): Health {
  const ofListeners = gateway.status?.listeners?.flatMap(({ name, conditions = [] }) =>
    conditions.map((condition) => ({ ...condition, message: `listener ${name}: ${condition.message}` })),
  );
  return healthBy([...(ofListeners ?? []), ...conditionsOf(gateway)], gateway);
}

function gatewaySuspects(gateway: Gateway, view: ClusterView) {
  const { spec, metadata } = gateway;
  const lacksSecret = gatewayHealth(gateway).conditions?.some(({ reason }) => reason === 'InvalidCertificateRef');
  const secrets = (lacksSecret && spec?.listeners?.flatMap(({ tls }) => tls?.certificateRefs ?? [])) || [];
  return [
    ...refTo(CLASS, spec?.gatewayClassName, undefined),
    ...secrets.flatMap(({ name = '', namespace = metadata.namespace }) => makerOfSecret(name, namespace, view) ?? []),
  ];
}

const common = { modes: ['addon.route-not-accepted'], patience: 10 * MINUTE };

const route = (apiVersion: string, kind: string): PackKind => ({
  ...namespaced(apiVersion, kind, `${kind.toLowerCase()}s`),
  ...common,
  health: (object) => healthBy(routeConditions(object), object),
  references: gatewaysOf,
  // A Gateway that has judged the route is not why it fails, unless it has no listener to offer.
  suspects: (object) => {
    const told = routeConditions(object);
    return told.every(isWaiting) || told.some(({ reason }) => reason === 'NoReadyListeners') ? gatewaysOf(object) : [];
  },
  values: (object) => ({
    name: object.metadata.name,
    gateway: parentsOf(object).find(({ conditions }) => conditions?.some(isUnmet))?.parentRef?.name,
  }),
});

export const kinds: PackKind[] = [
  { ...CLASS, ...common, health: (object) => healthBy(conditionsOf(object), object) },
  {
    ...GATEWAY,
    ...common,
    health: gatewayHealth,
    suspects: gatewaySuspects,
    values: ({ metadata }) => ({ name: metadata.name }),
  },
  route(VERSION, 'HTTPRoute'),
  route(VERSION, 'GRPCRoute'),
  route(VERSION, 'TLSRoute'),
  route(VERSION, 'TCPRoute'),
  route(VERSION, 'UDPRoute'),
];
