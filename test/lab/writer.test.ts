import { describe, expect, test } from 'vitest';
import { Writer } from '../../src/kube/write/writer.ts';
import { undoOf } from '../../src/remedy/undo.ts';
import { verifyFix } from '../../src/remedy/verify.ts';
import { apply, needsKubelet } from '../support/index.ts';

import {
  applied,
  client,
  countingWriter,
  create,
  first,
  podSpec,
  probe,
  RAISE,
  shell,
  soon,
  writer,
  writerWith,
} from './writer-support.ts';

describe.concurrent('once, and only to what was shown', () => {
  const PORT = { kind: 'correct-probe-port', container: 'app', from: 8081, to: 8080 };
  const probed = (kind = 'Deployment') => create(kind, { spec: podSpec({ livenessProbe: probe(8081) }) });

  test('four presses at once and a retry make one write', async () => {
    const shop = await create('Deployment');
    const remedy = await shop.plan({ kind: 'restart' });
    const { writer: counted, writes } = countingWriter();
    const receipts = await Promise.all([1, 2, 3, 4].map(() => applied(remedy, 'fix', counted)));
    receipts.push(await applied(remedy, 'fix', counted));
    expect(writes).toHaveLength(1);
    expect(new Set(receipts.map(({ template }) => template)).size).toBe(1);
    expect((await shop.template()).metadata.annotations).toHaveProperty(['kubectl.kubernetes.io/restartedAt']);
    expect(undoOf(remedy, receipts[0])).toBeUndefined();
    expect(await writer.apply(remedy, 'another press')).toMatchObject({ outcome: 'stale' });
  });

  test('a change between the read and the write is seen, unless it is of no concern', async () => {
    const shop = await probed();
    const remedy = await shop.plan(PORT);
    const interrupted = (...interruption) => {
      let pending = true;
      const request = async (asked) => {
        if (asked.method === 'PATCH' && pending) {
          pending = false;
          await shop.run(...interruption);
        }
        return client.request(asked);
      };
      return new Writer(Object.assign(Object.create(client), { request }));
    };
    const portTo = (value) => {
      const path = '/spec/template/spec/containers/0/livenessProbe/httpGet/port';
      return ['patch', shop.id, '--type=json', '-p', JSON.stringify([{ op: 'replace', path, value }])];
    };
    expect(await interrupted(...portTo(9090)).apply(remedy, 'fix')).toMatchObject({ outcome: 'stale' });
    expect(first(await shop.template()).livenessProbe.httpGet.port).toBe(9090);
    await shop.run(...portTo(8081));
    await applied(remedy, 'fix', interrupted('annotate', shop.id, 'team=shop'));
    expect((await shop.read()).metadata.annotations.team).toBe('shop');
  });

  test('an object of the same name is not the same object', async () => {
    const shop = await probed();
    const remedy = await shop.plan(PORT);
    await shop.run('delete', shop.id);
    expect(await writer.apply(remedy, 'fix')).toEqual({ outcome: 'stale', why: 'deployment/shop no longer exists.' });
    await apply(shop.manifest);
    expect(await writer.apply(remedy, 'fix')).toEqual({ outcome: 'stale', why: 'deployment/shop has been replaced.' });
    expect(first(await shop.template()).livenessProbe.httpGet.port).toBe(8081);
  });

  test("an undo ends with someone else's next revision", async () => {
    const shop = await probed();
    const remedy = await shop.plan(PORT);
    const receipt = await applied(remedy);
    await shop.run('set', 'image', shop.id, 'app=lab.test/busybox:2');
    expect(await shop.fate(remedy, receipt)).toBe('superseded');
    expect(await writer.apply(undoOf(remedy, receipt), 'undo')).toMatchObject({ outcome: 'stale' });
  });

  test('memory stops at four times the declared limit', async (context) => {
    needsKubelet(context);
    const shop = await create('Deployment');
    await applied(await shop.plan(RAISE), 'first');
    await applied(await shop.plan(RAISE), 'second');
    expect(first(await shop.template()).resources.limits.memory).toBe('128Mi');
    expect((await shop.plan(RAISE)).withheld).toContain('4 times the declared 32Mi');
  });

  test('the dry run fails when a follow-up would', async () => {
    const shop = await probed('StatefulSet');
    const limited = await writerWith(shop.namespace, [
      { apiGroups: ['apps'], resources: ['statefulsets'], verbs: ['get', 'patch'] },
    ]);
    const remedy = await shop.plan(PORT);
    await soon(async () => expect((await limited.dryRun(remedy)).why).toContain('may not delete pods'));
  });

  test('an Event is recorded once', async () => {
    const shop = await probed();
    const { target } = await shop.plan(PORT);
    await Promise.all([1, 2].map(() => writer.recordEvent(target, 'FixApplied', 'Probe port 8080', 'fix')));
    const { items } = JSON.parse(await shop.run('get', 'events', '--field-selector=reason=FixApplied', '-o', 'json'));
    expect(items).toMatchObject([{ type: 'Normal', message: 'Probe port 8080', involvedObject: { uid: target.uid } }]);
  });
});

