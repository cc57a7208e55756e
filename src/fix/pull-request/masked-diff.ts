import { structuredPatch } from 'diff';
import type { ChangedFile, ChangedObject } from '../../gitops/edit/request.ts';
import { templateOf } from '../../objects/pods.ts';
import { secretsIn } from '../../redact/env-secrets.ts';
import { type Redacted, redact } from '../../redact/redact.ts';
import type { Remedy } from '../../remedy/remedy.ts';
import { count, truncate } from '../../text/words.ts';
import { declaredStep } from './changed-object.ts';

const MOST_LINES = 30;
const LONGEST_LINE = 120;
/** A shorter value, or a word such as "set", could be part of a secret by chance. */
const SHORTEST_PART = 4;
const HIDDEN = '…';

const TOKEN = /[^\s,{}[\]"']+/g;
const KEY = /^[\w./-]+:$/;
const SYNTAX = /^(?:-|---|:|#|[|>][-+]?)$/;
/** What a patch says around the value. */
const PATCH_WORDS = 'add remove replace test delete null spec template jobTemplate data value apps batch v1 0 1 2 3';

const wordsOf = (text: string): string[] => text.match(/[\p{L}\p{N}]+/gu) ?? [];

function hunksOf({ before = '', after }: ChangedFile) {
  return structuredPatch('', '', before, after, '', '', { context: 0 }).hunks.map(({ newStart, lines }) => ({
    start: newStart,
    lines: lines.filter((line) => !line.startsWith('\\')).map((line) => line.replace(/[\uFEFF\r]/g, '')),
  }));
}

/** A line of a file gives no sign of being secret, so it keeps only its keys and the words that the card has anyway. */
function maskerFor(remedy: Remedy, files: ChangedFile[]): (line: string) => string {
  const { uid, ...target } = declaredStep(remedy)?.target ?? remedy.target;
  const values = remedy.changes.flatMap(({ before, after }) => [before, after]).sort((a, b) => b.length - a.length);
  const names = [
    ...remedy.changes.map(({ field }) => field),
    ...Object.values(target),
    ...files.map(({ path }) => path),
  ];
  const known = new Set(wordsOf([PATCH_WORDS, ...names, ...values].join(' ')));
  const mask = (token: string) => {
    const words = wordsOf(token);
    if (KEY.test(token) || SYNTAX.test(token) || (words.length && words.every((word) => known.has(word)))) return token;
    const inside = values.find((value) => value.length >= SHORTEST_PART && token.includes(value));
    return inside ? `${HIDDEN}${inside}${HIDDEN}` : HIDDEN;
  };
  return (line) => line.replace(TOKEN, mask).replace(/…(?: …)+/g, HIDDEN);
}

/** The changed lines alone, fit to be stored and shown in Slack. */
export function maskedDiff(files: ChangedFile[], remedy: Remedy): Redacted {
  const mask = maskerFor(remedy, files);
  const all = files.flatMap((file) =>
    hunksOf(file).flatMap(({ start, lines }) => {
      const indent = Math.min(...lines.map((line) => line.slice(1).search(/\S/)).filter((column) => column >= 0));
      const place = file.before === undefined ? 'a new file' : `line ${start}`;
      return [
        `@@ ${files.length > 1 ? `${file.path}, ` : ''}${place}`,
        ...lines.map((line) => truncate(`${line[0]} ${mask(line.slice(1 + indent))}`, LONGEST_LINE)),
      ];
    }),
  );
  const rest = all.length > MOST_LINES ? [`and ${count(all.length - MOST_LINES, 'more line')}`] : [];
  return redact([...all.slice(0, MOST_LINES), ...rest].join('\n'));
}

/** An earlier value comes from the cluster, and may never have been in Git. */
export function addsSecret(files: ChangedFile[], { after }: ChangedObject): boolean {
  const secrets = secretsIn([templateOf(after)?.spec]);
  return files.some((file) => {
    const added = hunksOf(file).flatMap(({ lines }) =>
      lines.flatMap((it) => (it.startsWith('+') ? [it.slice(1)] : [])),
    );
    const text = added.join('\n');
    const harmless = new Set(wordsOf(`${file.before ?? ''}\n${redact(text, secrets)}`));
    return wordsOf(text).some((word) => !harmless.has(word));
  });
}
