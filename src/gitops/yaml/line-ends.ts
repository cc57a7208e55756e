import { diffArrays } from 'diff';

const BOM = '\ufeff';

const linesOf = (text: string) => text.match(/[^\n]*\n|[^\n]+/g) ?? [];
const tidy = (line: string) => `${line.replace(/\r?\n$/, '')}\n`;
const withoutBom = (text: string) => (text.startsWith(BOM) ? text.slice(1) : text);

/** With no BOM, and a line feed alone at the end of every line. */
export function tidyText(text: string): string {
  return linesOf(withoutBom(text)).map(tidy).join('');
}

/** Edits the tidy text. The BOM, each line's ending and the lack of a last one are then put back. */
export function keepingLineEnds(text: string, edit: (tidied: string) => string | undefined): string | undefined {
  const lines = linesOf(withoutBom(text));
  const edited = edit(tidyText(text));
  if (edited === undefined) return undefined;

  let at = 0;
  let ending = /\r?\n/.exec(text)?.[0] ?? '\n';
  const restored = diffArrays(lines.map(tidy), linesOf(edited)).flatMap(({ added, removed, value }) =>
    value.map((line) => {
      if (!added) ending = /\r?\n$/.exec(lines[at++] ?? '')?.[0] ?? ending;
      return removed ? '' : line.replace(/\n$/, ending);
    }),
  );
  const whole = `${text.startsWith(BOM) ? BOM : ''}${restored.join('')}`;
  return lines.length && !text.endsWith('\n') ? whole.replace(/\r?\n$/, '') : whole;
}
