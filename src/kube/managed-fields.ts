export const WRITERS_NEVER_READ = ['Pod', 'ReplicaSet', 'Event'] as const;

// With its bare quotes, neither can be inside a string.
const START = ',"managedFields":[{"manager":';
/** They hold no list, and end the metadata. */
const END = /\]\},"(?:spec|involvedObject)":/y;

/** For the JSON of one object. Its managed fields take nearly half of the time to parse it. */
export function withoutManagedFields(json: string): string {
  const start = json.indexOf(START);
  const end = json.indexOf(']', start);
  END.lastIndex = end;
  return start >= 0 && END.test(json) ? json.slice(0, start) + json.slice(end + 1) : json;
}
