import type { Proposal } from '../../../src/diagnosis/proposal.ts';
import type { Kinds } from '../../../src/objects/kinds.ts';
import { refOf } from '../../../src/objects/ref.ts';
import type { Labels } from '../../../src/objects/selectors.ts';
import { nearMatches } from '../../../src/text/near-match.ts';

interface Slip {
  /** The selector's term and the pods' label, each as key=value. */
  asked: string;
  found: string;
  /** The two look like one thing written two ways. Otherwise the pods may be another part of the same app. */
  isAlike: boolean;
}

/** Best first. */
const LIKENESS = { misspelt: 0, underAnotherKey: 1, partOfName: 2, none: 3 };

/** The one term of a selector that keeps it from matching some pods, and what those pods have in its place. */
export function findSlip(selector: Labels, labelSets: Labels[]): Slip | undefined {
  const terms = Object.entries(selector);
  const candidates = labelSets.flatMap((labels) => {
    const [missed, ...others] = terms.filter(([key, value]) => labels[key] !== value);
    if (!missed || others.length) return [];
    const [key, value] = missed;
    const actual = labels[key];
    const slip = { asked: `${key}=${value}`, found: actual === undefined ? `no label ${key}` : `${key}=${actual}` };
    if (actual !== undefined && nearMatches(value, [actual]).length) return [{ slip, likeness: LIKENESS.misspelt }];
    // A value that another term asks for too is on these pods anyway.
    const isShared = terms.some(([name, wanted]) => name !== key && wanted === value);
    const otherKey = !isShared && Object.keys(labels).find((name) => labels[name] === value);
    if (otherKey) return [{ slip: { ...slip, found: `${otherKey}=${value}` }, likeness: LIKENESS.underAnotherKey }];
    const isPart = !!actual && actual.length > 2 && (actual.includes(value) || value.includes(actual));
    if (isPart) return [{ slip, likeness: LIKENESS.partOfName }];
    return terms.length > 1 ? [{ slip, likeness: LIKENESS.none }] : [];
  });
  const [best, ...rest] = candidates.sort((a, b) => a.likeness - b.likeness);
  // With no likeness, only the other terms point at these pods, so they must point at one kind.
  const isGuess = best?.likeness === LIKENESS.none && rest.some(({ slip }) => slip.found !== best.slip.found);
  return best && !isGuess ? { ...best.slip, isAlike: best.likeness !== LIKENESS.none } : undefined;
}

/** The selector with the pods' label in place of the term that misses them. A term is never just dropped. */
export function selectorProposals(service: Kinds['Service'], slip: Slip | undefined): Proposal[] {
  const [key, value] = slip?.found.split('=') ?? [];
  if (!slip?.isAlike || !key || value === undefined) return [];
  const kept = Object.entries(service.spec?.selector ?? {}).filter((term) => term.join('=') !== slip.asked);
  return [{ kind: 'correct-selector', service: refOf(service), to: { ...Object.fromEntries(kept), [key]: value } }];
}
