import { parseImage, versionOf } from '../../../objects/image.ts';
import { parseQuantity } from '../../../objects/quantity.ts';
import { sortByKeys } from '../../../text/words.ts';
import { fieldsOf, isEqual } from '../../yaml/data.ts';
import { isDeployer, keysIn, lastKeyIn, startsWith } from '../field-changes.ts';
import { asPartOf, asTemplateOf, isImageChange, isScalar, piecesOf } from '../pieces.ts';
import type { Gap } from '../proof.ts';
import type { Assignment } from './assign.ts';
import { graftsOn } from './grafts.ts';
import type { Knob } from './knobs.ts';
import { likenessOf } from './likeness.ts';

const MOST_GUESSES = 20;

export interface Guess {
  assignments: Assignment[];
  /** Added to the likeness of the names. */
  merit: number;
}

/** In the type that the value has now. */
function typedLike(old: unknown, text: string): unknown {
  if (typeof old === 'number' && String(Number(text)) === text) return Number(text);
  return typeof old === 'boolean' && /^(true|false)$/.test(text) ? text === 'true' : text;
}

/** A bare number to which the template adds its unit. */
function inUnitOf(value: unknown, { path, before, after }: Gap): string | undefined {
  const unit = String(before).slice(String(value).length);
  const isAmount = keysIn(path).includes('resources') && `${value}${unit}` === before && /^[a-zA-Z]{1,2}$/.test(unit);
  return isAmount && after ? String(parseQuantity(String(after)) / parseQuantity(`1${unit}`)) : undefined;
}

/** The value is the field's, is a part of it, or is a template of it. */
function byValue({ path, value }: Knob, gap: Gap): Guess[] {
  const guess = (merit: number, put: unknown) => ({ merit, assignments: [{ path, value: put }] });
  if (gap.before === undefined || !path.length) return [];
  if (isEqual(value, gap.before)) return [guess(8, gap.after)];
  if (!isScalar(value) || !isScalar(gap.before)) return [];
  const text = String(value);
  if (text === String(gap.before))
    return [guess(8, isScalar(gap.after) ? typedLike(value, String(gap.after)) : gap.after)];
  const texts = piecesOf(gap).flatMap((piece) => [asPartOf(text, piece), asTemplateOf(text, piece)]);
  return [inUnitOf(value, gap), ...texts].flatMap((put) =>
    put === undefined ? [] : [guess(6, typedLike(value, put))],
  );
}

/** The template has a default of its own, such as the chart's appVersion for a tag. */
function byAbsence({ path, value, neighbours }: Knob, gap: Gap): Guess[] {
  if ((value ?? '') !== '' || !isScalar(gap.after)) return [];
  const image = parseImage(String(gap.after));
  const key = lastKeyIn(path);
  if (isImageChange(gap) && /tag|version|digest/i.test(key)) {
    const put = /digest/i.test(key) ? image.digest : versionOf(image);
    return put ? [{ merit: 5, assignments: [{ path, value: put }] }] : [];
  }
  return neighbours.includes(lastKeyIn(gap.path)) ? [{ merit: 1, assignments: [{ path, value: gap.after }] }] : [];
}

/** A digest that is a value of its own must change with the tag, since it would win over it. */
function byTagAndDigest({ path, value }: Knob, gap: Gap): Guess[] {
  if (!isImageChange(gap)) return [];
  const [old, now] = [parseImage(String(gap.before)), parseImage(String(gap.after))];
  const fields = fieldsOf(value);
  const [key, held] =
    Object.entries(fields).find(([, held]) => held && [`${held}`, `sha256:${held}`].includes(old.digest ?? '')) ?? [];
  if (!key || !('tag' in fields) || old.tag === now.tag) return [];
  const digest = held === old.digest ? now.digest : now.digest?.replace('sha256:', '');
  const assignments = [
    { path: [...path, 'tag'], value: now.tag ?? '' },
    { path: [...path, key], value: digest ?? '' },
  ];
  return [{ merit: 9, assignments }];
}

/** A chart that makes one Application for each item of a list has many values that look alike. Only its own item counts. */
function withoutSiblings(knobs: Knob[], { object }: Gap): Knob[] {
  const isItem = ({ path, value }: Knob) =>
    typeof path.at(-1) === 'number' && fieldsOf(value).name === object.metadata.name;
  const own = isDeployer(object) && knobs.find(isItem)?.path;
  return own ? knobs.filter(({ path }) => startsWith(path, own) || !startsWith(path, own.slice(0, -1))) : knobs;
}

/** What may close the gap, the likeliest first. Only a rendering tells. */
export function guessesFor(knobs: Knob[], gap: Gap): Assignment[][] {
  const guesses = withoutSiblings(knobs, gap).flatMap((knob) =>
    [...byValue(knob, gap), ...byAbsence(knob, gap), ...byTagAndDigest(knob, gap), ...graftsOn(knob, gap)].map(
      ({ assignments, merit }) => ({
        assignments,
        score: merit + likenessOf(knob, gap),
      }),
    ),
  );
  const ranked = sortByKeys(guesses, ({ score }) => [-score]).map(({ assignments }) => assignments);
  return [...new Map(ranked.map((assignments) => [JSON.stringify(assignments), assignments])).values()].slice(
    0,
    MOST_GUESSES,
  );
}
