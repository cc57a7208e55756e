import type { ClusterView } from '../../src/diagnosis/cluster-view.ts';
import type { Verdict } from '../../src/diagnosis/finding.ts';
import type { ModeLogic } from '../../src/diagnosis/mode.ts';
import { timeOf } from '../../src/objects/kinds.ts';
import { describeDuration, MINUTE, SECOND } from '../../src/text/duration.ts';
import { nearMatches } from '../../src/text/near-match.ts';
import { command } from '../../src/text/shell.ts';
import { oneLine, truncate } from '../../src/text/words.ts';
import { bestVerdict, type Claim, classNameOf, NONE_TO_BIND, refusalOf, type StorageClass } from './support/claims.ts';
import { judgePaste } from './support/pasted.ts';
import { describeClaim, type PendingClaim, pendingClaims } from './support/supply.ts';

/** A running provisioner says within a second or two that it has begun. */
const ANSWERS_WITHIN = 15 * SECOND;
const FINISHES_WITHIN = 10 * MINUTE;

export const logic: ModeLogic = {
  paste: judgePaste('storage.provisioning-failed'),
  live: (liveCase) => bestVerdict(pendingClaims(liveCase), (pending) => judge(pending, liveCase.view)),
};

function judge(pending: PendingClaim, view: ClusterView): Verdict | undefined {
  const { claim, pod, supply, waitsForPod } = pending;
  if (supply.from !== 'provisioner' && supply.from !== 'unknown') return undefined;
  const storageClass = supply.from === 'provisioner' ? supply.storageClass : undefined;
  const values = { claim: claim.metadata.name, class: classNameOf(claim) };
  const failure = view
    .events(claim)
    .value?.findLast(
      ({ reason, message }) => reason === 'ProvisioningFailed' && !/^storageclass.* not found/.test(message),
    );
  if (failure) {
    const answer = oneLine(failure.message).replace(/^failed to provision volume with StorageClass "[^"]*": /i, '');
    return {
      confidence: 'certain',
      values: { ...values, answer: answer.replace(/^rpc error: code = \w+ desc = /, '') },
      wording: {
        cause: 'The storage driver of the class {class} could not create a volume for the claim {claim}: {answer}',
      },
      evidence: [describeClaim(claim), `ProvisioningFailed: ${failure.message}`],
    };
  }
  if (!storageClass) return undefined;
  if (!waitsForPod || claim.metadata.annotations?.['volume.kubernetes.io/selected-node']) {
    return judgeSilence(claim, storageClass, view);
  }
  const wording = whyNoNodeIsChosen(pending, storageClass);
  const evidence = [describeClaim(claim), truncate(refusalOf(pod), 400)].filter(Boolean);
  return wording && { confidence: 'certain', values, evidence, wording };
}

function whyNoNodeIsChosen({ pod }: PendingClaim, storageClass: StorageClass): Verdict['wording'] {
  const refusal = refusalOf(pod);
  if (pod?.spec?.nodeName) {
    return {
      cause:
        'The class {class} creates a volume only when the scheduler places the pod, but the pod sets nodeName and so skips the scheduler. The claim {claim} will wait for ever.',
      next: ['Replace nodeName with a nodeSelector on kubernetes.io/hostname.'],
    };
  }
  if (refusal.includes('did not have enough free storage')) {
    return {
      cause: 'No node that accepts the pod has enough free storage of the class {class} for the claim {claim}.',
      next: [
        'See what the driver says is free with `kubectl get csistoragecapacities -A -o wide`, then ask for less or add storage.',
      ],
    };
  }
  if (!storageClass.allowedTopologies || !refusal.includes(NONE_TO_BIND)) return undefined;
  return {
    cause:
      'The class {class} creates volumes only within its allowedTopologies, and no node there accepts the pod, so the claim {claim} gets none.',
    next: ['Compare `kubectl describe storageclass {class}` with `kubectl get nodes --show-labels`.'],
  };
}

/** A provisioner that is not running cannot complain, so the only sign is that nothing happens. */
function judgeSilence(claim: Claim, { metadata, provisioner }: StorageClass, view: ClusterView): Verdict | undefined {
  const events = view.events(claim).value;
  const asked = events?.find(({ reason }) => reason === 'ExternalProvisioning');
  const begun = events?.find(({ reason }) => reason === 'Provisioning');
  const waited = view.now - (asked?.firstSeen ?? timeOf(claim.metadata.creationTimestamp) ?? view.now);
  if (!asked || waited < (begun ? FINISHES_WITHIN : ANSWERS_WITHIN)) return undefined;

  const drivers = view.list('CSIDriver').value?.map((driver) => driver.metadata.name) ?? [];
  const [meant] = drivers.includes(provisioner) ? [] : nearMatches(provisioner, drivers);
  const guess = meant
    ? `No such driver is installed: did you mean ${meant}?`
    : `Its controller is probably ${drivers.includes(provisioner) ? 'down' : 'not installed or not running'}.`;
  const state = begun
    ? `began ${describeDuration(waited)} ago and has not finished.`
    : `has not answered in ${describeDuration(waited)}. ${guess}`;
  return {
    confidence: 'likely',
    cause: `Nothing has created a volume for the claim ${claim.metadata.name}. The provisioner of its class ${metadata.name}, ${provisioner}, ${state}`,
    evidence: [describeClaim(claim), `${asked.reason}: ${asked.message}`],
    next: [
      `See whether the driver is installed with ${command`kubectl get csidriver ${provisioner}`}, and whether its controller pod runs with \`kubectl get pods -A\`.`,
      'Install or repair the driver, and the claim binds by itself. Or create the claim again with another class.',
    ],
    culprit: meant ? undefined : { kind: 'storage driver', name: provisioner },
  };
}
