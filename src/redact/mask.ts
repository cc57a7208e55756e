import type { Span } from './spans.ts';

export const MASK = '[masked]';

const STAND_INS = [
  /^\[?(?:masked|redacted|hidden|omitted|filtered)\]?$/i,
  /^(?:true|false|null|nil|none|undefined|yes|no|[*x.…]{1,64}|[|>][+-]?)$/i,
  // What manuals, and our own commands, put where the reader's value goes.
  /^(?:[A-Z]{2,20}[_-]){0,3}(?:PASSWORD|TOKEN|SECRET|VALUE|KEY|FILE|PATH|NAME)$/,
  /^(?:<[a-zA-Z][a-zA-Z _-]{0,60}>?|\$[A-Z_][A-Z_]{0,80}|\$\{\w{1,80}\}?|\$\([\w-]{1,80}\)?|\{\{.{0,200}|%[sv])$/,
];

/** True for what only stands where a secret would: a placeholder, a variable, a switch, or nothing. */
export function isStandIn(value: string): boolean {
  return !value || (value.length < 220 && STAND_INS.some((pattern) => pattern.test(value)));
}

/** Spans that touch or overlap get one mask. */
export function maskSpans(text: string, spans: Span[]): string {
  const parts: string[] = [];
  let copied = -1;
  for (const { start, end } of spans.toSorted((a, b) => a.start - b.start)) {
    if (start > copied) parts.push(text.slice(Math.max(copied, 0), start), MASK);
    copied = Math.max(copied, end);
  }
  return parts.join('') + text.slice(Math.max(copied, 0));
}
