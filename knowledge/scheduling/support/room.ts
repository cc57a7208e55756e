import type { PodsByNode } from '../../../src/diagnosis/cluster-view.ts';
import type { Container, Node, Pod, PodSpec } from '../../../src/objects/kinds.ts';
import { containersOf, podResources } from '../../../src/objects/pods.ts';
import { describeQuantity, parseQuantity } from '../../../src/objects/quantity.ts';
import { count } from '../../../src/text/words.ts';
import { joined, NO_REFUSALS, type NodeTest, type Refusal, type Refusals } from './refusal.ts';

const ORDINARY: Record<string, string> = { cpu: 'CPU', memory: 'memory', 'ephemeral-storage': 'ephemeral-storage' };
/** Sums of millicores are not exact in floating point. */
const ROUNDING = 1e-6;

/** "500m CPU", "2Gi memory", "1 nvidia.com/gpu". */
export function describeAmount(resource: string, amount: number): string {
  return `${describeQuantity(resource, amount)} ${ORDINARY[resource] ?? resource}`;
}

const knownRequests = new WeakMap<Container[], Record<string, number>>();

/** In the cache, the pods of a workload share one list of containers. */
function requestsOf(spec: PodSpec | undefined): Record<string, number> {
  if (!spec || spec.initContainers || spec.overhead || spec.resources) return podResources(spec, 'requests');
  const requests = knownRequests.get(spec.containers) ?? podResources(spec, 'requests');
  knownRequests.set(spec.containers, requests);
  return requests;
}

/** Every waiting workload is held against the same thousands of nodes. */
const knownTotals = new WeakMap<Pod[], Record<string, number>>();

function requestedBy(residents: Pod[]): Record<string, number> {
  const known = knownTotals.get(residents);
  if (known) return known;
  const totals: Record<string, number> = {};
  for (const { spec } of residents) {
    const requests = requestsOf(spec);
    for (const resource in requests) totals[resource] = (totals[resource] ?? 0) + (requests[resource] ?? 0);
  }
  knownTotals.set(residents, totals);
  return totals;
}

const knownRoom = new WeakMap<Node, Record<string, number>>();

function roomOf(node: Node): Record<string, number> {
  const known = knownRoom.get(node);
  if (known) return known;
  const offered = Object.entries(node.status?.allocatable ?? {}).map(
    ([name, it]) => [name, parseQuantity(it)] as const,
  );
  const room = Object.fromEntries(offered);
  knownRoom.set(node, room);
  return room;
}

/** The most of a resource that any of these nodes has when it is empty. */
export function largestAmong(nodes: Node[], resource: string): number {
  return nodes.reduce((largest, node) => Math.max(largest, roomOf(node)[resource] ?? 0), 0);
}

function refusalFor(shortage: NonNullable<Refusal['shortage']>): Refusal {
  const { resource, free, allocatable } = shortage;
  const mode = resource in ORDINARY ? 'scheduling.insufficient-resources' : 'scheduling.extended-resource';
  const words = allocatable
    ? `has ${describeAmount(resource, free)} free of ${describeQuantity(resource, allocatable)}`
    : `offers no ${resource}`;
  return { mode, words, shortage };
}

export function roomTest(pod: Pod, podsByNode: PodsByNode): NodeTest {
  const requests = Object.entries(podResources(pod.spec, 'requests'))
    .filter(([, wanted]) => wanted > 0)
    // Thousands of nodes have a few hundred ways of being full, and each is worded once.
    .map(([resource, wanted]) => ({ resource, wanted, byFree: new Map<number, Refusals>() }));
  return (node) => {
    const residents = podsByNode.get(node.metadata.name) ?? [];
    const room = roomOf(node);
    const taken = requestedBy(residents);
    const slots = room.pods ?? 0;
    let refusals = NO_REFUSALS;
    if (residents.length >= slots)
      refusals = [{ mode: 'scheduling.too-many-pods', words: `is at its limit of ${count(slots, 'pod')}` }];
    for (const { resource, wanted, byFree } of requests) {
      const allocatable = room[resource] ?? 0;
      const free = Math.max(0, allocatable - (taken[resource] ?? 0));
      if (wanted <= free + ROUNDING) continue;
      let short = byFree.get(free);
      if (short?.[0]?.shortage?.allocatable !== allocatable) {
        short = [refusalFor({ resource, wanted, free, allocatable })];
        byFree.set(free, short);
      }
      refusals = joined(refusals, short);
    }
    return refusals;
  };
}

function hostPortsOf(pod: Pod) {
  return containersOf(pod)
    .filter(({ role }) => role !== 'init container')
    .flatMap(({ spec }) => spec.ports ?? [])
    .filter(({ hostPort }) => hostPort)
    .map(({ hostPort, protocol = 'TCP', hostIP }) => ({
      port: `${hostPort}/${protocol}`,
      address: hostIP === '0.0.0.0' ? undefined : hostIP,
    }));
}

export function portTest(pod: Pod, podsByNode: PodsByNode): NodeTest | undefined {
  const wanted = hostPortsOf(pod);
  if (!wanted.length) return undefined;
  return (node) =>
    wanted.flatMap(({ port, address }) => {
      const holder = podsByNode
        .get(node.metadata.name)
        ?.find((other) =>
          hostPortsOf(other).some(
            (held) => held.port === port && (!address || !held.address || address === held.address),
          ),
        );
      if (!holder) return [];
      return {
        mode: 'scheduling.host-port',
        rule: `The pod needs port ${port} on the node itself (${pod.spec?.hostNetwork ? 'hostNetwork' : 'hostPort'})`,
        words: `has given port ${port} to pod ${holder.metadata.namespace}/${holder.metadata.name}`,
      };
    });
}
