import { expect, test } from 'vitest';
import { MEMBER } from '../bot/rig.ts';
import { startScene, WEB } from './scene.ts';

const metadata = (name) => ({ name, namespace: 'shop' });

test.for([
  ['TooManyReplicas', 'its autoscaler scaler wants more than its maximum of 3 replicas'],
  ['DesiredWithinRange', 'found no cause'],
])('an autoscaler that reports %s', async ([reason, words]) => {
  const scene = await startScene();
  scene.deploy('web', 'ready');
  scene.api.put({
    ...{ apiVersion: 'autoscaling/v2', kind: 'HorizontalPodAutoscaler', metadata: metadata('scaler') },
    spec: { scaleTargetRef: { apiVersion: 'apps/v1', kind: 'Deployment', name: 'web' }, maxReplicas: 3 },
    status: {
      conditions: [{ type: 'ScalingLimited', status: reason === 'TooManyReplicas' ? 'True' : 'False', reason }],
    },
  });
  await scene.send(scene.alert(WEB));
  expect(scene.card('web').text).toContain(words);
});

test("a quota's card names what is nearly used up", async () => {
  const scene = await startScene();
  const status = {
    hard: { 'requests.cpu': '4', pods: '10', secrets: '0' },
    used: { 'requests.cpu': '3900m', pods: '2', secrets: '0' },
  };
  scene.api.put({ apiVersion: 'v1', kind: 'ResourceQuota', metadata: metadata('compute'), spec: {}, status });
  await scene.send(scene.alert({ alertname: 'KubeQuotaAlmostFull', namespace: 'shop', resourcequota: 'compute' }));
  expect(scene.card('compute').text).toMatch(/but 3900m of its 4 requests.cpu are in use\.$/);
});

test('a check-up takes its subject from the reconcile, and reads it again only for its last change', async () => {
  const scene = await startScene();
  scene.api.put({ apiVersion: 'v1', kind: 'ResourceQuota', metadata: metadata('compute'), spec: {}, status: {} });
  await scene.send(scene.alert({ alertname: 'KubeQuotaAlmostFull', namespace: 'shop', resourcequota: 'compute' }));
  await scene.pass('20m');
  scene.api.requests.length = 0;
  await scene.press(MEMBER, scene.button(scene.card('compute'), 'check'));
  expect(scene.api.requests.filter(({ path }) => path.endsWith('/resourcequotas/compute'))).toHaveLength(2);
});
