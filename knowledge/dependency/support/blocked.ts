import { stringify } from 'yaml';
import { type Block, type Connection, isPod } from '../../../src/network/policies.ts';
import type { Pod } from '../../../src/objects/kinds.ts';
import { refOf } from '../../../src/objects/ref.ts';
import { describeRequirement, describeSelector, type Labels } from '../../../src/objects/selectors.ts';
import { command } from '../../../src/text/shell.ts';
import { listOf } from '../../../src/text/words.ts';
import type { Judgement, Scene } from './trace.ts';

/** Labels that differ from one pod or release to the next. */
const TRANSIENT_LABEL = /hash|pod-name|pod-index|controller-uid|job-name|version|chart|generation/;
/** Transient too, but often all that a Job's pod has. */
const JOB_LABELS = ['job-name', 'batch.kubernetes.io/job-name'];

/** Something answered, so the packets got through. */
export const WAS_ANSWERED = ['gateway', 'not-ready'];

/** Most network plugins drop what a policy forbids, and only some refuse it. */
export function hedged({ call }: Scene, judgement: Judgement): Judgement {
  return call.failure === 'timeout' ? judgement : { ...judgement, confidence: 'likely' };
}

/** `callee` completes "calls to …", such as "cluster DNS". */
export function judgeBlock({ mayRead, call }: Scene, block: Block, callee: string): Judgement {
  const { direction, policy, others, connection } = block;
  const { name, namespace = '' } = policy.metadata;
  // It minds the reader's rights itself, as the policy and the callee may be in different namespaces.
  const base = { id: 'network.policy-blocked', isExplained: true, about: undefined };
  if (!mayRead(namespace))
    return { ...base, cause: "A NetworkPolicy on the other side does not admit this pod's calls." };

  const isOwn = namespace === call.container.pod.metadata.namespace;
  const thePolicy = `The NetworkPolicy ${name}${isOwn ? '' : ` in ${namespace}`}`;
  const look = `See it with ${command`kubectl -n ${namespace} describe networkpolicy ${name}`}.`;
  const forbids = direction === 'Egress' ? `does not let this pod call ${callee}` : `keeps this pod from ${callee}`;
  const isPeerHidden = isPod(connection.to) && !mayRead(connection.to.metadata.namespace);
  // Every cluster's DNS has much the same labels, so they are nobody's secret.
  if (isPeerHidden && connection.protocol === 'TCP')
    return {
      ...base,
      cause: `${thePolicy} does not let this pod make that call.`,
      next: [look],
      causedBy: refOf(policy),
    };

  const selects = describeSelector(policy.spec?.podSelector ?? {}) || 'every pod';
  const also = others.map(({ metadata }) => metadata.name);
  return {
    ...base,
    cause: `${thePolicy} ${forbids}: ${describeMiss(block)}.`,
    evidence: [
      `${name} selects ${selects} in ${namespace} for ${direction.toLowerCase()}`,
      ...(also.length
        ? [`${listOf(also)} ${also.length > 1 ? 'select' : 'selects'} the same pods, with no rule for this call either`]
        : []),
    ],
    next: [...labelStep(block), ...ruleSteps(block), look],
    causedBy: refOf(policy),
    proposals: [{ kind: 'rollback' }],
  };
}

function describeMiss({ direction, miss, connection: { port, protocol, from, to } }: Block): string {
  const isIngress = direction === 'Ingress';
  const peer = isIngress ? from : to;
  const thePeer = isIngress ? 'this pod' : 'the pod that it calls';
  const allows = isIngress ? 'it admits' : 'it allows';
  const call = port ? `port ${port}/${protocol}` : 'it';
  if (protocol === 'UDP' && !isIngress && (miss.type !== 'port' || !miss.allowed.some((it) => it.startsWith('53/'))))
    return miss.type === 'no-rules' || !('wanted' in miss) || !/dns|kube-system/.test(describeSelector(miss.selector))
      ? `no rule allows ${call} to it`
      : `${allows} ${describeRequirement(miss.wanted)}, where DNS has ${has(miss)}`;
  switch (miss.type) {
    case 'no-rules':
      return `it has no rules, so it denies all ${direction.toLowerCase()}`;
    case 'port':
      return `${allows} only ${listOf(miss.allowed, 4)}, and the call goes to the pod's ${call}`;
    case 'label':
      return `${allows} pods with ${describeSelector(miss.selector)}, and ${thePeer} has ${has(miss)}`;
    case 'namespace-label':
      return `${allows} namespaces with ${describeSelector(miss.selector)}, and ${namespaceOf(peer)} has ${has(miss)}`;
    case 'own-namespace-only':
      return `its podSelector has no namespaceSelector, so it means only its own namespace, and ${thePeer} is in ${namespaceOf(peer)}`;
    case 'range':
      return miss.isExcepted ? `it excepts the range ${miss.cidr}` : `${allows} only the range ${miss.cidr}`;
    case 'pods-only':
      return 'its rules name only pods, and the call leaves the cluster';
  }
}

