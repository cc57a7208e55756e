import { expect, test } from 'vitest';
import { findSlip, selectorProposals } from '../../../knowledge/network/support/selector-slip.ts';
import type { Labels } from '../../../src/objects/selectors.ts';

const pods: Labels[] = [{ app: 'cache' }, { app: 'checkout', track: 'stable' }, { 'app.kubernetes.io/name': 'search' }];

test.each<[Labels, string | undefined]>([
  [{ app: 'chekout' }, 'app=checkout'],
  [{ app: 'checkout-api' }, 'app=checkout'],
  [{ app: 'search' }, 'app.kubernetes.io/name=search'],
  [{ app: 'checkout', track: 'canary' }, 'track=stable'],
  [{ app: 'cache', tier: 'back' }, 'no label tier'],
  [{ app: 'billing' }, undefined],
])('in place of the selector %j, the closest pods have %s', (selector, found) => {
  expect(findSlip(selector, pods)?.found).toBe(found);
});

test.each<[Labels, Labels, Labels[]]>([
  [{ app: 'web', component: 'web' }, { app: 'web', component: 'worker' }, []],
  [{ app: 'web', component: 'web' }, { app: 'web', component: 'worker', release: 'web' }, []],
  [{ app: 'web', component: 'web' }, { app: 'web' }, []],
  [{ app: 'web', tier: 'frontend' }, { app: 'web', tier: 'front' }, [{ app: 'web', tier: 'front' }]],
  [{ app: 'web', tier: 'front' }, { name: 'web', tier: 'front' }, [{ name: 'web', tier: 'front' }]],
])('the selector %j beside pods with %j is corrected to %j', (selector, labels, corrected) => {
  const service = { apiVersion: 'v1', kind: 'Service', metadata: { name: 'web' }, spec: { selector } };
  expect(selectorProposals(service, findSlip(selector, [labels]))).toMatchObject(corrected.map((to) => ({ to })));
});
