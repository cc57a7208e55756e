// A comma before a bare quote is never inside a string. The list has no list in it, and any `]` in a string is skipped.
const MANAGED_FIELDS = /,"managedFields":\[\{"manager":[^"[\]]*(?:"[^"\\]*(?:\\.[^"\\]*)*"[^"[\]]*)*\]/g;

export const WRITERS_NEVER_READ = ['Pod', 'ReplicaSet', 'Event'] as const;

/** Managed fields take nearly half of the time to parse an object. */
export function withoutManagedFields(json: string): string {
  return json.replace(MANAGED_FIELDS, '');
}
