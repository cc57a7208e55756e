import { expect, test } from 'vitest';
import { Collector } from '../../../src/app/diagnosing/collector.ts';
import { ApiError } from '../../../src/kube/client.ts';
import { startRig } from './rig.ts';

test('passing trouble leaves the evidence incomplete, unless it only hid the answer to a side question', async () => {
  const rig = await startRig();
  rig.api.request = () => Promise.reject(new ApiError(503, 'overloaded'));
  const collector = new Collector(rig.context().directReader);
  const askFor = (name) => collector.resolve((view) => view.get('ServiceAccount', name, 'shop').state);

  expect(await collector.aside(() => askFor('first'))).toBe('unknown');
  expect(collector.complete).toBe(true);
  expect(await askFor('second')).toBe('unknown');
  expect(collector.complete).toBe(false);
  await collector.aside(() => askFor('third'));
  expect(collector.complete).toBe(false);
});
