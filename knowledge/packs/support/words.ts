import type { Values } from '../../../src/diagnosis/finding.ts';
import type { Hit } from '../../../src/diagnosis/mode.ts';
import { redact } from '../../../src/redact/redact.ts';
import { truncate } from '../../../src/text/words.ts';

const NAME = '(?<name>[a-z0-9][a-z0-9.-]{0,252})';
const NAMESPACE = '(?<namespace>[a-z0-9-]{1,63})';

/** How controllers' logs, events and kubectl name the object of a message, most reliable first. */
const OBJECTS = [
  `Kind:"(?<kind>\\w{1,60})", Namespace:"${NAMESPACE}?", Name:"${NAME}"`,
  `"(?<kind>[A-Z]\\w{1,60})": ?\\{"name": ?"${NAME}"(?:, ?"namespace": ?"${NAMESPACE})?`,
  `\\b(?<kind>[A-Z]\\w{1,60})/${NAME}\\.${NAMESPACE} - `,
  `(?:Warning|Normal) \\w{1,80} [a-z]{2,40}/${NAME}`,
  `\\b(?:backup|restore|application|key|[A-Z][a-z]+[A-Z]\\w{1,30}|item|ingress)"?[=: ] ?"?${NAMESPACE}/${NAME}`,
  `\\b(?:backup|restore)=${NAME}`,
  `(?:\\bresource_name|(?:[Oo]bject|[Jj]ob)\\.[Nn]ame|logging_pod)"?[=:] ?"${NAME}"`,
  `[ {,]"name"[=:] ?"${NAME}"`,
  `\\b${NAME} (?:PartiallyFailed|FailedValidation) \\d`,
  `(?:^| )Name: ${NAME} Namespace: ${NAMESPACE}`,
  `\\bname: ${NAME} namespace: ${NAMESPACE} (?:ownerReferences|resourceVersion|uid|spec):`,
].map((source) => new RegExp(source, 'g'));

const ERROR_FIELD = /\b(?:error|err)"?[=:] ?"(?<words>.{3,400}?)"(?:[,}]| "?[\w.]{1,40}"?=| [A-Z]\d{4} | ?$)/;
const MESSAGE_BEFORE =
  /^.*\b[Mm]essage"?: (?:[|>]-? )?["']?(?<words>.{3,400}?)["']?,? (?:"?[Oo]bserved ?Generation"?: \d+,? )?(?:"?[Rr]eason"?: "?)?"?$/;
const LOG_PREFIX = /^(?:.{0,120}?\bmsg"?[=:] ?"|\d{4}-\d\d-\S{1,30} (?:ERROR|WARN|error|warn(?:ing)?) |Error: )/;
const RECORD_START = /\{"(?:level|ts)"|\btime="|\b[IWEF]\d{4} \d\d:|\b\d{4}-\d\d-\d\dT[\d:.]{8,20}Z (?:ERROR|INFO)/g;
const END_OF_WORDS =
  /["']?,? "?(?:[Oo]bserved ?Generation|[Rr]eason|[Ss]tate|[Pp]hase|Events)"?: |" "?[\w.]{1,40}"?=|","\w{1,40}":| \{"[\w.]{1,40}": ?|"\}$/;

export function given(values: Values): Values {
  return Object.fromEntries(Object.entries(values).filter(([, value]) => value));
}

export function lastGroups(text: string, pattern: RegExp): Values {
  return given([...text.matchAll(pattern)].at(-1)?.groups ?? {});
}

/** The log entry that holds a hit. Outside a log, what stands around it. */
function recordOf({ clue: { text }, index }: Hit): string {
  const [before, after] = [text.slice(Math.max(0, index - 4000), index), text.slice(index, index + 1000)];
  const start = [...before.matchAll(RECORD_START)].at(-1)?.index ?? 0;
  return before.slice(start) + after.slice(0, [...after.matchAll(RECORD_START)][0]?.index);
}

/** The `kind`, `name` and `namespace` of the object that a controller's message is about, as far as it tells. */
export function objectOf(hit: Hit): Values {
  const record = recordOf(hit);
  return OBJECTS.map((pattern) => lastGroups(record, pattern)).find(({ name }) => name) ?? {};
}

function fromOnward({ values: { onward }, clue, index, end = index, excerpt }: Hit): string | undefined {
  const start = onward ? clue.text.lastIndexOf(onward, end - onward.length) : -1;
  const lead = clue.text.slice(index, start).slice(-20);
  const at = start < index ? -1 : excerpt.indexOf(lead + onward);
  return at < 0
    ? undefined
    : excerpt.slice(at + lead.length).replace(/^(?:[)"]?[:,]? (?:reason: )?"?|err: |due to |= )/, '');
}

/**
 * A program's own words about a hit: from where the sign's group `onward` matched, or the message of the condition
 * whose reason matched, or the error of the log entry.
 */
function saidIn(hit: Hit): string | undefined {
  const { text } = hit.clue;
  const isAtReason = /[Rr]eason"?: /.test(text.slice(Math.max(0, hit.index - 10), hit.index + 9));
  const words =
    fromOnward(hit) ??
    (isAtReason
      ? MESSAGE_BEFORE.exec(text.slice(Math.max(0, hit.index - 500), hit.index))?.groups?.words
      : undefined) ??
    ERROR_FIELD.exec(recordOf(hit))?.groups?.words;
  return words && withoutFields(words);
}

/** Masks before it cuts, as half a secret is no longer recognisable. */
function withoutFields(words: string): string {
  return truncate(redact(words).split(END_OF_WORDS, 1)[0] ?? '', 300);
}

/** The message that a hit is in, without what a log puts around it. */
export function messageOf({ excerpt }: Hit): string {
  return withoutFields(excerpt.replace(LOG_PREFIX, ''));
}

/** The values of a mode's hits on one message. Each sign may know another part of it. */
export function valuesOf([first, ...others]: Hit[]): Values {
  if (!first) return {};
  const near = others.filter(({ clue, index }) => clue === first.clue && Math.abs(index - first.index) < 1500);
  return Object.assign({}, ...near.reverse().map(({ values }) => given(values)), given(first.values), {
    said: saidIn(first),
  });
}
