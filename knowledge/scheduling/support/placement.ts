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
  ];
  const candidates = nodes
    .filter((node) => selectsNode(pod.spec, node))
    .map((node) => {
      const barriers = barriersOf(pod, node);
      // The scheduler stops at a barrier, so its silence says nothing of such a node's resources.
      const counts = ({ shortage }: Refusal) => !shortage || barriers.length > 0 || isCounted(shortage.resource);
      const misfits: Refusal[] = [];
      for (const test of tests) for (const refusal of test(node)) if (counts(refusal)) misfits.push(refusal);
      return { node, barriers, misfits };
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

function distanceOf({ barriers, misfits }: Candidate): number[] {
  const shortfall = ({ shortage }: Refusal) => (shortage ? 1 - shortage.free / shortage.wanted : 0);
  return [
    Number(barriers.some(({ taint }) => taint && isControlPlaneTaint(taint.key))),
    // A node that is only cordoned, starting or unwell was meant for this pod; one reserved by a taint may not be.
    Number(
      barriers.some(
        ({ mode, taint }) => mode === 'scheduling.untolerated-taint' && !explainStateTaint(taint?.key ?? '')?.passes,
      ),
    ),
    Number(barriers.length > 0),
    misfits.filter(({ shortage }) => shortage && shortage.wanted > shortage.allocatable).length,
    misfits.length + barriers.length,
    misfits.reduce((sum, refusal) => sum + shortfall(refusal), 0),
  ];
}
