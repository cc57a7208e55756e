import type { ClusterView } from '../../src/diagnosis/cluster-view.ts';
import type { Verdict } from '../../src/diagnosis/finding.ts';
import type { ModeLogic } from '../../src/diagnosis/mode.ts';
import { nearMatches } from '../../src/text/near-match.ts';
import { command } from '../../src/text/shell.ts';
import { listOf } from '../../src/text/words.ts';
import { describeTerms } from '../scheduling/support/node-fit.ts';
import {
  bestVerdict,
  type Claim,
  classNameOf,
  describeClass,
  NONE_TO_BIND,
  refusalOf,
  type Volume,
} from './support/claims.ts';
import { judgePaste } from './support/pasted.ts';
import { describeClaim, makesVolumes, type PendingClaim, pendingClaims } from './support/supply.ts';
import { type Misfit, misfitsOf, placeOf, whyOutOfReach } from './support/volume-fit.ts';

interface Candidate {
  volume: Volume;
  misfits: Misfit[];
}

export const logic: ModeLogic = {
  paste: judgePaste('storage.no-matching-pv'),
  live: (liveCase) => bestVerdict(pendingClaims(liveCase), (pending) => judge(pending, liveCase.view)),
};

function judge(pending: PendingClaim, view: ClusterView): Verdict | undefined {
  const { claim, pod, supply, waitsForPod } = pending;
  const refusal = refusalOf(pod);
  const wasRefused = refusal.includes(NONE_TO_BIND);
  const byRefusal: Verdict | undefined = wasRefused
    ? { confidence: 'likely', values: { claim: claim.metadata.name }, evidence: [describeClaim(claim), refusal] }
    : undefined;
  if (supply.from === 'unknown') return byRefusal;
  if (supply.from !== 'existing volumes' && supply.from !== 'named volume') return undefined;
  // The scheduler has not got as far as the volumes, so its own reason comes first.
  if (waitsForPod && !wasRefused) return undefined;
  const volumes = view.list('PersistentVolume').value;
  if (!volumes) return byRefusal;

  const candidates = candidatesFor(pending, volumes, view);
  const [closest] = candidates;
  if (closest && !closest.misfits.length) return byRefusal && { ...byRefusal, ...heldBack(claim, closest.volume) };
  const lines = candidates.map(({ volume, misfits }) => `${volume.metadata.name} ${misfits[0]?.words}`);
  const { cause, next } = closest
    ? { cause: `No volume fits the claim ${claim.metadata.name}. The volume ${lines[0]}.`, next: cure(claim, closest) }
    : withoutCandidates(claim, volumes, view);
  return {
    confidence: 'certain',
    cause,
    next,
    evidence: [describeClaim(claim), ...lines.slice(1, 4).map((line) => `Volume ${line}`), refusal].filter(Boolean),
    supersedes: ['scheduling.untolerated-taint', 'scheduling.node-affinity', 'scheduling.unschedulable-nodes'],
  };
}

function heldBack(claim: Claim, volume: Volume): Partial<Verdict> {
  const place = placeOf(volume);
  if (!place) return {};
  return {
    cause: `The volume ${volume.metadata.name} fits the claim ${claim.metadata.name}, but is pinned to ${describeTerms(place)}, where the pod does not fit or cannot get its other volumes.`,
    next: ['Make room for the pod there, or create a volume like it on another node.'],
    tier: 'secondary',
  };
}

/** The volumes that someone may have meant for the claim, closest first. */
function candidatesFor({ claim, pod, waitsForPod }: PendingClaim, volumes: Volume[], view: ClusterView): Candidate[] {
  const className = classNameOf(claim);
  const isMeant = (volume: Volume) => {
    if (claim.spec?.volumeName) return volume.metadata.name === claim.spec.volumeName;
    const holder = volume.spec?.claimRef;
    if (holder?.name === claim.metadata.name && holder.namespace === claim.metadata.namespace) return true;
    if (classNameOf(volume) === className) return !!className || !holder;
    return !holder && !!className && nearMatches(className, [classNameOf(volume)]).length > 0;
  };
  const nodes = waitsForPod ? view.list('Node').value : undefined;
  const distance = ({ misfits }: Candidate) =>
    misfits.reduce((sum, { about }) => sum + (about === 'taken' ? 10 : about === 'class' ? 2 : 1), 0);
  return volumes
    .filter(isMeant)
    .map((volume): Candidate => {
      const misfits = misfitsOf(claim, volume);
      const words = !misfits.length && pod && nodes && whyOutOfReach(volume, pod, nodes);
      return { volume, misfits: words ? [{ about: 'place', words }] : misfits };
    })
    .sort((a, b) => distance(a) - distance(b));
}

function cure(claim: Claim, { volume, misfits: [misfit] }: Candidate): string[] {
  const { name } = volume.metadata;
  const inspect = `See the volume with ${command`kubectl describe pv ${name}`}.`;
  if (misfit?.about === 'place') {
    return [
      "Create a volume like it whose nodeAffinity names a node that accepts the pod, with its directory present there. A volume's nodeAffinity cannot be edited.",
      `If the data in ${name} is needed, the pod must run where that volume is, so bring that node back or let the pod onto it.`,
      inspect,
    ];
  }
  if (misfit?.about === 'released') {
    const free = command`kubectl patch pv ${name} --type merge -p '{"spec":{"claimRef":null}}'`;
    return [
      `The volume still holds the old claim's data. If the new claim may have it, free it with ${free}.`,
      inspect,
    ];
  }
  if (misfit?.about === 'taken') return [`A volume serves one claim only. ${createVolume(claim)}`, inspect];
  return [
    `${createVolume(claim)} Or create the claim again so that it fits: a Pending claim cannot be edited.`,
    inspect,
  ];
}

function createVolume(claim: Claim): string {
  const { resources, accessModes = [] } = claim.spec ?? {};
  return `Create a PersistentVolume of at least ${resources?.requests?.storage} with ${listOf(accessModes)} and ${describeClass(claim)}.`;
}

function withoutCandidates(claim: Claim, volumes: Volume[], view: ClusterView): { cause: string; next: string[] } {
  const { name } = claim.metadata;
  const wanted = claim.spec?.volumeName;
  if (wanted) {
    const [meant] = nearMatches(
      wanted,
      volumes.map(({ metadata }) => metadata.name),
    );
    return {
      cause: `The claim ${name} asks for the volume ${wanted} by name, and there is none.${meant ? ` Did you mean ${meant}?` : ''}`,
      next: ['Create that volume, or create the claim again with a volumeName from `kubectl get pv`, or with none.'],
    };
  }
  if (classNameOf(claim)) {
    return {
      cause: `The claim ${name} has the class ${classNameOf(claim)}, which creates no volumes (no-provisioner), and no PersistentVolume of that class exists.`,
      next: [createVolume(claim)],
    };
  }
  const classes = (view.list('StorageClass').value ?? []).filter(makesVolumes).map(({ metadata }) => metadata.name);
  const isUnset = claim.spec?.storageClassName === undefined;
  const reason = isUnset ? 'names no storage class and was given no default one' : 'has an empty storageClassName';
  const choose = classes.length
    ? `Create the claim again with a storageClassName that creates volumes: ${listOf(classes, 3, 'or')}.`
    : 'Install a storage driver with a default StorageClass. `kubectl get storageclass` shows what there is.';
  return {
    cause: `The claim ${name} ${reason}, so nothing creates a volume for it, and no free PersistentVolume without a class exists.`,
    next: [choose, createVolume(claim).replace('Create', 'Or create')],
  };
}
