const FACTORS: Record<string, number> = {
  n: 1e-9,
  u: 1e-6,
  m: 1e-3,
  '': 1,
  k: 1e3,
  M: 1e6,
  G: 1e9,
  T: 1e12,
  P: 1e15,
  E: 1e18,
  Ki: 2 ** 10,
  Mi: 2 ** 20,
  Gi: 2 ** 30,
  Ti: 2 ** 40,
  Pi: 2 ** 50,
  Ei: 2 ** 60,
};

/** Cores, bytes or a plain count. What is missing or malformed counts as 0. */
export function parseQuantity(quantity: string | undefined): number {
  const [, digits, suffix = ''] = /^([+-]?[\d.]+(?:[eE][+-]?\d+)?)([a-zA-Z]*)$/.exec(quantity ?? '') ?? [];
  const amount = Number(digits) * (FACTORS[suffix] ?? 0);
  return Number.isFinite(amount) ? amount : 0;
}

/** By the whole name, as "storage" is also in API groups, and an extended resource is a count whatever it is called. */
export function unitOf(resource: string): 'cores' | 'bytes' | 'count' {
  const name = resource.replace(/^[^/]+\.storageclass\.storage\.k8s\.io\//, '').replace(/^(?:requests|limits)\./, '');
  if (name === 'cpu') return 'cores';
  return /^(?:memory|(?:ephemeral-)?storage|hugepages-\w+)$/.test(name) ? 'bytes' : 'count';
}

/** For people to read, so it rounds: "250m", "1.5Gi". */
export function describeQuantity(resource: string, amount: number): string {
  const rounded = (value: number) => String(Math.round(value * 100) / 100);
  if (unitOf(resource) === 'cores') return amount < 1 && amount > 0 ? `${Math.round(amount * 1000)}m` : rounded(amount);
  if (unitOf(resource) === 'count') return rounded(amount);
  const unit = ['Ti', 'Gi', 'Mi', 'Ki'].find((suffix) => amount >= (FACTORS[suffix] ?? 1)) ?? '';
  return `${rounded(amount / (FACTORS[unit] ?? 1))}${unit}`;
}

/** As the API server spells it. */
export function spellMebibytes(mebibytes: number): string {
  return mebibytes % 1024 === 0 ? `${mebibytes / 1024}Gi` : `${mebibytes}Mi`;
}
