import { isKind } from '../../objects/kinds.ts';
import { shortName } from '../../objects/ref.ts';
import { InputError } from '../../text/errors.ts';
import { count } from '../../text/words.ts';
import { scaleCommand } from '../commands.ts';
import type { Draft, Situation } from '../draft.ts';
import { underOwnerOf } from '../object-draft.ts';
import { targetOf } from '../step.ts';
import { replicasOf } from '../workload.ts';
import { autoscalerWarnings } from './autoscalers.ts';
import { zeroWarning } from './downtime.ts';

const CLAIMS_GO =
  'Scaling it down deletes the claims of the pods that go, as its persistentVolumeClaimRetentionPolicy says.';

const disturbance = (from: number, to: number) =>
  `${to > from ? 'Starts' : 'Stops'} ${count(Math.abs(to - from), 'pod')}.`;

export function scaleAsAsked(situation: Situation, after: number): Draft {
  const { workload, subject } = situation;
  const target = targetOf(workload);
  const before = replicasOf(workload);
  if (before === after)
    throw new InputError(`There is nothing to change, as ${shortName(target)} has ${count(after, 'replica')} already.`);
  const { persistentVolumeClaimRetentionPolicy: retention, volumeClaimTemplates } =
    (isKind(workload, 'StatefulSet') && workload.spec) || {};
  const losesClaims = retention?.whenScaled === 'Delete' && !!volumeClaimTemplates?.length;
  const atZero = (replicas: number) => (replicas ? [] : [zeroWarning(situation, 'it is scaled up again')]);
  return underOwnerOf(subject, situation, {
    title: `Scale ${target.name} to ${after}`,
    target,
    changes: [{ field: 'replicas', before: `${before}`, after: `${after}` }],
    disturbs: disturbance(before, after),
    warnings: [
      ...atZero(after),
      ...autoscalerWarnings(situation, after),
      ...(losesClaims && after > before ? [CLAIMS_GO] : []),
    ],
    command: scaleCommand(target, before, after),
    steps: [{ type: 'scale', target, before, after }],
    reversible: !losesClaims,
    withheld: losesClaims && after < before ? `${CLAIMS_GO} podmedic never deletes a claim.` : undefined,
    undoDisturbs: disturbance(after, before),
    undoWarnings: atZero(before),
    undoCommand: scaleCommand(target, after, before),
  });
}
