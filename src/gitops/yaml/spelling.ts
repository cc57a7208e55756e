import { Document, isMap, isScalar, isSeq, type ParsedNode, Scalar, visit } from 'yaml';
import { columnOf, type Style } from './layout.ts';

export function styleOf(text: string, document: Document.Parsed): Style {
  const steps: { map?: number; seq?: number } = {};
  visit(document, {
    Pair(_, { key, value }) {
      if (!isScalar(key) || !(isMap(value) || isSeq(value)) || value.flow) return;
      const step = columnOf(text, value.range?.[0] ?? 0) - columnOf(text, key.range?.[0] ?? 0);
      steps[isMap(value) ? 'map' : 'seq'] ??= step;
    },
  });
  return {
    indent: Math.max(steps.map ?? 2, 1),
    indentSeq: steps.seq !== 0,
    isJson: /^\s*[[{][\s[{]*("|[\]}])/.test(text),
  };
}

/** Kubernetes and Helm read YAML 1.1, in which `no` and `1_000` are not strings. */
const OPTIONS = { compat: 'yaml-1.1', aliasDuplicateObjects: false };

/** Its lines, from the first column. */
export function spellBlock(value: unknown, { indent, indentSeq }: Style): string[] {
  return new Document(value, OPTIONS).toString({ indent, indentSeq, lineWidth: 0 }).slice(0, -1).split('\n');
}

/** On one line, and safe inside brackets. */
export function spellFlow(value: unknown, { isJson }: Style): string {
  if (isJson) return JSON.stringify(value, null, 1).replace(/,\n */g, ', ').replace(/\n */g, '');
  const document = new Document([value], OPTIONS);
  visit(document, {
    Scalar(_, scalar) {
      if (/[\n:?]/.test(String(scalar.value))) scalar.type = Scalar.QUOTE_DOUBLE;
    },
  });
  const options = { lineWidth: 0, flowCollectionPadding: false, doubleQuotedAsJSON: true };
  return document
    .toString({ ...options, collectionStyle: 'flow' })
    .trim()
    .slice(1, -1);
}

/** Ways to write a scalar on one line in the place of a node, the most like it first. */
export function spellLike(node: ParsedNode, value: unknown, style: Style): string[] {
  const quote = isScalar(node) && typeof value === 'string' ? node.type : undefined;
  if (quote === Scalar.QUOTE_DOUBLE) return [JSON.stringify(value)];
  const block = style.isJson ? [] : spellBlock(value, style);
  return [
    ...(quote === Scalar.QUOTE_SINGLE && !String(value).includes('\n')
      ? [`'${String(value).replaceAll("'", "''")}'`]
      : []),
    ...(block.length === 1 ? block : []),
    spellFlow(value, style),
  ];
}

export function indented(lines: string[], columns: number): string {
  return lines.map((line) => (line ? `${' '.repeat(columns)}${line}\n` : '\n')).join('');
}
