import { FIX_KINDS } from '../../diagnosis/proposal.ts';
import { isNamedIn, kubernetesIdentity, rulesOnCluster } from '../../policy/approval.ts';
import type { ApprovalRule, Policy } from '../../policy/config.ts';
import type { Person } from '../../policy/people.ts';
import { admits } from '../../text/glob.ts';
import { type Check, note, ok } from './check.ts';

/** What one person may approve on one cluster. */
export function describeApprover(policy: Policy, person: Person): Check[] {
  const { fixes, cluster } = policy;
  const nothing = (why: string, remedy?: string) => [note(`may approve nothing on ${cluster}: ${why}`, remedy)];
  if (!fixes.enabled) return nothing('fixes are switched off');
  if (person.membership !== 'member') return nothing(`${person.membership}s never do`);
  const here = rulesOnCluster(policy);
  const own = here.filter((rule) => isNamedIn(rule, person));
  if (!own.length) return nothing('no rule names them', 'Add them to PODMEDIC_APPROVERS or fixes.approvers.');
  const identity = kubernetesIdentity(policy, person);
  if (fixes.kubernetesUsers && !identity) {
    return nothing('they are mapped to no Kubernetes user', 'Add them to fixes.kubernetesUsers.');
  }

  const checks = own.map((rule) => ok(`may approve ${reachOf(rule)} on ${cluster}`));
  const mayApprove = (kind: string) => own.some((rule) => admits(rule.fixes, kind));
  const paired = fixes.twoPeople.filter(mayApprove);
  if (paired.length) checks.push(note(`a second approver is needed for ${paired.join(', ')}`));
  if (!fixes.requests) checks.push(note('requests are switched off, so only the fixes that podmedic offers'));
  else if (mayApprove('scale') && !paired.includes('scale')) checks.push(note('scaling to 0 always takes two people'));
  for (const rule of here.filter(({ twoPeople, fixes }) => twoPeople && (fixes ?? FIX_KINDS).some(mayApprove))) {
    checks.push(note(`a second approver is needed for ${reachOf(rule)}`));
  }
  if (identity) checks.push(note(`each fix must also be allowed to the Kubernetes user ${identity.user}`));
  return checks;
}

function reachOf({ fixes, namespaces }: ApprovalRule): string {
  return `${fixes?.join(', ') ?? 'every fix'} in ${namespaces?.join(', ') ?? 'every namespace'}`;
}
