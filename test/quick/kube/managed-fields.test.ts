import fc from 'fast-check';
import { expect, test } from 'vitest';
import { withoutManagedFields } from '../../../src/kube/managed-fields.ts';

const pieces = ['"', '\\', ']', '[', '}]', ']},', ',', 'a', '\n', ',"managedFields":[{"manager":"x"}]},"a'];
const text = fc.array(fc.constantFrom(...pieces), { maxLength: 5 }).map((parts) => parts.join(''));

test('whatever a tenant writes in a pod, nothing is cut but its managed fields', () => {
  const run = (note, manager, field, labels) => {
    const pod = (isWhole) =>
      JSON.stringify({
        metadata: {
          annotations: { [note]: note, managedFields: field },
          managedFields: isWhole ? [{ manager, fieldsV1: { [field]: { '.': {} } } }, { manager }] : undefined,
          labels,
        },
        spec: { args: [note, field] },
      });
    const holdsBracket = /[[\]]/.test(manager + field);
    expect(withoutManagedFields(pod(true))).toBe(pod(holdsBracket));
  };
  fc.assert(fc.property(text, text, text, fc.constantFrom(undefined, { app: 'web' }), run), {
    seed: 16,
    numRuns: 2000,
  });
});

test('managed fields that hold a list are left', () => {
  const json = JSON.stringify({
    metadata: { uid: 'u', managedFields: [{ manager: 'x', list: ['a'], b: 1 }] },
    spec: {},
  });
  expect(withoutManagedFields(json)).toBe(json);
});
