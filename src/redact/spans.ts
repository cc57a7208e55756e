export interface Span {
  start: number;
  end: number;
}

/** A span for each line, as a log's lines must still pair with their time stamps. */
export function lineByLine(text: string, { start, end }: Span): Span[] {
  return [...text.slice(start, end).matchAll(/\S[^\n]*/g)].map((line) => spanOf(line, start));
}

export function spanOf(match: RegExpExecArray, offset = 0): Span {
  return { start: offset + match.index, end: offset + match.index + match[0].length };
}

/** The spans that `locate` finds for each match of the global `opener`. What it has found is not searched again. */
export function findAfter(text: string, opener: RegExp, locate: (match: RegExpExecArray) => Span[]): Span[] {
  const spans: Span[] = [];
  opener.lastIndex = 0;
  for (let match = opener.exec(text); match; match = opener.exec(text)) {
    const found = locate(match);
    for (const span of found) spans.push(span);
    opener.lastIndex = Math.max(opener.lastIndex, found.at(-1)?.end ?? 0);
  }
  return spans;
}

/** What the sticky `pattern` matches at a position. */
export function readAt(text: string, position: number, pattern: RegExp): string {
  pattern.lastIndex = position;
  return pattern.exec(text)?.[0] ?? '';
}
