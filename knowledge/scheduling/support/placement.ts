import type { ClusterView, PodsByNode } from '../../../src/diagnosis/cluster-view.ts';
import type { Node, Pod } from '../../../src/objects/kinds.ts';
import { sortByKeys } from '../../../src/text/words.ts';
import { isControlPlaneTaint, modeBehindTaint } from './fragments.ts';
import { explainStateTaint } from './lifecycle-taints.ts';
import { neighbourTest } from './neighbours.ts';
import { describeTaint, isCordonedFor, selectsNode, untoleratedTaints } from './node-fit.ts';
import type { Refusal } from './refusal.ts';
import { portTest, roomTest } from './room.ts';
import { spreadTest } from './spread.ts';

export interface Candidate {
  node: Node;
  /** Cordons and taints, which hold however empty the node is. */
  barriers: Refusal[];
  /** Ports, room, spread and neighbours. */
  misfits: Refusal[];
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
  const isChoosy = pod.spec?.nodeSelector ?? pod.spec?.affinity;
  const candidates = (isChoosy ? nodes.filter((node) => selectsNode(pod.spec, node)) : nodes).map((node) => {
    const barriers = barriersOf(pod, node);
    const all = tests.map((test) => test(node)).reduce((some, more) => some.concat(more));
    // The scheduler stops at a barrier, so its silence says nothing of such a node's resources.
    return { node, barriers, misfits: barriers.length || all.every(counts) ? all : all.filter(counts) };
  });
  return sortByKeys(candidates, distanceOf);
}

export const refusalsOf = ({ barriers, misfits }: Candidate) => (barriers.length ? barriers : misfits);

export function modesAmong(candidates: Candidate[]): Set<string> {
  const modes = new Set<string>();
  for (const candidate of candidates) for (const { mode } of refusalsOf(candidate)) modes.add(mode);
  return modes;
}

function barriersOf({ spec }: Pod, node: Node): Refusal[] {
  if (!node.spec?.unschedulable && !node.spec?.taints) return [];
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

function distanceOf({ barriers, misfits }: Candidate): number[] {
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