describe.concurrent('with pods', () => {
  const ready = (shop, amount) =>
    soon(() => shop.inspect(({ healthy, pods }) => healthy && pods.length === amount && pods));

  test.for([
    { kind: 'StatefulSet', extra: { replicas: 1 } },
    { kind: 'DaemonSet', extra: { updateStrategy: { type: 'OnDelete' } } },
  ])('the broken pod of a $kind is replaced, and the cure is seen', async ({ kind, extra }, context) => {
    needsKubelet(context);
    const nodeSelector = { 'kubernetes.io/hostname': 'node-1' };
    const shop = await create(kind, {
      spec: podSpec({ envFrom: [{ configMapRef: { name: 'setings' } }] }, { nodeSelector }),
      extra,
    });
    await shop.run('create', 'configmap', 'settings');
    await soon(async () => (await shop.pods()).length === 1);
    const remedy = await shop.plan({ kind: 'repoint-configmap', from: 'setings', to: 'settings' });
    const trial = { remedy, appliedAt: Date.now(), failedMode: 'config.configmap-missing', findings: [] };
    const verify = () =>
      shop.inspect((subject, view) => verifyFix({ ...trial, subject, view, steadyFor: 2000, giveUpAfter: 300_000 }));
    expect(await verify()).toMatchObject({ outcome: 'waiting' });

    await applied(remedy);
    await soon(async () => (await verify()).outcome === 'cured');
    const { writer: counted, writes } = countingWriter();
    await applied(remedy, 'fix', counted);
    expect(writes).toEqual([]);
  });

  test('an eviction honours the budget, and takes one pod only', async (context) => {
    needsKubelet(context);
    const shop = await create('StatefulSet', { extra: { replicas: 1 } });
    const [pod] = await ready(shop, 1);
    const remedy = await shop.plan({ kind: 'evict', pod: 'shop-0' });
    expect(await writer.dryRun(remedy)).toEqual({ ok: true });
    await shop.run('create', 'pdb', 'all', '--selector=app=shop', '--min-available=1');
    await soon(async () => !(await writer.dryRun(remedy)).ok);
    expect((await writer.apply(remedy, 'fix')).outcome).toBe('refused');
    await shop.run('delete', 'pdb', 'all');
    expect((await shop.pods())[0].metadata).not.toHaveProperty('deletionTimestamp');

    await Promise.all([1, 2].map(() => applied(remedy)));
    await soon(async () => (await ready(shop, 1))[0].metadata.uid !== pod.metadata.uid);
    const [successor] = await shop.pods();
    await applied(remedy);
    expect(await writer.apply(remedy, 'another press')).toMatchObject({ outcome: 'stale' });
    expect((await shop.pods())[0].metadata).not.toHaveProperty('deletionTimestamp');
    await shell(remedy.command);
    await soon(async () => (await shop.pods())[0]?.metadata.uid !== successor.metadata.uid);
  });
});
