import fc from 'fast-check';
import { expect, test } from 'vitest';
import { withoutManagedFields } from '../../../src/kube/managed-fields.ts';

const pieces = ['"', '\\', ']', '[', '}]', ']},', ',', 'a', '\n', ',"managedFields":[{"manager":"x"}]},"a'];
const text = fc.array(fc.constantFrom(...pieces), { maxLength: 5 }).map((parts) => parts.join(''));

test('whatever a tenant writes in a pod, nothing is cut but its managed fields', () => {
  const run = (note, manager, field) => {
    const pod = (isWhole) =>
      JSON.stringify({
        metadata: {
          annotations: { [note]: note, managedFields: field },
          managedFields: isWhole ? [{ manager, fieldsV1: { [field]: { '.': {} } } }, { manager }] : undefined,
        },
        spec: { args: [note, field] },
      });
    const holdsBracket = (manager + field).includes(']');
    expect(withoutManagedFields(pod(true))).toBe(pod(holdsBracket));
  };
  fc.assert(fc.property(text, text, text, run), { seed: 16, numRuns: 2000 });
});

test.for([
  ['that hold a list', { metadata: { name: 'web', managedFields: [{ manager: 'x', fieldsV2: ['a'] }] }, spec: {} }],
  ['that are not last', { metadata: { uid: 'u', managedFields: [{ manager: 'x' }], name: 'web' }, spec: {} }],
])('managed fields %s are left', ([, object]) => {
  const json = JSON.stringify(object);
  expect(withoutManagedFields(json)).toBe(json);
});
