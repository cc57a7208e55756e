import type { FixKind } from '../diagnosis/proposal.ts';
import type { Remedy } from '../remedy/remedy.ts';
import { admits } from '../text/glob.ts';
import { unique } from '../text/words.ts';
import type { ApprovalRule, Policy } from './config.ts';
import type { Person } from './people.ts';

interface Act {
  /** Undefined for what spans the cluster, which only a rule without namespaces covers. */
  namespace: string | undefined;
  kind?: FixKind;
}

export function rulesCovering({ fixes, cluster }: Policy, { namespace, kind }: Act): ApprovalRule[] {
  return fixes.approvers.filter(
    (rule) =>
      admits(rule.clusters, cluster) && admits(rule.namespaces, namespace) && (!kind || admits(rule.fixes, kind)),
  );
}

export function rulesOnCluster({ fixes, cluster }: Policy): ApprovalRule[] {
  return fixes.approvers.filter((rule) => admits(rule.clusters, cluster));
}

export const namesAnyone = ({ users, groups }: ApprovalRule) => users.length + groups.length > 0;

export function isNamedIn({ users, groups }: ApprovalRule, person: Person): boolean {
  return (
    person.membership === 'member' && (users.includes(person.id) || groups.some((id) => person.groups.includes(id)))
  );
}

/** A grant may be for another namespace or the whole cluster, and victims may be in other namespaces. */
export function namespacesOf({ target, steps }: Remedy): (string | undefined)[] {
  const reached = steps.map((step) => ('manifest' in step ? step.manifest.metadata : step.target).namespace);
  return unique([target.namespace, ...reached]);
}

function actsOf(remedy: Remedy): Act[] {
  return namespacesOf(remedy).map((namespace) => ({ namespace, kind: remedy.kind }));
}

/** The rules under which the whole of a remedy may be approved. */
export function rulesForRemedy(policy: Policy, remedy: Remedy): ApprovalRule[] {
  const covering = actsOf(remedy).map((act) => rulesCovering(policy, act));
  return policy.fixes.approvers.filter((rule) => covering.every((rules) => rules.includes(rule)));
}

/** Whether the remedy could also restart pods there, and still be approved by everyone who may approve it now. */
export function reachesInto(policy: Policy, remedy: Remedy, namespace: string | undefined): boolean {
  const there = rulesCovering(policy, { namespace, kind: remedy.kind });
  const approving = rulesForRemedy(policy, remedy).filter(namesAnyone);
  return approving.every((rule) => there.includes(rule));
}

export function approvalsNeeded(policy: Policy, remedy: Remedy): number {
  const rules = actsOf(remedy).flatMap((act) => rulesCovering(policy, act));
  const stopsAll = remedy.kind === 'scale' && remedy.steps.some((step) => step.type === 'scale' && !step.after);
  return stopsAll || policy.fixes.twoPeople.includes(remedy.kind) || rules.some(({ twoPeople }) => twoPeople) ? 2 : 1;
}

/** Undefined when the person is mapped to nobody. */
export function kubernetesIdentity({ fixes }: Policy, person: Person): { user: string; groups: string[] } | undefined {
  const { users, byEmail, emailPrefix = '' } = fixes.kubernetesUsers ?? {};
  const mapped = users?.[person.id];
  const user = mapped?.user ?? (byEmail && person.email ? emailPrefix + person.email : undefined);
  return user ? { user, groups: [...(mapped?.groups ?? []), 'system:authenticated'] } : undefined;
}
