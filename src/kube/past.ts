import type { Known } from '../diagnosis/cluster-view.ts';
import type { EarlierValue, JournalEntry } from '../journal/entry.ts';
import { inferredEntries } from '../journal/managed-fields.ts';
import { type Kinds, type KubeObject, resourceOf } from '../objects/kinds.ts';
import type { ObjectRef } from '../objects/ref.ts';
import { refTo } from '../objects/ref.ts';
import { ApiError } from './client.ts';
import { pathOf } from './paths.ts';
import type { Reader } from './reader.ts';

// These read what `trim` drops, so without a journal they ask the API server itself.

export async function readConfigValues({ client, cache, journal }: Reader, name: string, namespace: string) {
  const ref = refTo('ConfigMap', name, namespace);
  const kept = cache?.follows(ref) && journal?.configs.valuesOf(ref);
  if (kept) return kept;
  const path = pathOf(resourceOf('ConfigMap'), namespace, name);
  return (await client.request<Kinds['ConfigMap']>({ path })).data ?? {};
}

export function readEarlierValues({ journal }: Reader, name: string, namespace: string): Known<EarlierValue[]> {
  if (!journal) return { state: 'unknown', why: 'only a running bot that saw the edit keeps it' };
  return { state: 'present', value: journal.configs.earlierValuesOf(refTo('ConfigMap', name, namespace)) };
}

export async function readChanges(
  { client, discovery, cache, journal }: Reader,
  ref: ObjectRef,
): Promise<JournalEntry[]> {
  const seen = journal?.changesTo(ref);
  // An empty journal means no change only where the object is watched.
  if (seen && (seen.length || cache?.object(ref))) return seen;
  const resource = await discovery.byType(ref);
  if (!resource) throw new ApiError(404, `podmedic cannot read objects of kind ${ref.kind}`);
  return inferredEntries(await client.request<KubeObject>({ path: pathOf(resource, ref.namespace, ref.name) }));
}
