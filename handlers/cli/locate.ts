import {
  type Matches,
  namespaceExists,
  requireNamespace,
  search,
  type Target,
} from '../../src/app/diagnosing/search.ts';
import type { Reader } from '../../src/kube/reader.ts';
import { resourceOf } from '../../src/objects/kinds.ts';
import type { ObjectRef } from '../../src/objects/ref.ts';
import { describeObject } from '../../src/render/phrases.ts';
import { InputError } from '../../src/text/errors.ts';
import { listOf, unique } from '../../src/text/words.ts';

/** Looks where kubectl would, then everywhere, which also finds an object whose namespace was mistyped. */
export async function locate(reader: Reader, target: Target, contextNamespace: string): Promise<ObjectRef> {
  const namespace = target.namespace ?? contextNamespace;
  const here = await search(reader, target, [namespace]);
  if (here.exact[0]) return here.exact[0];

  const anywhere: Matches = await search(reader, target, [undefined]).catch(() => here);
  const [only, ...others] = anywhere.exact;
  if (only && !target.namespace && others.every((other) => other.namespace === only.namespace)) return only;
  const isBare = !target.kind && !target.namespace;
  if (isBare && (await namespaceExists(reader, target.name))) return { ...resourceOf('Namespace'), name: target.name };
  if (only) {
    const places = listOf(unique(anywhere.exact.map(describeObject)), 5, 'or');
    const isThere = (await namespaceExists(reader, namespace)) !== false;
    const lack = isThere
      ? `there is no "${target.name}" in the namespace ${namespace}`
      : `there is no namespace "${namespace}"`;
    throw new InputError(`${lack}; did you mean ${places}?`);
  }
  const isNamespaced = (await reader.discovery.byWord(target.kind ?? 'pod'))?.namespaced;
  if (target.namespace && isNamespaced) await requireNamespace(reader, target.namespace);
  const nearby = [...here.near, ...here.partial];
  const close = nearby.length ? nearby : [...anywhere.near, ...anywhere.partial];
  const suggestions = listOf(unique(close.map(describeObject)), 5, 'or');
  const wanted = `${target.kind ?? 'pod or workload'} named "${target.name}"`;
  const place = isNamespaced ? ` in the namespace ${namespace}` : '';
  throw new InputError(`there is no ${wanted}${place}${suggestions ? `; did you mean ${suggestions}?` : ''}`);
}
