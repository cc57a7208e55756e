import type { Node } from '../../../src/objects/kinds.ts';
import type { Taint } from './node-fit.ts';

/** One reason why one node won't take the pod. */
export interface Refusal {
  mode: string;
  /** Follows the node's name: "is cordoned". */
  words: string;
  shortage?: { resource: string; wanted: number; free: number; allocatable: number };
  taint?: Taint;
  /** The pod's own rule that the node breaks, as a sentence without its full stop. */
  rule?: string;
}

/** Nodes that are refused alike share one list, as a cluster has thousands. */
export type Refusals = readonly Refusal[];

export const NO_REFUSALS: Refusals = [];

export function joined(some: Refusals, more: Refusals): Refusals {
  if (!more.length) return some;
  return some.length ? [...some, ...more] : more;
}

/** Prepared once for a pod, then asked about each node. A pod that has no rule of its sort needs none. */
export type NodeTest = (node: Node) => Refusals;
