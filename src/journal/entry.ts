import type { ObjectRef } from '../objects/ref.ts';
import { SECOND } from '../text/duration.ts';

/** A side is given only where its value is harmless. */
export interface FieldChange {
  /** "replicas", "containers[app].image", "data[nginx.conf]", "ports[http].targetPort". */
  field: string;
  how: 'added' | 'changed' | 'removed';
  before?: string;
  after?: string;
}

/** One write to one object. Plain JSON. */
export interface JournalEntry {
  object: ObjectRef;
  uid: string;
  /** The object's resourceVersion, by which replicas know that they saw the same write. */
  version?: string;
  action: 'created' | 'changed' | 'deleted';
  at: number;
  /** The field manager, such as "kubectl-edit" or "helm". */
  manager?: string;
  fields: FieldChange[];
  /** How many more fields changed. */
  unlisted?: number;
  /** Nobody saw the write. `fields` are all that its manager owns, of which at least one changed. */
  inferred?: boolean;
}

/** What one key of a ConfigMap held until an edit. It stays in memory. */
export interface EarlierValue {
  key: string;
  /** Undefined where the edit added the key. */
  value?: string;
  replacedAt: number;
}

export const MOST_FIELDS = 12;
/** A controller makes a revision this soon after the write that asks for it. */
export const SAME_WRITE = 10 * SECOND;

export const fieldOfKey = (key: string) => `data[${key}]`;

/** The ConfigMap key that a field stands for. */
export function keyOfField(field: string): string | undefined {
  return /^data\[(.+)\]$/.exec(field)?.[1];
}