function has({ wanted: { key }, actual }: { wanted: { key: string }; actual?: string }): string {
  return actual === undefined ? `no label ${key}` : `${key}=${actual}`;
}

function namespaceOf(peer: Connection['to']): string {
  return (isPod(peer) && peer.metadata.namespace) || 'its namespace';
}

function labelStep({ direction, miss }: Block): string[] {
  if (direction !== 'Ingress' || miss.type !== 'label') return [];
  return [`If this pod is one of those that the policy means, give it the label ${describeRequirement(miss.wanted)}.`];
}

function identityOf({ metadata: { labels = {} } }: Pod): Labels {
  const all = Object.entries(labels);
  const lasting = all.filter(([key]) => !TRANSIENT_LABEL.test(key));
  return Object.fromEntries(lasting.length ? lasting : all.filter(([key]) => JOB_LABELS.includes(key)).slice(0, 1));
}

function ruleSteps(block: Block): string[] {
  const ends = [block.connection.from, block.connection.to].filter(isPod);
  const keysOf = (pod: Pod) => Object.keys(identityOf(pod));
  // An empty selector means every pod of the namespace.
  const nameless = ends.filter((pod) => !keysOf(pod).length).map(({ metadata }) => `the pod ${metadata.name}`);
  if (nameless.length)
    return [
      `If the call is meant to be made, first give ${listOf(nameless)} a label that lasts, such as app, in the pod template or manifest. A rule needs one to admit this call alone.`,
    ];
  const isByJob = ends.flatMap(keysOf).some((key) => JOB_LABELS.includes(key));
  return [
    'If the call is meant to be made, this is the narrowest rule that admits it:',
    narrowestPolicy(block),
    ...(isByJob ? ['It holds for this Job alone. For the runs of a CronJob, use a label from its pod template.'] : []),
  ];
}

/** Policies add up, so one more admits this call and loosens nothing else. */
function narrowestPolicy({ direction, policy, connection: { from, to, port, protocol } }: Block): string {
  const { name, namespace } = policy.metadata;
  const [own, other] = direction === 'Ingress' && isPod(to) ? [to, from] : [from, to];
  const inNamespace = (it = 'kube-system') => ({ matchLabels: { 'kubernetes.io/metadata.name': it } });
  const outside = (address = 'ADDRESS') => ({ ipBlock: { cidr: `${address}/${address.includes(':') ? 128 : 32}` } });
  const peer = isPod(other)
    ? {
        ...(other.metadata.namespace !== namespace && { namespaceSelector: inNamespace(other.metadata.namespace) }),
        podSelector: { matchLabels: identityOf(other) },
      }
    : protocol === 'UDP'
      ? { namespaceSelector: inNamespace() }
      : outside(other.address);
  const protocols = protocol === 'UDP' ? ['UDP', 'TCP'] : ['TCP'];
  const ports = protocols.map((each) => ({ protocol: each, port: port ?? 'PORT' }));
  const rules = direction === 'Ingress' ? { ingress: [{ from: [peer], ports }] } : { egress: [{ to: [peer], ports }] };
  const suffix =
    protocol === 'UDP'
      ? 'dns'
      : (Object.values(identityOf(from))[0]
          ?.toLowerCase()
          .replace(/[^a-z\d]/g, '-') ?? 'call');
  // A policy isolates what it selects, so this one keeps to pods that are isolated already.
  const isolated = policy.spec?.podSelector;
  const podSelector = { ...isolated, matchLabels: { ...identityOf(own), ...isolated?.matchLabels } };
  return stringify({
    apiVersion: 'networking.k8s.io/v1',
    kind: 'NetworkPolicy',
    metadata: { name: `${name}-allow-${suffix}`, namespace },
    spec: { podSelector, policyTypes: [direction], ...rules },
  });
}
