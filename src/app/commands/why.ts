import { firingAlerts, gravestFirst } from '../../incident/alerts.ts';
import { type Incident, isLive } from '../../incident/incident.ts';
import type { FailureFate, Whereabouts } from '../../incident/post.ts';
import type { ObjectRef } from '../../objects/ref.ts';
import { can } from '../../policy/can.ts';
import { listingScopes } from '../../policy/scope.ts';
import { describeObject } from '../../render/phrases.ts';
import { InputError } from '../../text/errors.ts';
import { listOf } from '../../text/words.ts';
import type { ClusterContext, Needs } from '../context.ts';
import { checkUpReports } from '../diagnosing/check-up.ts';
import type { Collector } from '../diagnosing/collector.ts';
import type { Diagnosis } from '../diagnosing/diagnose.ts';
import { type Matches, parseTarget, search } from '../diagnosing/search.ts';
import { diagnoseUnderPolicy } from '../diagnosing/under-policy.ts';
import { leadingReport, settleOf } from '../incidents/observation.ts';
import { alertsWithoutObject } from '../state/alerts.ts';
import type { Asker } from '../state/calls.ts';
import { currentIncident, recentIncidents } from '../state/incidents.ts';
import { queueReconcile } from '../state/work.ts';
import { readableNamespaces, whyNotNamespace } from './namespace.ts';
import { insist, principalOf, readableBy } from './principal.ts';

interface Found extends Matches {
  /** Of that very name, outside the namespace that was given. */
  elsewhere?: ObjectRef[];
  isNamespace?: boolean;
  /** A pod or workload of that name is gone, and this was its incident. */
  gone?: { name: string; incident: Incident };
}

export async function find(context: ClusterContext, asker: Asker, words: string, namespace?: string): Promise<Found> {
  const { urgentReader, policy } = context;
  const principal = await principalOf(context, asker);
  const mayRead = readableBy(context, principal);
  const alertsCalled = async (name: string) =>
    (await alertsWithoutObject(context).catch(() => [])).filter(
      (ref) =>
        ref.name.toLowerCase() === name && mayRead(ref.namespace) && (namespace ?? ref.namespace) === ref.namespace,
    );
  // A cluster may serve a kind called Alert too.
  const alerts = words.startsWith('alert/') ? await alertsCalled(words.slice('alert/'.length)) : [];
  if (alerts.length) return { exact: alerts, partial: [], near: [] };
  const target = await parseTarget(urgentReader, words, namespace);
  const isAboutNode = /^(no|nodes?)$/i.test(target.kind ?? '');
  if (isAboutNode) insist(can(policy, principal, 'read', { namespace: undefined }));
  if (namespace && target.namespace !== namespace)
    throw new InputError(`That names both ${target.namespace} and ${namespace}. Give one namespace.`);
  const mayShow = (ref: ObjectRef) => mayRead(ref.namespace);
  const readable = listingScopes(policy).filter((scope) => !scope || mayRead(scope));
  const inOtherNamespaces = async () =>
    target.namespace ? (await search(urgentReader, target, readable, mayShow)).exact : [];
  const refusal = !isAboutNode && target.namespace && (await whyNotNamespace(context, principal, target.namespace));
  if (refusal) {
    const places = (await inOtherNamespaces().catch(() => [])).map(describeObject);
    throw new InputError(places.length ? `${refusal} There is ${listOf(places)}.` : refusal);
  }
  const matches = await search(urgentReader, target, target.namespace ? [target.namespace] : readable, mayShow);
  if (matches.exact.length) return matches;
  const exact = await alertsCalled(words);
  if (exact.length) return { exact, partial: [], near: [] };

  const wasCalledSo = ({ ref, pods, phase }: Incident) =>
    pods.includes(target.name) ||
    (phase.name === 'resolved' && phase.ending.how === 'deleted' && ref.name === target.name);
  const incident = (await recentIncidents(context).catch(() => [])).find(
    (it) => wasCalledSo(it) && mayShow(it.ref) && (target.namespace ?? it.ref.namespace) === it.ref.namespace,
  );
  const isBare = !target.kind && !target.namespace;
  return {
    ...matches,
    elsewhere: matches.partial.length ? [] : await inOtherNamespaces(),
    isNamespace: isBare && (await readableNamespaces(context, principal)).includes(target.name),
    gone: incident && { name: target.name, incident },
  };
}

/** `alertName` is that of a pasted alert, which asks for a check-up as one that is firing does. */
export async function why(context: ClusterContext, asker: Asker, ref: ObjectRef, isShared = false, alertName?: string) {
  const { policy, urgentReader } = context;
  const principal = await principalOf(context, asker, isShared);
  insist(can(policy, principal, 'read', { namespace: ref.namespace }));
  const mayRead = readableBy(context, principal);
  const { collector, diagnosed } = await diagnoseUnderPolicy(context, ref, {
    asked: true,
    isPrivate: !isShared,
    readsRunningLog: true,
    mayRead,
    reader: urgentReader,
  });
  if (!diagnosed)
    throw new InputError(`${describeObject(ref)} no longer exists. Ask about its workload, or try \`scan\`.`);
  const { subject, reports } = diagnosed;
  // A made-up button could give a node any namespace.
  insist(can(policy, principal, 'read', { namespace: subject.ref.namespace }));
  const fate = await fateOfFailure(context, collector, diagnosed).catch((): FailureFate => ({ is: 'unknown' }));
  const canOpen = !!leadingReport(diagnosed);
  const firing = gravestFirst(firingAlerts(fate?.is === 'incident' ? fate.incident : undefined));
  const alert = alertName
    ? (firing.find(({ name }) => name === alertName) ?? { name: alertName, startsAt: 0 })
    : firing[0];
  if (canOpen || !alert) return { subject, reports, alert: fate, canOpen };
  const checkup = await checkUpReports(context, collector, diagnosed, { alert, firing, mayRead });
  return { subject, reports: checkup, alert: firing.length ? fate : undefined, canOpen: firing.length > 0 };
}

async function fateOfFailure(
  context: ClusterContext,
  collector: Collector,
  diagnosed: Diagnosis,
): Promise<FailureFate | undefined> {
  const { subject, reports } = diagnosed;
  const incident = await currentIncident(context, subject.ref);
  const isFailing = !!leadingReport(diagnosed);
  if (incident && (isLive(incident) || !isFailing))
    return { is: 'incident', incident, post: await whereaboutsOf(context, incident) };
  if (!isFailing) return reports.length ? { is: 'only-when-asked' } : undefined;
  if ((await settleOf(collector, subject, 'none')) === undefined) return { is: 'churn' };
  // Kubernetes may drop or delay the event that would have been the trigger.
  await queueReconcile(context, subject.ref, 'person');
  return { is: 'new' };
}

export async function whereaboutsOf(
  { store, chat }: Needs<'store' | 'chat'>,
  incident: Incident,
): Promise<Whereabouts | undefined> {
  const { channel, ts } = (incident.post && (await store.posts.get(incident.post.id))) ?? {};
  return channel ? { channel, link: ts && chat.linkTo({ channel, ts }) } : undefined;
}
