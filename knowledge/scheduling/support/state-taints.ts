import { isShutdownTaint, isStartUpTaint } from '../../../src/objects/nodes.ts';

/** For a taint that tells a node's state and reserves nothing, so that to tolerate or remove it is no cure. */
export function explainStateTaint(key: string): { means: string; next: string; passes: boolean } | undefined {
  if (isStartUpTaint(key)) {
    return {
      means: 'which stays until the agent that owns it has made the node ready for pods',
      next: "If it lasts, find out why that agent fails: look at the node's own pods with `kubectl get pods -A --field-selector spec.nodeName={node}`.",
      passes: true,
    };
  }
  if (isShutdownTaint(key)) {
    return {
      means: 'which marks a node that is being shut down',
      next: 'See whether a replacement is coming with `kubectl get nodes`, and add one if not.',
      passes: true,
    };
  }
  if (key !== 'eks.amazonaws.com/compute-type') return undefined;
  return {
    means: 'which marks a Fargate node, made for one pod alone',
    next: 'Add a Fargate profile that selects the pod and create the pod again, or add a node group.',
    passes: false,
  };
}
