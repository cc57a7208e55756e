import type { Verdict } from '../../src/diagnosis/finding.ts';
import { provisionerOf } from '../../src/objects/nodes.ts';
import { containersOf } from '../../src/objects/pods.ts';
import { describeQuantity, parseQuantity } from '../../src/objects/quantity.ts';
import { command } from '../../src/text/shell.ts';
import { explainRefusal } from '../autoscaling/support/refusal-reasons.ts';
import { comingNode, scaleUpRefusals } from '../autoscaling/support/scale-up.ts';
import { type Resized, resizedOutsideTemplate } from '../container/support/resized.ts';
import type { Blame } from './support/blame.ts';
import { howToRequest } from './support/commands.ts';
import type { Refusal } from './support/refusal.ts';
import { describeAmount, largestAmong } from './support/room.ts';
import { type Scene, schedulingLogic } from './support/scheduling-logic.ts';
import { findUnitSlip } from './support/unit-slip.ts';

type Shortage = NonNullable<Refusal['shortage']>;

export const logic = schedulingLogic('scheduling.insufficient-resources', {
  refused(blame, scene) {
    const shortages = (blame.refused[0]?.misfits ?? []).flatMap(({ shortage }) => shortage ?? []);
    const slip = shortages.map((shortage) => explainSlip(shortage, scene)).find(Boolean);
    return slip ?? (blame.refusal.shortage ? explainShortage(blame.refusal.shortage, blame, scene) : {});
  },
});

/** A node that is large enough is on its way, or could be had but for a limit, or nothing has yet said otherwise. */
function mayGetLargerNode({ pod, nodes, view }: Scene): boolean {
  if (comingNode(pod, view)) return true;
  const refusals = scaleUpRefusals(pod, view);
  return refusals.length
    ? refusals.some(({ message }) => explainRefusal(message)?.isCapacity)
    : nodes.some(provisionerOf);
}

/** The first container whose request the template didn't set. */
function resizedRequest(resource: string, scene: Scene): Resized | undefined {
  return containersOf(scene.pod)
    .map(({ spec }) => resizedOutsideTemplate(scene.pod, spec, ['requests', resource], scene))
    .find(Boolean);
}

function explainSlip({ resource }: Shortage, scene: Scene): Partial<Verdict> | undefined {
  const { pod, nodes, subject } = scene;
  const largest = largestAmong(nodes, resource);
  const slip = findUnitSlip(pod.spec, resource, largest);
  if (!slip || mayGetLargerNode(scene) || resizedRequest(resource, scene)) return undefined;
  const asked = resource === 'cpu' ? `${parseQuantity(slip.from)} whole CPUs` : `${slip.from} of memory`;
  return {
    cause: `Container ${slip.container} requests ${asked}, and the largest node has ${describeQuantity(resource, largest)}. That looks like a slip of the unit for ${slip.to}.`,
    next: [
      `If ${slip.to} was meant, correct the request, and the limit if it has the same slip: ${howToRequest(subject, slip.container, resource, slip.to)}.`,
    ],
    proposals: [slip, { kind: 'rollback' }],
  };
}

function explainShortage(shortage: Shortage, { node, refused }: Blame, scene: Scene): Partial<Verdict> {
  const { resource, wanted, free } = shortage;
  const { name } = node.metadata;
  const largest = largestAmong(
    refused.map((other) => other.node),
    resource,
  );
  const isTooBig = wanted > largest;
  const gap = `${describeQuantity(resource, free)} free, ${describeQuantity(resource, wanted - free)} short`;
  const verdictOnNodes = isTooBig
    ? `more than any node that it may use has even when empty (${describeQuantity(resource, largest)} at most)`
    : 'and other pods have reserved too much of every node that it may use';
  const resized = resizedRequest(resource, scene);
  return {
    cause: `The pod requests ${describeAmount(resource, wanted)}, ${verdictOnNodes}. The closest, ${name}, has ${gap}.${resized ? ` ${resized.says}` : ''}`,
    next: [
      ...(resized ? [resized.next] : lowerRequest(shortage, scene)),
      isTooBig
        ? `If it does need that much, add a node with more than ${describeAmount(resource, wanted)} to spare.`
        : `To make room, add a node or shrink other pods. See what has reserved it with ${command`kubectl describe node ${name}`}.`,
    ],
    // A full cluster turns away any new pod, which is no fault of the release.
    proposals: isTooBig && !resized && !comingNode(scene.pod, scene.view) ? [{ kind: 'rollback' }] : [],
  };
}

/** Takes the whole shortfall from the container that asks for most, rounded down to a tidy figure. */
function lowerRequest({ resource, wanted, free }: Shortage, { pod, subject }: Scene): string[] {
  const [greediest] = containersOf(pod)
    .map(({ spec }) => ({ name: spec.name, amount: parseQuantity(spec.resources?.requests?.[resource]) }))
    .sort((a, b) => b.amount - a.amount);
  const [unit, suffix, step] = resource === 'cpu' ? [1e-3, 'm', 50] : [2 ** 20, 'Mi', 64];
  const fitting = Math.floor(Math.round(((greediest?.amount ?? 0) - (wanted - free)) / unit) / step) * step;
  if (!greediest || fitting <= 0) return [];
  const amount = `${fitting}${suffix}`;
  return [
    `If container ${greediest.name} can do with ${amount} or less, lower its request: ${howToRequest(subject, greediest.name, resource, amount)}.`,
  ];
}
