import type { Remedy } from '../remedy/remedy.ts';
import { listOf } from '../text/words.ts';
import { isNamedIn, namesAnyone, namespacesOf, rulesCovering, rulesForRemedy, rulesOnCluster } from './approval.ts';
import type { Policy } from './config.ts';
import { type Channel, isChannel, type Person } from './people.ts';
import { readersOf, takesEverything } from './routing.ts';
import { isWatched } from './scope.ts';

export interface Principal {
  person: Person;
  /** Where they ask. Approving, pausing and resuming don't depend on it. */
  channel?: Channel;
  /** The whole channel sees the answer, so the person's own rights don't count. */
  isPublic?: boolean;
}

/** An undefined namespace stands for what has none, such as a node. */
interface Place {
  namespace: string | undefined;
  /** The channel of its message. Whoever sees a card may act on it. */
  postedIn?: string;
}

/** Each action, and what it is done to. */
interface Scopes {
  /** Get any answer at all. */
  ask: undefined;
  read: Place;
  /** Without a place: a mode everywhere, or the whole cluster. */
  mute: Place | undefined;
  approve: { remedy: Remedy; overridesOwner?: boolean };
  pause: undefined;
  resume: { pausedBy: string | undefined };
}

export type Decision = { allowed: true; why?: undefined } | { allowed: false; why: string };

type Rule<Action extends keyof Scopes> = (policy: Policy, who: Principal, scope: Scopes[Action]) => string | undefined;

/** Each gives the reason for a refusal. */
const RULES: { [Action in keyof Scopes]: Rule<Action> } = { ask, read, mute, approve, pause, resume };

/** The one answer to who may do what. */
export function can<Action extends keyof Scopes>(
  policy: Policy,
  principal: Principal,
  action: Action,
  scope: Scopes[Action],
): Decision {
  const why = RULES[action](policy, principal, scope);
  return why === undefined ? { allowed: true } : { allowed: false, why };
}

function ask({ slack }: Policy, { person, channel }: Principal): string | undefined {
  const isAllowedShare = !!channel && slack.sharedChannels.some((idOrName) => isChannel(channel, idOrName));
  if (channel?.isShared && !isAllowedShare)
    return 'podmedic does not answer in channels shared with other organisations. Ask in a channel of your own.';
  if (person.membership === 'outsider' && !isAllowedShare)
    return 'podmedic answers only members of this workspace. Ask one of them.';
  if (person.membership === 'guest' && !slack.allowGuests)
    return 'podmedic does not answer guests. Ask a member of this workspace.';
  return undefined;
}

/** Says the same whether or not the namespace exists. */
function read(policy: Policy, who: Principal, place: Place): string | undefined {
  const { namespace } = place;
  const barred = ask(policy, who);
  if (barred || isWherePosted(who, place)) return barred;
  if (namespace !== undefined && !isWatched(policy, namespace))
    return `podmedic's config leaves out the namespace ${namespace} on ${policy.cluster}, so it gets no alerts and no answers. Whoever runs podmedic can change that under watch.`;
  if (isChannelsOwn(policy, who, namespace) || (!who.isPublic && approves(policy, who, namespace))) return undefined;
  const what = namespace ? `the namespace ${namespace}` : 'nodes';
  const hint = getsByCondition(policy, who)
    ? ' A card that comes here by a label, a mode or a severity gives no right to ask.'
    : '';
  return `This channel may not ask about ${what} on ${policy.cluster}. Ask in the channel that gets its alerts.${hint}`;
}

function mute(policy: Policy, who: Principal, place: Place | undefined): string | undefined {
  const barred = ask(policy, who);
  if (barred) return barred;
  if (who.person.membership !== 'member') return 'Only members of this workspace can mute or unmute. Ask one of them.';
  const isOwn = place && (isWherePosted(who, place) || isChannelsOwn(policy, who, place.namespace));
  if (isOwn || approves(policy, who, place?.namespace)) return undefined;
  return "Only an approver can mute or unmute beyond this channel's own namespaces. Add `-n` with one of those.";
}

function approve(policy: Policy, { person }: Principal, { remedy, overridesOwner }: Scopes['approve']) {
  if (person.membership === 'guest') return 'guests cannot approve fixes';
  if (person.membership === 'outsider') return 'only members of this workspace can approve fixes';
  const own = rulesForRemedy(policy, remedy).filter((rule) => isNamedIn(rule, person));
  if (own.some(({ patchGitOps }) => patchGitOps || !overridesOwner)) return undefined;
  if (own.length) return `a GitOps tool or an operator would revert this, and ${person.name}'s rule lacks patchGitOps`;
  const namespaces = namespacesOf(remedy).map((namespace) => namespace ?? '');
  const place = namespaces.includes('') ? 'across all namespaces' : `in ${listOf(namespaces)}`;
  return `only approvers may make this fix ${place} on ${policy.cluster}, and ${person.name} is not one`;
}

function pause(policy: Policy, { person }: Principal): string | undefined {
  if (rulesOnCluster(policy).some((rule) => isNamedIn(rule, person))) return undefined;
  return `Only approvers can pause or resume fixes on ${policy.cluster}. Ask one of them.`;
}

/** Any approver may pull the brake. Releasing someone else's takes an approver of the whole cluster, if it has one. */
function resume(policy: Policy, who: Principal, { pausedBy }: Scopes['resume']): string | undefined {
  const isReserved = pausedBy !== who.person.id && rulesCovering(policy, { namespace: undefined }).some(namesAnyone);
  const refusal = pause(policy, who);
  if (refusal || !isReserved || approves(policy, who, undefined)) return refusal;
  return `Only whoever paused them, or an approver for the whole of ${policy.cluster}, can resume fixes. \`status\` says who paused them.`;
}

function approves(policy: Policy, { person }: Principal, namespace: string | undefined): boolean {
  return rulesCovering(policy, { namespace }).some((rule) => isNamedIn(rule, person));
}

function isWherePosted({ channel }: Principal, { postedIn }: Place): boolean {
  return !!channel && channel.id === postedIn;
}

function getsByCondition({ routes, teams }: Policy, { channel }: Principal): boolean {
  const rules = [...routes.filter((rule) => !takesEverything(rule)), ...teams.filter(({ labels }) => labels)];
  return !!channel && rules.some((rule) => isChannel(channel, rule.channel));
}

function isChannelsOwn(policy: Policy, { channel }: Principal, namespace: string | undefined): boolean {
  return (
    channel?.isShared !== undefined && readersOf(policy, namespace).some((idOrName) => isChannel(channel, idOrName))
  );
}
