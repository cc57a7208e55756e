import { findAfter, readAt, type Span, spanOf } from './spans.ts';

const IS_SECRET = /\bkind["']?(?:: ?|=>)["']?Secret\b/;
const YAML_BLOCK =
  /^([ \t]{0,40}(?:- )?)["']?(?:data|stringData)["']?:(?:[ \t]{1,8}[&!]\S{1,80}){0,2}[ \t]{0,80}(?:#.*)?$/gm;
const YAML_FLOW = /(?<![\w:.-])(?:data|stringData):\s{0,80}\{/g;
const FLOW_KEY = /(?:[\s,]|#.{0,200}\r?\n){0,200}["']?[\w.-]{1,253}["']? ?:\s{0,80}/y;
const FLOW_VALUE =
  /"(?:[^"\\]|\\[\s\S]){0,100000}"|'(?:[^']|''){0,100000}'|(?:\$?\{{1,2}[^{}\n]{0,200}\}{1,2}|[^,}\r\n]){1,100000}/y;
const JSON_BLOCK = /["'](?:data|stringData)["'](?:: ?|=>)\{(?:[^{}]|\{[^{}]{0,4000}\}){1,100000}/g;
const JSON_VALUE = /(?<="(?:: ?|=>)")(?:[^"\\]|\\.){1,100000}|(?<=': ?')[^']{1,100000}/g;
const RUN_TOGETHER = /\b(?:data|stringData):(?: {1,40}(?!kind:|type:|metadata:)[\w.-]{1,253}: [^\s]{1,8192}){1,500}/g;

/** Finds every value under a Secret's `data`, whatever its key is called. */
export function findInSecretManifests(text: string): Span[] {
  if (!IS_SECRET.test(text)) return [];
  let end = 0;
  return text.split(/(?=\n---)/).flatMap((document) => {
    const start = end;
    end += document.length;
    return IS_SECRET.test(document) ? findData(document, start) : [];
  });
}

function findData(document: string, offset: number): Span[] {
  const within = (blocks: RegExp, values: RegExp) =>
    [...document.matchAll(blocks)].flatMap(({ 0: block, index }) =>
      [...block.matchAll(values)].map((value) => spanOf(value, offset + index)),
    );
  const inYaml = [
    ...findAfter(document, YAML_BLOCK, (header) => blockValues(document, spanOf(header).end, header[1]?.length ?? 0)),
    ...findAfter(document, YAML_FLOW, (opening) => flowValues(document, spanOf(opening).end)),
  ];
  return [
    ...inYaml.map(({ start, end }) => ({ start: offset + start, end: offset + end })),
    ...within(JSON_BLOCK, JSON_VALUE),
    ...within(RUN_TOGETHER, /(?<= [\w.-]{1,253}: )\S+/g),
  ];
}

/** What follows a key, and every line that is indented further than the keys. No blank line or comment ends them. */
function blockValues(text: string, from: number, outerDepth: number): Span[] {
  const spans: Span[] = [];
  const lines = /\r?\n([ \t]*)([^\r\n]*)/y;
  let keyDepth = Number.POSITIVE_INFINITY;
  lines.lastIndex = from;
  for (let line = lines.exec(text); line; line = lines.exec(text)) {
    const [, { length: depth } = '', content = ''] = line;
    if (!content) continue;
    const isComment = content.startsWith('#');
    if (!isComment && depth <= outerDepth) break;
    if (!isComment) keyDepth = Math.min(keyDepth, depth);
    // A comment beside `data` may be about what comes next, so it only loses the value of a key that is commented out.
    const comment = depth > outerDepth ? /#/y : /#[ \t]*[^\s:]{1,253}:(?=[ \t]+\S+$)|.*/y;
    const kept = depth > keyDepth ? '' : readAt(content, 0, isComment ? comment : /[^\s:]{1,253}:/y);
    // Even an empty span keeps the search from reading these lines again.
    spans.push({ start: lines.lastIndex - content.length + kept.length, end: lines.lastIndex });
  }
  return spans;
}

/** The values of `{a: one, b: "two"}`, from just after its opening brace. */
function flowValues(text: string, from: number): Span[] {
  const spans: Span[] = [];
  let end = from;
  for (let key = readAt(text, end, FLOW_KEY); key; key = readAt(text, end, FLOW_KEY)) {
    const start = end + key.length;
    const value = readAt(text, start, FLOW_VALUE).trimEnd();
    const quote = Number(/^(["']).*\1$/s.test(value));
    end = start + value.length;
    spans.push({ start: start + quote, end: end - quote });
  }
  return spans;
}
