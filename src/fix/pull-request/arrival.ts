import type { ChangedObject } from '../../gitops/edit/request.ts';
import type { KubeObject } from '../../objects/kinds.ts';
import { parseQuantity } from '../../objects/quantity.ts';
import { digestOf } from '../../text/digest.ts';
import { unique } from '../../text/words.ts';

/** A field by which a change is recognised in the cluster. All three are digests, as a value may be secret. */
export interface Sign {
  field: string;
  before: string;
  after: string;
}

export type Arrival = 'arrived' | 'not-yet' | 'changed-otherwise';

/** A merged patch may put a list's items in another order, so those that have a name go by it. */
function nameOf(item: unknown, index: number): string {
  const { mountPath, name } = (item ?? {}) as { mountPath?: string; name?: string };
  return mountPath ?? name ?? String(index);
}

function leavesOf(value: unknown, path: string): [string, unknown][] {
  if (Array.isArray(value)) return value.flatMap((item, index) => leavesOf(item, `${path}[${nameOf(item, index)}]`));
  if (value && typeof value === 'object')
    return Object.entries(value).flatMap(([key, inner]) => leavesOf(inner, `${path}.${key}`));
  // The API server respells quantities: 1024Mi comes back as 1Gi.
  return [
    [path, typeof value === 'string' && /\.resources\.(limits|requests)\./.test(path) ? parseQuantity(value) : value],
  ];
}

function fieldsOf(object: KubeObject): Map<string, unknown> {
  const { spec, data } = object as { spec?: unknown; data?: unknown };
  return new Map(leavesOf({ spec, data }, ''));
}

export function signsOf({ before, after }: ChangedObject): Sign[] {
  const [old, now] = [fieldsOf(before), fieldsOf(after)];
  const changed = unique([...old.keys(), ...now.keys()]).filter(
    (it) => digestOf(old.get(it)) !== digestOf(now.get(it)),
  );
  // A chart works out checksums and version labels by itself.
  const telling = changed.filter((field) => !/\.metadata\.(annotations|labels)\./.test(field));
  return (telling.length ? telling : changed).map((field) => ({
    field: digestOf(field),
    before: digestOf(old.get(field)),
    after: digestOf(now.get(field)),
  }));
}

export function arrivalIn(object: KubeObject, signs: Sign[]): Arrival {
  const present = new Map([...fieldsOf(object)].map(([field, value]) => [digestOf(field), value]));
  const shows = (side: 'before' | 'after') => signs.every((sign) => digestOf(present.get(sign.field)) === sign[side]);
  if (shows('after')) return 'arrived';
  return shows('before') ? 'not-yet' : 'changed-otherwise';
}
