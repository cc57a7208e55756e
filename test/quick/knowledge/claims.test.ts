import { describe, expect, test } from 'vitest';
import { ask } from '../chain/town.ts';
import { ago, crashed, object, pod, podSpec, ready, workload } from '../remedy/world.ts';
import { diagnosed, event } from './live.ts';

const EPHEMERAL = { name: 'scratch', ephemeral: { volumeClaimTemplate: { spec: {} } } };
const NAMED = { name: 'scratch', persistentVolumeClaim: { claimName: 'web-scratch' } };

const claim = (metadata, phase = 'Bound') =>
  object('PersistentVolumeClaim', 'web-scratch', { metadata, spec: {}, status: { phase } });

function podWith(volume, status, nodeName) {
  const spec = podSpec({ volumeMounts: [{ name: 'scratch', mountPath: '/data' }] }, { nodeName, volumes: [volume] });
  const made = pod(workload('StatefulSet', spec), status, { name: 'web' });
  return { ...made, metadata: { ...made.metadata, ownerReferences: undefined } };
}

describe('a deleted claim', () => {
  const deleted = claim({ deletionTimestamp: ago(900), finalizers: ['kubernetes.io/pvc-protection'] });

  test.each([NAMED, EPHEMERAL])('is held by the pod that has it as %j', (volume) => {
    const { first } = diagnosed([deleted, podWith(volume, ready(600), 'node-1')]);
    expect(first.cause).toContain('the pod web still uses it');
    expect(first.next.join()).not.toContain('patch');
  });

  test('is not offered for release while its pods cannot be read', async () => {
    const { first } = await ask([deleted], { unreadable: ['Pod'] });
    expect(first).toMatchObject({ id: 'workload.stuck-terminating', confidence: 'likely' });
    expect(first.next.join()).not.toContain('patch');
  });
});

describe('a class that is named in the beta annotation', () => {
  const annotations = { 'volume.beta.kubernetes.io/storage-class': 'gold' };
  const gold = object('StorageClass', 'gold', { provisioner: 'disk.example.com' });

  test('is named when its driver fails', () => {
    const pending = claim({ annotations, creationTimestamp: ago(900) }, 'Pending');
    const events = [event(pending, 'ProvisioningFailed', 'no capacity')];
    expect(diagnosed([pending, gold], { events }).first.cause).toContain('driver of the class gold');
  });

  test("leads to the nodes' limits", () => {
    const message = '0/1 nodes are available: 1 node(s) exceed max volume count.';
    const conditions = [{ type: 'PodScheduled', status: 'False', reason: 'Unschedulable', message }];
    const waiting = { ...podWith(NAMED, ready(1), undefined), status: { phase: 'Pending', conditions } };
    const drivers = [{ name: 'disk.example.com', allocatable: { count: 4 } }];
    const nodes = [object('Node', 'node-1'), object('CSINode', 'node-1', { spec: { drivers } })];
    const events = [event(waiting, 'FailedScheduling', message)];
    const { first } = diagnosed([waiting, claim({ annotations }), gold, ...nodes], { events });
    expect(first.cause).toContain('4 of disk.example.com on node-1');
  });

  test.each([NAMED, EPHEMERAL])('says whether the full volume %j can grow', (volume) => {
    const logs = { app: ['write /data/x: no space left on device'] };
    const status = crashed({ reason: 'Error' });
    status.lastState.terminated.exitCode = 1;
    const { first } = diagnosed([podWith(volume, status, 'node-1'), claim({ annotations }), gold], { logs });
    expect(first.next[0]).toContain("The class gold doesn't allow expansion");
  });
});
