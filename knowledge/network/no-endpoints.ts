import type { ClusterView } from '../../src/diagnosis/cluster-view.ts';
import type { Verdict } from '../../src/diagnosis/finding.ts';
import type { ModeLogic } from '../../src/diagnosis/mode.ts';
import type { Service } from '../../src/network/addresses.ts';
import { hasSelector, ingressBackendsOf } from '../../src/network/backends.ts';
import { isKind, type Kinds, type KubeObject, type Pod } from '../../src/objects/kinds.ts';
import { containersOf, isFinished, isReady, templateOf } from '../../src/objects/pods.ts';
import { controllerOf, refOf, refTo, shortName } from '../../src/objects/ref.ts';
import { describeSelector, type Labels, matchesSelector } from '../../src/objects/selectors.ts';
import { nearMatches } from '../../src/text/near-match.ts';
import { command } from '../../src/text/shell.ts';
import { count, listOf, unique } from '../../src/text/words.ts';
import { findSlip, selectorProposals } from './support/selector-slip.ts';

export const logic: ModeLogic = {
  live({ subject: { object }, view }) {
    const verdict = isKind(object, 'Service')
      ? judge(object, view)
      : isKind(object, 'Ingress') && judgeBackends(object, view);
    // Many a Service is left over or not yet in use, so only a verdict that says otherwise is an alert.
    return verdict ? { aside: true, ...verdict } : undefined;
  },
};

function judge(service: Service, view: ClusterView): Verdict | undefined {
  const { name, namespace = '' } = service.metadata;
  const { selector = {}, type, publishNotReadyAddresses } = service.spec ?? {};
  if (type === 'ExternalName' || !hasSelector(service)) return undefined;
  const pods = view.list('Pod', namespace).value?.filter((pod) => !isFinished(pod));
  if (!pods) return undefined;
  const selected = pods.filter(({ metadata }) => matchesSelector(metadata.labels, { matchLabels: selector }));
  const [first] = selected;
  if (!first) return selectsNothing(service, pods, view);
  if (publishNotReadyAddresses || selected.some(isReady)) return judgePorts(service, selected);
  const stateOf = (pod: Pod) =>
    containersOf(pod).find(({ status }) => status?.state?.waiting)?.status?.state?.waiting?.reason ?? pod.status?.phase;
  return {
    confidence: 'certain',
    cause: `The Service ${name} selects ${count(selected.length, 'pod')}, but ${selected.length > 1 ? 'none is' : 'it is not'} ready, so traffic has nowhere to go.`,
    evidence: selected.slice(0, 3).map((pod) => `Pod ${pod.metadata.name} is not ready (${stateOf(pod)})`),
    next: [`Find out why with ${command`podmedic why pod/${first.metadata.name} -n ${namespace}`}.`],
    // What is wrong is the workload's own finding.
    advice: true,
  };
}

function selectsNothing(service: Service, pods: Pod[], view: ClusterView): Verdict {
  const { name, namespace = '' } = service.metadata;
  const matchLabels = service.spec?.selector ?? {};
  const selector = describeSelector({ matchLabels });
  const evidence = [
    pods.length
      ? `Selector ${selector} matches 0 of the ${count(pods.length, 'pod')} in ${namespace}`
      : `There is no pod in ${namespace}`,
  ];
  const workloads = (['Deployment', 'StatefulSet'] as const).flatMap(
    (kind): Kinds[typeof kind][] => view.list(kind, namespace).value ?? [],
  );
  const owner = workloads.find((it) => matchesSelector(templateOf(it)?.metadata?.labels, { matchLabels }));
  if (owner) {
    const object = shortName(refOf(owner));
    const isOff = owner.spec?.replicas === 0;
    return {
      confidence: 'certain',
      cause: `The Service ${name} has no pod behind it, as ${object} ${isOff ? 'is scaled to 0' : 'has no pods'}.`,
      evidence,
      next: [
        isOff
          ? `If that is not on purpose, start it with ${command`kubectl -n ${namespace} scale ${object} --replicas 1`}.`
          : `Find out why with ${command`podmedic why ${object} -n ${namespace}`}.`,
      ],
      advice: true,
    };
  }
  const slip = findSlip(
    matchLabels,
    pods.map(({ metadata }) => metadata.labels ?? {}),
  );
  const relabelled = workloads.length ? relabelledAmong(workloads, matchLabels, view) : undefined;
  const history = relabelled
    ? ` The pods of ${shortName(refOf(relabelled))} matched it until their labels were changed.`
    : '';
  const hint = slip ? ` The closest pods have ${slip.found} where it asks for ${slip.asked}.` : '';
  return {
    confidence: 'certain',
    cause: `The Service ${name} selects ${selector}, which matches no pod.${history}${hint}`,
    values: { service: name },
    evidence,
    aside: !(hadEndpoints(name, namespace, view) && (slip || relabelled || wasEdited(name, namespace, view))),
    next: slip && [`Correct the selector with ${command`kubectl -n ${namespace} edit service ${name}`}.`],
    proposals: selectorProposals(service, slip),
  };
}

