import assert from 'node:assert';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Packer, unpack } from '../../src/kube/cache/packing.ts';
import { sharing } from '../../src/kube/cache/sharing.ts';

const key = fc.constantFrom('a', 'b', '0', '7', '__proto__', 'length', 'constructor');
const plain = fc.constantFrom(null, true, 0, -1, 1.5, '', 'a', '"', 'ab', 'a😀', 'a😁');
const { tree } = fc.letrec((tie) => ({
  tree: fc.oneof(
    { maxDepth: 3 },
    plain,
    fc.array(tie('tree'), { maxLength: 2 }),
    fc.array(fc.tuple(key, tie('tree')), { maxLength: 2 }).map(Object.fromEntries),
  ),
}));
const copy = (value) => JSON.parse(JSON.stringify(value));
const PADDING = 'x'.repeat(400);

test('whatever was packed before, an object comes back to the byte', () => {
  let shared = 0;
  const run = (steps) => {
    const packer = new Packer();
    const kept = [];
    for (const [first, middle, last, family] of steps) {
      const object = { first, gone: undefined, middle: copy(middle), PADDING, last };
      kept.push([packer.pack(object, family, kept.at(-3)?.[0].base), JSON.stringify(object)]);
    }
    for (const [packed, json] of kept) expect(JSON.stringify(unpack(packed))).toBe(json);
    shared += kept.filter(([{ changes }]) => changes).length;
  };
  const step = fc.tuple(plain, tree, fc.array(plain, { minLength: 1, maxLength: 2 }), fc.constantFrom('', 'x', 'y'));
  fc.assert(fc.property(fc.array(step, { maxLength: 30, size: 'max' }), run), { seed: 16, numRuns: 500 });
  expect(shared).toBeGreaterThan(500);
});

test('a pod finds its sibling though others came between', () => {
  const packer = new Packer();
  const first = packer.pack({ name: 'web-1', PADDING }, 'web');
  packer.pack({ other: 'shape' }, 'db');
  expect(packer.pack({ name: 'web-2', PADDING }, 'web')).toEqual({ base: first.base, changes: '[0,4,"2"]' });
});

test('a pod is kept beside its own sibling, though another workload is much like it', () => {
  const packer = new Packer();
  packer.pack({ name: 'web-1', image: 'web:1', PADDING }, 'web');
  const [first, second] = ['api-1', 'api-2'].map((name) => packer.pack({ name, image: 'api:1', PADDING }, 'api'));
  expect(first.base.changes).toBe('[0,0,"api-1",1,0,"api:1"]');
  expect(second).toEqual({ base: first.base, changes: '[0,4,"2"]' });
});

test('sharing changes no value, and makes equal ones one', () => {
  const run = (one, other) => {
    const like = copy(other);
    assert.deepStrictEqual(sharing(copy(one), like), copy(one));
    expect(JSON.stringify(like)).toBe(JSON.stringify(other));
    expect(sharing(copy(other), like)).toBe(like);
  };
  fc.assert(fc.property(tree, tree, run), { seed: 16, numRuns: 2000 });
});
