import type { KubeObject } from '../objects/kinds.ts';

export const MARKS = 'podmedic/fixes';

/** More than the last is kept, so that a late retry can't repeat a fix that has since been undone. */
const KEPT = 10;

/** A fix's note on an object that it wrote, with the digests of the pod template before and after. */
interface Mark {
  fixId: string;
  from: string;
  to: string;
}

/** Oldest first. */
export function marksOf({ metadata }: KubeObject): Mark[] {
  return (metadata.annotations?.[MARKS] ?? '').split(' ').flatMap((entry) => {
    const [, fixId, from = '', to = ''] = /^(.+):(\w*)>(\w*)$/.exec(entry) ?? [];
    return fixId ? [{ fixId, from, to }] : [];
  });
}

export function markOf(object: KubeObject, fixId: string): Mark | undefined {
  return marksOf(object).find((mark) => mark.fixId === encodeURIComponent(fixId));
}

/** The object's annotations with one more mark. */
export function marked(
  object: KubeObject,
  { fixId, from = '', to = '' }: Pick<Mark, 'fixId'> & Partial<Mark>,
): Record<string, string> {
  const marks = [...marksOf(object), { fixId: encodeURIComponent(fixId), from, to }].slice(-KEPT);
  const text = marks.map((mark) => `${mark.fixId}:${mark.from}>${mark.to}`).join(' ');
  return { ...object.metadata.annotations, [MARKS]: text };
}
