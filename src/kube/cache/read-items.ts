import type { Readable } from 'node:stream';
import { finished } from 'node:stream/promises';

/** All that comes before the first item, and how that item begins. A bare quote is never inside a string. */
const HEAD = /^([^[]*"items":\[)(\{[^{]*"metadata":\{)/;

/**
 * Hands over the items of a list as they arrive, and returns the list's JSON without them. A page that is parsed whole
 * outlives a young collection, and clearing up after such pages costs more than parsing them.
 */
export async function readItems<T>(
  response: Readable,
  parse: (json: string) => T,
  take: (item: T) => void,
): Promise<string> {
  let head: string | undefined;
  let boundary: string | undefined;
  let rest = '';

  const takeWholeItems = (between: string) => {
    for (let end = rest.indexOf(between); end >= 0; end = rest.indexOf(between)) {
      let item: T;
      try {
        item = parse(rest.slice(0, end + 1));
      } catch {
        // That was inside an item, as between a StatefulSet's claim templates, so the page is left whole from here.
        boundary = undefined;
        return;
      }
      take(item);
      rest = rest.slice(end + 2);
    }
  };

  response.setEncoding('utf8').on('data', (chunk: string) => {
    if (head === undefined) {
      const [, found = '', opening] = HEAD.exec(chunk) ?? [];
      [head, boundary, rest] = [found, opening && `},${opening}`, chunk.slice(found.length)];
    } else rest += chunk;
    if (boundary && chunk.includes(boundary)) takeWholeItems(boundary);
  });
  await finished(response);
  return (head ?? '') + rest;
}