/** The empty slice of a Service that has never had an endpoint is never written again. */
function hadEndpoints(name: string, namespace: string, view: ClusterView): boolean {
  const slices = view.list('EndpointSlice', namespace, `kubernetes.io/service-name=${name}`).value ?? [];
  return slices.some(({ metadata: { generation = 1 } }) => generation > 1);
}

function wasEdited(name: string, namespace: string, view: ClusterView): boolean {
  const changes = view.changes(refTo('Service', name, namespace)).value ?? [];
  return changes.some(
    ({ action, fields }) => action === 'changed' && fields.some(({ field }) => field.startsWith('selector')),
  );
}

/** A Deployment's earlier ReplicaSet still shows the labels that its pods had. */
function relabelledAmong(workloads: KubeObject[], matchLabels: Labels, view: ClusterView): KubeObject | undefined {
  const earlier = (view.list('ReplicaSet', workloads[0]?.metadata.namespace).value ?? []).filter((it) =>
    matchesSelector(templateOf(it)?.metadata?.labels, { matchLabels }),
  );
  return workloads.find(({ metadata }) => earlier.some((it) => controllerOf(it)?.uid === metadata.uid));
}

function judgePorts({ metadata: { name, namespace = '' }, spec }: Service, pods: Pod[]): Verdict | undefined {
  const ports = pods.flatMap((pod) => containersOf(pod).flatMap((container) => container.spec.ports ?? []));
  const targets = (spec?.ports ?? []).map(({ targetPort }) => targetPort);
  const unmatched = targets.filter((target) => typeof target === 'string' && !ports.some((it) => it.name === target));
  if (!unmatched.length) return undefined;
  const declared = unique(ports.map((it) => (it.name ? `${it.name} (${it.containerPort})` : `${it.containerPort}`)));
  return {
    confidence: unmatched.length === targets.length ? 'certain' : 'likely',
    cause: `The Service ${name} sends traffic to the targetPort named ${unmatched[0]}, but its pods have no port of that name. They declare ${listOf(declared) || 'no ports'}.`,
    evidence: [`The selector matches ${count(pods.length, 'pod')}, and none has a port named ${unmatched[0]}`],
    next: [
      `Set targetPort to the port's name or number with ${command`kubectl -n ${namespace} edit service ${name}`}.`,
    ],
  };
}

function judgeBackends(ingress: Kinds['Ingress'], view: ClusterView): Verdict | undefined {
  const { namespace } = ingress.metadata;
  // The AWS controller's actions, such as redirects, pose as Services with this port name.
  const names = ingressBackendsOf(ingress).flatMap(({ name, port }) => (port?.name === 'use-annotation' ? [] : name));
  const services = names.length ? view.list('Service', namespace).value : undefined;
  const existing = services?.map(({ metadata }) => metadata.name);
  const missing = existing && names.find((name) => !existing.includes(name));
  if (!missing) return undefined;
  const [meant] = nearMatches(missing, existing);
  return {
    confidence: 'certain',
    cause: `The Ingress sends traffic to the Service ${missing}, which does not exist.${meant ? ` Did you mean ${meant}?` : ''}`,
    evidence: [`Services in ${namespace}: ${listOf(existing, 5) || 'none'}`],
    wording: { next: ['Create the Service, or correct the backend with `kubectl -n {namespace} edit {object}`.'] },
    tier: 'secondary',
  };
}
