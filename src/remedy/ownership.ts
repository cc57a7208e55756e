import type { Subject } from '../diagnosis/subject.ts';
import { workloadKindOf } from '../kinds/registry.ts';
import { groupOf, type KubeObject, RESOURCES } from '../objects/kinds.ts';
import { controllerOf } from '../objects/ref.ts';
import { APPLICATION_NOUNS, deployerOf, type Owner } from './deployers.ts';
import type { PlanOptions } from './draft.ts';
import type { Remedy } from './remedy.ts';
import { changesTemplate, type Step } from './step.ts';
import { workloadOf } from './workload.ts';

function isOfCustomGroup({ apiVersion }: { apiVersion: string }): boolean {
  return !RESOURCES.some((resource) => groupOf(resource.apiVersion) === groupOf(apiVersion));
}

/** Not every operator marks itself as the controller: OLM doesn't. */
function customOwnerOf(object: KubeObject): { kind: string; name: string } | undefined {
  const { labels = {}, ownerReferences = [] } = object.metadata;
  const owner = [controllerOf(object) ?? [], ownerReferences].flat().find(isOfCustomGroup);
  const [kind = 'ClusterServiceVersion', name] = [labels['olm.owner.kind'], labels['olm.owner']];
  return owner ?? (name ? { kind, name } : undefined);
}

function operatorOf({ object, children, pods }: Subject): Owner | undefined {
  // Some custom kinds hold their own pod template, as a Deployment does.
  const runsPods = isOfCustomGroup(object) && !workloadKindOf(object) && children.length + pods.length > 0;
  const resource = runsPods ? { kind: object.kind, name: object.metadata.name } : customOwnerOf(object);
  if (!resource) return undefined;
  const application = `${resource.kind} ${resource.name}`;
  if (resource.kind === 'ClusterServiceVersion') {
    const consequence = "it reverts a manual change, so make the change in its Subscription's spec.config";
    return { tool: 'OLM', application, consequence };
  }
  const consequence = `it will probably revert a manual change, so make the change in the ${resource.kind}`;
  return { tool: 'an operator', application, consequence };
}

/** Whatever else writes this workload's spec. An operator comes first, as it is the nearest to the pods. */
export function ownerOf(subject: Subject): Owner | undefined {
  return operatorOf(subject) ?? deployerOf(subject.object);
}

/** Helm alone does nothing until a person runs it. */
export function revertsChanges(owner: Owner | undefined): owner is Owner {
  return !!owner && owner.tool !== 'Helm';
}

/** The tools whose way from Git to the cluster podmedic can follow. */
export function syncsFromGit({ tool }: Pick<Owner, 'tool'>): boolean {
  return tool === 'Argo CD' || tool === 'Flux';
}

/** Those tools compare only what Git declares, so they leave a restart's stamp alone. */
export function revertsStep(owner: Owner | undefined, step: Step): owner is Owner {
  return revertsChanges(owner) && changesTemplate(step) && !(step.type === 'restart' && syncsFromGit(owner));
}

/** Whether a change that this owner would revert can still be made, by a patch or by a pull request. */
export function hasWayPast(owner: Owner, { patchGitOps, opensPullRequests }: PlanOptions): boolean {
  return patchGitOps || (!!opensPullRequests && syncsFromGit(owner));
}

export function describeOwner({ tool, application, consequence }: Owner): string {
  return `Managed by ${tool} (${APPLICATION_NOUNS[tool] ?? ''}${application}): ${consequence}.`;
}

/** What a report says of the owner. Helm matters only beside a change that it would reset. */
export function noteOnOwner(subject: Subject, remedies: Remedy[]): string | undefined {
  const owner = ownerOf(subject);
  const warning = owner && describeOwner(owner);
  const isWarnedOf = remedies.some(({ warnings }) => warnings.some((text) => text === warning));
  return revertsChanges(owner) || isWarnedOf ? warning : undefined;
}

/** Helm, Argo CD and Flux count revisions of their own, so under any owner a number says whose it is. */
export function nameRevision(subject: Subject, number: number): string {
  return `${ownerOf(subject) ? `the ${workloadOf(subject).kind}'s ` : ''}revision ${number}`;
}
