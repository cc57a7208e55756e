import type { Service } from '../../../src/network/addresses.ts';
import { hasSelector, isServing, podsBehind } from '../../../src/network/backends.ts';
import { isHeadless, usesClusterDns } from '../../../src/network/resolve.ts';
import { type Pod, timeOf } from '../../../src/objects/kinds.ts';
import { describeDuration } from '../../../src/text/duration.ts';
import { listOf } from '../../../src/text/words.ts';
import { judgeAiling } from './look-up.ts';
import { meantHost, whatBecameOf } from './meant-host.ts';
import { hostProposals, type Judgement, serviceName, settingProposals, type Trace } from './trace.ts';
import { judgeRecovered, judgeUnavailable } from './unavailable.ts';
import { NO_ANSWER } from './words.ts';

const ID = 'dependency.name-not-found';

/** Why a name does not resolve, once the resolver is known to be within reach. */
export function judgeName(trace: Trace): Judgement {
  const { destination, call, view } = trace;
  const { pod } = call.container;
  const isInside = destination.type === 'service' || destination.type === 'missing';
  if (destination.type === 'service' && !usesClusterDns(pod)) return outsideClusterDns(pod);
  if (call.failure === 'no-answer') return judgeAiling(trace, NO_ANSWER);
  if (destination.type === 'service') return judgeExisting(trace, destination.service, destination.hostname);

  const alias = destination.aliases.findLast(({ metadata }) => trace.mayRead(metadata.namespace));
  const leads = alias ? `The ${serviceName(trace, alias)} is an ExternalName for ${destination.host}. ` : '';
  const meant = destination.aliases.length ? undefined : meantHost(trace);
  const hint = meant ? ` ${meant.says}` : '';
  const base = {
    id: ID,
    isExplained: isInside || !!meant,
    next: meant && [`Set the host${trace.setting ? ` in ${trace.setting.where}` : ''} to ${meant.host}.`],
    proposals: [...(meant?.isSure ? hostProposals(trace, meant.host) : []), ...settingProposals(trace)],
  };
  if (destination.type === 'missing') {
    const { service, namespace } = destination.name;
    const cause = `${leads}There is no Service ${service} in ${namespace}.${hint || whatBecameOf(trace, destination.name)}`;
    const services = trace.mayRead(namespace) ? view.list('Service', namespace).value : undefined;
    const names = services?.map(({ metadata }) => metadata.name);
    const evidence = names && [`Services in ${namespace}: ${listOf(names, 6) || 'none'}`];
    return { ...base, cause, evidence };
  }
  if (destination.type === 'unknown') return { ...base, cause: `The Services could not be read: ${destination.why}.` };
  const upstream =
    call.failure === 'try-again' ? 'the resolvers beyond cluster DNS gave no answer' : 'DNS has no address for it';
  return { ...base, cause: `${leads}That is no name of a Service in this cluster, and ${upstream}.${hint}` };
}

function outsideClusterDns({ spec }: Pod): Judgement {
  const [reason, policy] = spec?.hostNetwork
    ? ["is on the host's network", 'ClusterFirstWithHostNet']
    : [`has dnsPolicy ${spec?.dnsPolicy}`, 'ClusterFirst'];
  return {
    id: ID,
    isExplained: true,
    cause: `The pod ${reason}, so it doesn't ask cluster DNS, which alone knows the names of Services.`,
    next: [`Set dnsPolicy to ${policy} in the pod's spec.`],
    proposals: [{ kind: 'rollback' }],
  };
}

function judgeExisting(trace: Trace, service: Service, hostname: string | undefined): Judgement {
  const { view, call, host } = trace;
  const name = serviceName(trace, service);
  const base = {
    id: ID,
    isExplained: true,
    about: service.metadata.namespace,
    discreetly: 'DNS has no address for it.',
  };
  const created = timeOf(service.metadata.creationTimestamp) ?? 0;
  if (created > call.at) {
    const cause = `The ${name} did not exist when it last tried, and has for ${describeDuration(view.now - created)}.`;
    return { ...base, cause, settle: 'long', proposals: [{ kind: 'restart' }] };
  }
  const domain = /\.svc\.(.+?)\.?$/.exec(host)?.[1];
  if (domain && domain !== 'cluster.local') {
    const to = host.replace(/\.svc\..+$/, '.svc');
    return {
      ...base,
      confidence: 'likely',
      cause: `The ${name} exists, so ${domain} is probably not this cluster's domain. ${to} works under any.`,
      proposals: hostProposals(trace, to),
    };
  }
  const all = hasSelector(service) && (hostname || isHeadless(service)) ? podsBehind(view, service) : undefined;
  if (all) {
    const named = all.filter(({ spec }) => spec?.subdomain === service.metadata.name);
    const pods = hostname ? named.filter(({ spec }) => spec?.hostname === hostname) : all;
    if (all.length && !pods.length) return { ...base, cause: noSuchPod(name, hostname, all, named) };
    const serving = pods.filter((pod) => service.spec?.publishNotReadyAddresses || isServing(pod, view.now));
    if (!serving.length) {
      const found = judgeUnavailable(trace, service, pods);
      return { ...found, cause: `A headless Service has addresses only for its ready pods. ${found.cause}` };
    }
    const recovered = judgeRecovered(trace, `The ${name}`, serving);
    if (recovered) return recovered;
  }
  const isOpen = trace.mayRead(service.metadata.namespace);
  return judgeAiling(
    trace,
    isOpen ? `The ${name} exists, so the fault lies with DNS.` : 'DNS gives no address for it.',
  );
}

function noSuchPod(name: string, hostname: string | undefined, all: Pod[], named: Pod[]): string {
  if (named.length)
    return `The ${name} has no pod called ${hostname}, only ${listOf(named.map(({ spec }) => spec?.hostname ?? ''))}.`;
  const other = all[0]?.spec?.subdomain;
  return `The pods behind the ${name} have no names under it: ${other ? `their serviceName is ${other}` : 'they are not of a StatefulSet with that serviceName'}.`;
}
