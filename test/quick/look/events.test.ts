import { expect, test } from 'vitest';
import { concerns } from '../../../src/look/events.ts';

const volumes = [
  { name: 'data', persistentVolumeClaim: { claimName: 'shared' } },
  { name: 'scratch', ephemeral: {} },
];
const pod = { apiVersion: 'v1', kind: 'Pod', metadata: { name: 'web', namespace: 'shop' }, spec: { volumes } };

test.for([
  ['shared', true],
  ['web-scratch', true],
  ['web-data', false],
])('an event about the claim %s concerns the pod: %s', ([name, expected]) => {
  const about = { apiVersion: 'v1', kind: 'PersistentVolumeClaim', namespace: 'shop', name };
  expect(concerns({ object: pod, children: [], pods: [pod] }, [])({ about })).toBe(expected);
});
