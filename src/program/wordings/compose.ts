/** A pattern from parts that are themselves patterns: re`${NAME} is not set`. */
export function re(parts: TemplateStringsArray, ...values: (string | RegExp)[]): RegExp {
  const sources = values.map((value) => (typeof value === 'string' ? value : `(?:${value.source})`));
  return new RegExp(String.raw(parts, ...sources));
}

export function anyOf(...patterns: RegExp[]): RegExp {
  return new RegExp(patterns.map(({ source }) => source).join('|'));
}

/** For a whole pattern only, as `re` and `anyOf` drop the flags of their parts. */
export function anyCase({ source }: RegExp): RegExp {
  return new RegExp(source, 'i');
}

/** For a part of a pattern whose rest minds case. Letters between square brackets stay as they are. */
export function partInAnyCase({ source }: RegExp): RegExp {
  const bothCases = (piece: string) => (piece.length > 1 ? piece : `[${piece.toLowerCase()}${piece.toUpperCase()}]`);
  return new RegExp(source.replace(/\\.|\[(?:\\.|[^\]\\])*\]|\(\?<\w+>|[a-z]/gi, bothCases));
}

/** An optional quotation mark, of any of the sorts that programs put around a name. */
export const Q = /["'`[<]?/;
export const END_Q = /["'`\]>]?/;
