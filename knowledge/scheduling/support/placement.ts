import type { ClusterView, PodsByNode } from '../../../src/diagnosis/cluster-view.ts';
import type { Node, Pod } from '../../../src/objects/kinds.ts';
import { compareKeys } from '../../../src/text/words.ts';
import { isControlPlaneTaint, modeBehindTaint } from './fragments.ts';
import { neighbourTest } from './neighbours.ts';
import { describeTaint, isCordonedFor, selectedNodes, untoleratedTaints } from './node-fit.ts';
import { joined, NO_REFUSALS, type Refusal, type Refusals } from './refusal.ts';
import { portTest, roomTest } from './room.ts';
import { spreadTest } from './spread.ts';
import { explainStateTaint } from './state-taints.ts';

export interface Candidate {
  node: Node;
  /** Cordons and taints, which hold however empty the node is. */
  barriers: Refusals;
  /** Ports, room, spread and neighbours. */
  misfits: Refusals;
  /** How far it is from fitting, as keys to sort by. */
  distance: number[];
}

/** Replays the scheduler's filters, volumes aside, on the nodes that the pod selects. The closest to fitting come first. */
export function candidatesFor(
  pod: Pod,
  nodes: Node[],
  podsByNode: PodsByNode,
  view: ClusterView,
  isCounted = (_resource: string) => true,
): Candidate[] {
  const tests = [
    portTest(pod, podsByNode),
    roomTest(pod, podsByNode),
    spreadTest(pod, nodes, podsByNode),
    neighbourTest(pod, nodes, podsByNode, view),
  ].filter((test) => !!test);
  const counts = ({ shortage }: Refusal) => !shortage || isCounted(shortage.resource);
  const distances = new Map<Refusals, number[]>();
  const candidates = selectedNodes(pod.spec, nodes).map((node): Candidate => {
    const barriers = barriersOf(pod, node);
    let misfits = NO_REFUSALS;
    for (const test of tests) misfits = joined(misfits, test(node));
    // The scheduler stops at a barrier, so its silence says nothing of such a node's resources.
    if (barriers.length) return { node, barriers, misfits, distance: distanceOf(barriers, misfits) };
    if (!misfits.every(counts)) misfits = misfits.filter(counts);
    let distance = distances.get(misfits);
    if (!distance) {
      distance = distanceOf(barriers, misfits);
      distances.set(misfits, distance);
    }
    return { node, barriers, misfits, distance };
  });
  return candidates.sort((a, b) => (a.distance === b.distance ? 0 : compareKeys(a.distance, b.distance)));
}

export const refusalsOf = ({ barriers, misfits }: Candidate) => (barriers.length ? barriers : misfits);

export function modesAmong(candidates: Candidate[]): Set<string> {
  const modes = new Set<string>();
  for (const candidate of candidates) for (const { mode } of refusalsOf(candidate)) modes.add(mode);
  return modes;
}

function barriersOf({ spec }: Pod, node: Node): Refusals {
  if (!node.spec?.unschedulable && !node.spec?.taints) return NO_REFUSALS;
  const cordon = isCordonedFor(spec, node) ? [{ mode: 'scheduling.unschedulable-nodes', words: 'is cordoned' }] : [];
  const taints = untoleratedTaints(spec, node).map((taint) => ({
    mode: modeBehindTaint(taint.key) ?? 'scheduling.untolerated-taint',
    words: `has the taint ${describeTaint(taint)}`,
    taint,
  }));
  return [...cordon, ...taints];
}

const isControlPlane = ({ taint }: Refusal) => !!taint && isControlPlaneTaint(taint.key);
/** A node that is only cordoned, starting or unwell was meant for this pod; one reserved by a taint may not be. */
const isReserved = ({ mode, taint }: Refusal) =>
  mode === 'scheduling.untolerated-taint' && !explainStateTaint(taint?.key ?? '')?.passes;

function distanceOf(barriers: Refusals, misfits: Refusals): number[] {
  let [tooSmallFor, shortfall] = [0, 0];
  for (const { shortage } of misfits) {
    if (!shortage) continue;
    if (shortage.wanted > shortage.allocatable) tooSmallFor++;
    shortfall += 1 - shortage.free / shortage.wanted;
  }
  return [
    Number(barriers.some(isControlPlane)),
    Number(barriers.some(isReserved)),
    Number(barriers.length > 0),
    tooSmallFor,
    misfits.length + barriers.length,
    shortfall,
  ];
}
