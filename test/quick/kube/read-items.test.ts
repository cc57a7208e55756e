import { Readable } from 'node:stream';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { readItems } from '../../../src/kube/cache/read-items.ts';

const pieces = ['"', '\\', '},{"metadata":{', '"items":[', 'é😀', 'a'];
const text = fc.array(fc.constantFrom(...pieces), { maxLength: 4 }).map((parts) => parts.join(''));
const builtIn = (name, claims = []) => ({ metadata: { name }, spec: { claims: claims.map((it) => builtIn(it)) } });
const custom = (name, claims) => ({ apiVersion: 'example.test/v1', kind: 'Thing', ...builtIn(name, claims) });
const LISTS = {
  'a built-in kind': (rows) => ({
    kind: 'PodList',
    metadata: { continue: 'x' },
    items: rows.map((it) => builtIn(...it)),
  }),
  'a custom kind': (rows) => ({
    apiVersion: 'v1',
    items: rows.map((it) => custom(...it)),
    metadata: { continue: 'x' },
  }),
};

async function read(list, sizes) {
  const bytes = Buffer.from(JSON.stringify(list));
  const chunks = [];
  for (let at = 0; at < bytes.length; at += chunks.at(-1).length)
    chunks.push(bytes.subarray(at, at + sizes[chunks.length % sizes.length]));
  const early = [];
  const rest = await readItems(Readable.from(chunks, { objectMode: false }), JSON.parse, (item) => early.push(item));
  return { early, rest: JSON.parse(rest) };
}

test.for(Object.keys(LISTS))('every item of %s comes once and in order, however the list is cut', async (kind) => {
  const rows = fc.array(fc.tuple(text, fc.array(text, { maxLength: 2 })));
  const sizes = fc.array(fc.integer({ min: 1, max: 400 }), { minLength: 1 });
  const run = async (rows, sizes) => {
    const list = LISTS[kind](rows);
    const { early, rest } = await read(list, sizes);
    expect({ ...rest, items: [...early, ...rest.items] }).toEqual(list);
  };
  await fc.assert(fc.asyncProperty(rows, sizes, run), { seed: 16, numRuns: 500 });
});

test.for(Object.keys(LISTS))('all but the last item of %s come before the page has ended', async (kind) => {
  const { early, rest } = await read(LISTS[kind]([...'abcde'].map((name) => [name])), [4096]);
  expect([early.length, rest.items.length]).toEqual([4, 1]);
});
