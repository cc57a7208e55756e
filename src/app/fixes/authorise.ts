import { type Offer, type Origin, overridesOwner, type Signer } from '../../fix/fix.ts';
import { kubernetesIdentity, rulesForRemedy } from '../../policy/approval.ts';
import { can } from '../../policy/can.ts';
import type { ApprovalRule, Policy } from '../../policy/config.ts';
import type { Person } from '../../policy/people.ts';
import { redact } from '../../redact/redact.ts';
import { accessNeeded } from '../../remedy/access.ts';
import type { Remedy } from '../../remedy/remedy.ts';
import { messageOf } from '../../text/errors.ts';
import { unique } from '../../text/words.ts';
import type { Needs } from '../context.ts';

export function signerOf({ id, name }: Person): Signer {
  return { id, name: redact(name) };
}

/** Slack rations the reading of groups, so it is asked only about those that could put the person under these rules. */
export function whoIs({ chat }: Needs<'chat'>, user: string, rules: ApprovalRule[], fresh = false): Promise<Person> {
  const groups = rules.flatMap(({ users, groups }) => (users.includes(user) ? [] : groups));
  return chat.person(user, unique(groups), fresh);
}

export async function whyWritesAreOff(context: Needs<'policy' | 'installation'>): Promise<string | undefined> {
  const { fixes, slack } = context.policy;
  if (!fixes.enabled) return 'fixes are switched off';
  const { pause } = await context.installation();
  if (!pause) return undefined;
  const why = pause.by ? 'fixes are paused' : 'fixes are paused, because Redis lost its data';
  return `${why}; an approver can run \`${slack.command} resume\``;
}

/** What was done before requests were switched off can still be undone. */
export function whyRequestsAreOff({ fixes }: Policy, { request }: Origin, { undoes }: Pick<Offer, 'undoes'>) {
  return request && !undoes && !fixes.requests ? 'requests are switched off' : undefined;
}

/** Asks Slack and the cluster afresh. When a check cannot be made, the answer is no. */
export async function authorise(
  context: Needs<'chat' | 'policy' | 'urgentReader'>,
  user: string,
  { remedy, delivery }: Pick<Offer, 'remedy' | 'delivery'>,
): Promise<{ signer: Signer; refusal?: string }> {
  let signer = { id: user, name: redact(user) };
  try {
    const overrides = overridesOwner(delivery);
    const rules = rulesForRemedy(context.policy, remedy);
    const isNamed = rules.some(({ users, patchGitOps }) => users.includes(user) && (patchGitOps || !overrides));
    const person = await whoIs(context, user, isNamed ? [] : rules, true);
    signer = signerOf(person);
    const { why } = can(context.policy, { person }, 'approve', { remedy, overridesOwner: overrides });
    return { signer, refusal: why ?? (await whyKubernetesRefuses(context, person, remedy)) };
  } catch (error) {
    return { signer, refusal: `podmedic could not check who may approve this (${messageOf(error)})` };
  }
}

async function whyKubernetesRefuses(
  { policy, urgentReader }: Needs<'policy' | 'urgentReader'>,
  person: Person,
  remedy: Remedy,
): Promise<string | undefined> {
  if (!policy.fixes.kubernetesUsers) return undefined;
  const identity = kubernetesIdentity(policy, person);
  if (!identity) return `${person.name} is mapped to no Kubernetes user`;
  for (const access of accessNeeded(remedy)) {
    if (await urgentReader.allowed({ ...identity, ...access })) continue;
    const resource = [access.resource, access.subresource].filter(Boolean).join('/');
    return `the Kubernetes user ${identity.user} may not ${access.verb} ${resource} ${access.namespace ? `in ${access.namespace}` : 'across the cluster'}`;
  }
  return undefined;
}

/** The user groups and users who may approve it. */
export function approversOf(policy: Policy, { delivery, remedy }: Offer): string[] {
  const rules = rulesForRemedy(policy, remedy).filter(({ patchGitOps }) => patchGitOps || !overridesOwner(delivery));
  return unique(rules.flatMap(({ users, groups }) => [...groups, ...users]));
}
