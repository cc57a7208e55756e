import { unique } from '../text/words.ts';
import { findInCommands } from './commands.ts';
import { stripControls } from './controls.ts';
import { readingsOf } from './decode.ts';
import { findKnownShapes } from './known-shapes.ts';
import { MASK, maskSpans } from './mask.ts';
import { isUnmistakable } from './ordinary.ts';
import { findPairs } from './pairs.ts';
import { findInSecretManifests } from './secret-manifests.ts';
import { lineByLine, type Span, spanOf } from './spans.ts';

declare const brand: unique symbol;

/** Text from a cluster or a person, with its secrets masked. The exits take nothing else. */
export type Redacted = string & { readonly [brand]: true };

const FINDERS = [findInSecretManifests, findKnownShapes, findPairs, findInCommands];
const BASE64 = /\b[A-Za-z0-9+/]{24,8192}={0,2}/g;
const MOST_PASSES = 5;
const MOST_ECHOES = 20;

/** `knownSecrets` are masked wherever they appear, whatever surrounds them. Control characters are removed too. */
export function redact(text: string, knownSecrets: readonly string[] = []): Redacted {
  let current = stripControls(text);
  // A mask changes how the text around it reads, and text is masked again at each exit, which must change nothing.
  for (let pass = 0; pass < MOST_PASSES; pass++) {
    const masked = maskOnce(current, knownSecrets);
    if (masked === current) break;
    current = masked;
  }
  return current as Redacted;
}

function maskOnce(text: string, knownSecrets: readonly string[]): string {
  const readings = readingsOf(text).map((reading) => ({ ...reading, spans: findSecrets(reading.text) }));
  const found = readings.flatMap(({ text, spans }) => spans.map(({ start, end }) => text.slice(start, end)));
  const literals = [...knownSecrets, ...echoesOf(found)].filter((secret) => !MASK.includes(secret));
  if (!found.length && !literals.length) return text;
  const spans = readings.flatMap(({ text, origin, spans }) =>
    [...spans, ...findLiterals(text, literals)]
      .flatMap((span) => lineByLine(text, span))
      .map(({ start, end }) => ({ start: origin(start), end: origin(end) })),
  );
  return maskSpans(text, spans);
}

function findSecrets(text: string): Span[] {
  return [...findPlain(text), ...[...text.matchAll(BASE64)].filter(holdsSecret).map((match) => spanOf(match))];
}

function findPlain(text: string): Span[] {
  return FINDERS.flatMap((find) => find(text));
}

function holdsSecret([base64]: RegExpExecArray): boolean {
  const inside = Buffer.from(base64, 'base64').toString('latin1');
  return !/[^\s -~]/.test(inside) && findPlain(inside).length > 0;
}

/** An error often repeats a secret with nothing to mark it, or the part before a character that broke its parser. */
function echoesOf(secrets: string[]): string[] {
  const parts = secrets.flatMap((secret) => [secret, secret.split(/[#/?@%]/, 1)[0] ?? '']);
  return unique(parts).filter(isUnmistakable).slice(0, MOST_ECHOES);
}

function findLiterals(text: string, literals: string[]): Span[] {
  const spans: Span[] = [];
  for (const literal of literals) {
    for (let start = text.indexOf(literal); start >= 0; start = text.indexOf(literal, start + literal.length)) {
      spans.push({ start, end: start + literal.length });
    }
  }
  return spans;
}
