// A comma before a bare quote is never inside a string. The list has no list in it, and any `]` in a string is skipped.
const MANAGED_FIELDS = /,"managedFields":\[\{"manager":[^"[\]]*(?:"[^"\\]*(?:\\.[^"\\]*)*"[^"[\]]*)*\]/g;

/** For the JSON of pods and ReplicaSets. Nothing reads their managed fields, which take nearly half of the time to parse them. */
export function withoutManagedFields(json: string): string {
  return json.replace(MANAGED_FIELDS, '');
}
