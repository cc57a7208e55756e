import { expect, test } from 'vitest';
import { verifyFix } from '../../../src/remedy/verify.ts';
import {
  ago,
  crashed,
  failing,
  NOW,
  object,
  plan,
  pod,
  podSpec,
  RAISE,
  ready,
  replicaSet,
  starting,
  workload,
  world,
} from './world.ts';

const OOM = { id: 'container.oom-killed', title: 'Out of memory', alerts: true };
const QUOTA = { id: 'admission.quota-exceeded', title: 'Over quota', alerts: true };
const WAITS = { steadyFor: 30_000, giveUpAfter: 300_000 };
const RAISED = podSpec({ resources: { limits: { memory: '64Mi' } } });

function verify(remedy, now, { since, findings = [], failedMode = OOM.id }) {
  return verifyFix({ remedy, ...now, appliedAt: NOW - since * 1000, findings, failedMode, ...WAITS }).outcome;
}

function afterRaise({ fresh = undefined, old = undefined, since, spec = RAISED, metadata = {} }) {
  const top = workload('Deployment', spec, { metadata });
  const [current, earlier] = [replicaSet(top, 2), replicaSet(top, 1, podSpec())];
  const pods = [fresh && pod(current, fresh, { age: since }), old && pod(earlier, old)].filter(Boolean);
  return world(top, [current, earlier, ...pods]);
}

test.for([
  ['only the old pod fails', { old: crashed(), fresh: starting, since: 20, findings: [OOM] }, 'waiting'],
  ['the new pod has been ready for two seconds', { fresh: ready(2), since: 100 }, 'waiting'],
  ['an old pod is left', { fresh: ready(40), old: crashed(), since: 45 }, 'waiting'],
  ['the new pod has stayed ready', { fresh: ready(31), since: 40 }, 'cured'],
  [
    'the new pod ran out of memory too',
    { fresh: crashed({ restartCount: 1 }), since: 10, findings: [OOM] },
    'not-cured',
  ],
  ['the new pod crashed once', { fresh: crashed({ restartCount: 1, reason: 'Error' }), since: 10 }, 'waiting'],
  ['the new pod keeps crashing', { fresh: crashed({ reason: 'Error' }), since: 60 }, 'not-cured'],
  ['the new pod never starts', { fresh: starting, since: 130, findings: [QUOTA] }, 'not-cured'],
  ['no pod can be made now', { since: 301, findings: [QUOTA] }, 'not-cured'],
  ['nothing happens', { old: crashed(), since: 301, findings: [OOM] }, 'unclear'],
  ['the change was reverted', { fresh: ready(60), since: 70, spec: podSpec({ image: 'app:2' }) }, 'waiting'],
  ['the workload was replaced', { fresh: ready(60), since: 70, metadata: { uid: 'new' } }, 'unclear'],
])('when %s', ([, state, outcome]) => {
  expect(verify(plan(failing(), RAISE), afterRaise(state), state)).toBe(outcome);
});

test.for([
  [100, 120, 'waiting'],
  [100, 151, 'cured'],
  [3000, 601, 'unclear'],
])('a container that lived for %i s, and is ready for %i s, is %s', ([lived, since, outcome]) => {
  const top = workload('Deployment');
  const current = replicaSet(top, 1);
  const remedy = plan(world(top, [current, pod(current, crashed({ lived }))]), RAISE);
  expect(verify(remedy, afterRaise({ fresh: ready(since), since }), { since })).toBe(outcome);
});

test("a probe's fix is watched past the time at which the probe would kill", () => {
  const probed = (port) => podSpec({ livenessProbe: { tcpSocket: { port }, initialDelaySeconds: 60 } });
  const remedy = plan(failing(workload('Deployment', probed(81))), {
    kind: 'correct-probe-port',
    container: 'app',
    from: 81,
    to: 80,
  });
  const after = (since) =>
    verify(remedy, afterRaise({ fresh: ready(since), since, spec: probed(80) }), {
      since,
      failedMode: 'probe.liveness',
    });
  expect([after(80), after(140)]).toEqual(['waiting', 'cured']);
});

test.for([
  ['an earlier success', 'Complete', 500, 'waiting'],
  ['a new success', 'Complete', 20, 'cured'],
  ['a new failure', 'Failed', 20, 'not-cured'],
])('a CronJob is judged by its next run: %s', ([, type, age, outcome]) => {
  const remedy = plan(world(workload('CronJob')), RAISE);
  const top = workload('CronJob', RAISED);
  const run = object('Job', 'run', {
    owner: top,
    metadata: { creationTimestamp: ago(age) },
    spec: top.spec.jobTemplate.spec,
    status: { conditions: [{ type, status: 'True' }] },
  });
  expect(verify(remedy, world(top, [run]), { since: 60 })).toBe(outcome);
});

test('a grant is judged by its finding and by an access review', () => {
  const remedy = plan(failing(), {
    kind: 'grant',
    serviceAccount: 'default',
    verb: 'get',
    group: '',
    resource: 'nodes',
  });
  const top = workload('Deployment');
  const current = replicaSet(top, 1);
  const now = (options = { allowed: true }) => world(top, [current, pod(current, ready(900))], options);
  const denial = { id: 'access.rbac-forbidden', alerts: true };
  const failedMode = denial.id;
  expect(verify(remedy, now(), { since: 5, failedMode })).toBe('waiting');
  expect(verify(remedy, now(), { since: 40, failedMode })).toBe('cured');
  expect(verify(remedy, now(), { since: 40, failedMode, findings: [denial] })).toBe('not-cured');
  expect(verify(remedy, now({ unreadable: ['review'] }), { since: 400, failedMode })).toBe('unclear');
});
