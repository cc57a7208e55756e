import type { Kinds } from '../../../src/objects/kinds.ts';
import { describeQuantity, parseQuantity, spellMebibytes, unitOf } from '../../../src/objects/quantity.ts';

/** What one more object asks of a quota, for one resource. */
export interface Demand {
  resource: string;
  requested: number;
  used: number;
  hard: number;
}

function amountsIn(list = ''): Map<string, number> {
  const pairs = [...list.matchAll(/([\w./-]{1,320})=(\d+(?:\.\d+)?[a-zA-Z]{0,2})/g)];
  return new Map(pairs.map(([, resource = '', amount]) => [resource, parseQuantity(amount)]));
}

/** From the three lists of an "exceeded quota" message. A resource that a cut-off message leaves out is skipped. */
export function demandsIn(lists: { requested?: string; used?: string; limited?: string }): Demand[] {
  const [used, limited] = [amountsIn(lists.used), amountsIn(lists.limited)];
  return [...amountsIn(lists.requested)].flatMap(([resource, requested]) => {
    const hard = limited.get(resource);
    return hard === undefined ? [] : [{ resource, requested, used: used.get(resource) ?? 0, hard }];
  });
}

/** The demands that the quota would refuse as it stands now. */
export function stillRefused(demands: Demand[], { spec, status }: Kinds['ResourceQuota']): Demand[] {
  return demands
    .filter(({ resource }) => spec?.hard?.[resource] !== undefined)
    .map((demand) => ({
      ...demand,
      used: parseQuantity(status?.used?.[demand.resource]),
      hard: parseQuantity(spec?.hard?.[demand.resource]),
    }))
    .filter((demand) => shortfallOf(demand) > 0);
}

function shortfallOf({ requested, used, hard }: Demand): number {
  // Thousandths, as sums of cores are not exact in floating point.
  return Math.round((used + requested - hard) * 1000) / 1000;
}

export function describeDemand(demand: Demand): string {
  const show = (amount: number) => describeQuantity(demand.resource, amount);
  const { resource, requested, used, hard } = demand;
  return `${resource} is ${show(shortfallOf(demand))} short (${show(used)} of ${show(hard)} in use, ${show(requested)} more needed)`;
}

/** A merge patch that makes room for this many more, rounded up to a value that reads well. */
export function patchFor(demands: Demand[], more: number): string {
  const hard = demands.map(({ resource, requested, used }) => {
    const needed = used + requested * more;
    const unit = unitOf(resource);
    if (unit === 'cores') return [resource, `${Math.round(needed * 1000)}m`];
    if (unit === 'count') return [resource, String(needed)];
    return [resource, spellMebibytes(Math.ceil(needed / 2 ** 20))];
  });
  return JSON.stringify({ spec: { hard: Object.fromEntries(hard) } });
}
