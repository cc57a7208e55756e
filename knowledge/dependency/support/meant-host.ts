import { distance } from 'fastest-levenshtein';
import { workloadsIn } from '../../../src/network/backends.ts';
import type { ServiceName } from '../../../src/network/resolve.ts';
import { refOf, refTo, shortName } from '../../../src/objects/ref.ts';
import { describeDuration } from '../../../src/text/duration.ts';
import { nearMatches } from '../../../src/text/near-match.ts';
import { command } from '../../../src/text/shell.ts';
import { listOf } from '../../../src/text/words.ts';
import type { Trace } from './trace.ts';

/** The Service that was probably meant: one of that name elsewhere, or one a slip away. */
export function meantHost({ view, host, call, destination, mayRead }: Trace) {
  const own = call.container.pod.metadata.namespace;
  const [first = '', second] = host.toLowerCase().split('.');
  const asked = destination.type === 'missing' ? destination.name : { service: first, namespace: second };
  if (destination.type === 'unknown' || ('hostname' in asked && asked.hostname)) return undefined;
  if (destination.type === 'outside' && host.split('.').length > 2) return undefined;
  const namesIn = (namespace?: string) =>
    (namespace && mayRead(namespace) && view.list('Service', namespace).value?.map((it) => it.metadata.name)) || [];
  const local = destination.type === 'missing' ? namesIn(asked.namespace) : [];
  const everywhere = () => (view.list('Service').value ?? []).filter(({ metadata }) => mayRead(metadata.namespace));
  const near = nearMatches(asked.service, local).filter((name) => distance(name, asked.service) < name.length / 2);
  const [slip] = near;
  if (slip) {
    const to = host.replace(/^[^.]+/, slip);
    return { host: to, isSure: near.length === 1, says: `Did you mean ${listOf(near, 3, 'or')}?` };
  }
  const namesakes = everywhere()
    .map(({ metadata }) => metadata)
    .filter(({ name, namespace = '' }) => name === asked.service && namespace !== asked.namespace)
    .filter(({ namespace = '' }) => destination.type === 'missing' || nearMatches(second ?? '', [namespace]).length);
  const places = namesakes.map(({ namespace = '' }) => namespace);
  const [close] = nearMatches(asked.namespace ?? '', second ? places : []);
  const place = close ?? places.find((it) => it === own) ?? places[0];
  if (place) {
    const to = second ? host.replace(/^([^.]+)\.[^.]+/, `$1.${place}`) : `${host}.${place}`;
    const short = second ? '' : ", and a name without a namespace is looked up only in the pod's own";
    // One of that name in some other namespace may be another team's, or another stage's.
    const isSure = !!close || place === own || places.length === 1;
    return { host: to, isSure, says: `There is one in ${listOf(close ? [close] : places)}${short}.` };
  }
  const longer = local.filter(
    (name) => name.split('-').includes(asked.service) || name.startsWith(`${asked.service}-`),
  );
  return longer[0]
    ? { host: host.replace(/^[^.]+/, longer[0]), isSure: false, says: `Did you mean ${listOf(longer, 3, 'or')}?` }
    : undefined;
}

export function whatBecameOf({ view, mayRead, call }: Trace, { service: name, namespace }: ServiceName): string {
  if (!mayRead(namespace)) return '';
  if (namespace !== call.container.pod.metadata.namespace && view.get('Namespace', namespace).state === 'absent')
    return ' That namespace does not exist either.';
  const last = view.changes(refTo('Service', name, namespace)).value?.at(-1);
  if (last?.action === 'deleted') return ` It was deleted ${describeDuration(view.now - last.at)} ago.`;
  const workload = workloadsIn(view, namespace)?.find(({ metadata }) => metadata.name === name);
  const object = workload && shortName(refOf(workload));
  return object
    ? ` There is ${object}, but only a Service gives it a name: ${command`kubectl -n ${namespace} expose ${object}`}.`
    : '';
}
