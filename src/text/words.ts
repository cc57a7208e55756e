/** "1 pod", "3 pods". */
export function count(amount: number, noun: string, plural = `${noun}s`): string {
  return `${amount} ${amount === 1 ? noun : plural}`;
}

/** "a, b and c", or "a, b, c and 4 more". */
export function listOf(items: readonly string[], most = 3, conjunction = 'and'): string {
  const shown = items.length > most ? [...items.slice(0, most), `${items.length - most} more`] : [...items];
  const last = shown.pop() ?? '';
  return shown.length ? `${shown.join(', ')} ${conjunction} ${last}` : last;
}

/** Keeps the type, as text that was masked stays masked. */
export function truncate<T extends string>(text: T, most: number): T {
  return text.length <= most ? text : (`${text.slice(0, most - 1).replace(/[\uD800-\uDBFF]$/, '')}…` as T);
}

export function unique<T>(items: Iterable<T>): T[] {
  return [...new Set(items)];
}

export function groupBy<T, K>(items: Iterable<T>, keyOf: (item: T) => K): Map<K, T[]> {
  const groups = new Map<K, T[]>();
  for (const item of items) {
    const key = keyOf(item);
    const group = groups.get(key);
    if (group) group.push(item);
    else groups.set(key, [item]);
  }
  return groups;
}

export function capitalise(text: string): string {
  return `${text.charAt(0).toUpperCase()}${text.slice(1)}`;
}

/** Lowest first: by the first key, and where that is equal by the next. */
export function sortByKeys<T>(items: readonly T[], keysOf: (item: T) => number[]): T[] {
  return items
    .map((item) => ({ item, keys: keysOf(item) }))
    .sort((a, b) => compareKeys(a.keys, b.keys))
    .map(({ item }) => item);
}

export function compareKeys(a: number[], b: number[]): number {
  for (let at = 0; at < a.length; at++) {
    const order = (a[at] ?? 0) - (b[at] ?? 0);
    if (order) return order;
  }
  return 0;
}

export function oneLine(text: string): string {
  return text.replace(/\s+/g, ' ').trim();
}
