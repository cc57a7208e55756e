import { type Span, spanOf } from './spans.ts';

const IS_SECRET = /\bkind["']?(?:: ?|=>)["']?Secret\b/;
const YAML_BLOCK = /^( {0,40})(?:data|stringData): {0,8}(?:\n\1 [^\n]*){1,5000}/gm;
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
  const within = (blocks: RegExp, valuesOf: (block: string) => RegExp) =>
    [...document.matchAll(blocks)].flatMap(({ 0: block, index }) =>
      [...block.matchAll(valuesOf(block))].map((value) => spanOf(value, offset + index)),
    );
  return [
    ...within(YAML_BLOCK, yamlValues),
    ...within(JSON_BLOCK, () => JSON_VALUE),
    ...within(RUN_TOGETHER, () => /(?<= [\w.-]{1,253}: )\S+/g),
  ];
}

/** What follows a key, and every line that is indented further than the keys. */
function yamlValues(block: string): RegExp {
  const depth = /\n( {0,80})/.exec(block)?.[1]?.length;
  return new RegExp(String.raw`(?<=\n {${depth}}[^\s:]{1,253}:).+|(?<=\n {${depth}})(?![^\s:]{1,253}:).+`, 'g');
}
