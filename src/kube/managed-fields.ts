export const WRITERS_NEVER_READ = ['Pod', 'ReplicaSet', 'Event'] as const;

// With their bare quotes, neither can be inside a string.
const START = ',"managedFields":[{"manager":';
const END = /\]\}?,"\w/y;

/** For the JSON of one object. Its managed fields take nearly half of the time to parse it. Any that hold a bracket stay. */
export function withoutManagedFields(json: string): string {
  const start = json.indexOf(START);
  if (start < 0) return json;
  const end = json.indexOf(']', start);
  const inner = json.indexOf('[', start + START.length);
  END.lastIndex = end;
  return END.test(json) && (inner < 0 || inner > end) ? json.slice(0, start) + json.slice(end + 1) : json;
}
