import { expect, test } from 'vitest';
import { gatherSubject } from '../../../src/diagnosis/gather-subject.ts';
import { refOf } from '../../../src/objects/ref.ts';
import { reachesInto, rulesForRemedy } from '../../../src/policy/approval.ts';
import { undoOf } from '../../../src/remedy/undo.ts';
import { verifyFix } from '../../../src/remedy/verify.ts';
import { dueRestarts } from '../../../src/remedy/verify-victims.ts';
import { withVictims } from '../../../src/remedy/victims.ts';
import { edited } from '../journal/edits.ts';
import { crashed, NOW, object, plan, pod, podSpec, ready, starting, workload, world } from './world.ts';

const WAITS = { steadyFor: 30_000, giveUpAfter: 600_000 };
const statefulSet = (name, namespace = 'shop', replicas = 1) =>
  object('StatefulSet', name, {
    metadata: { namespace },
    spec: { ...workload('StatefulSet', podSpec()).spec, replicas },
  });
const [off, db] = [statefulSet('db', 'shop', 0), statefulSet('db')];
const [orders, ledger] = [statefulSet('orders'), statefulSet('ledger', 'bank')];

/** Each is a workload, its pod's status and that pod's age. */
function cluster(top, ...running) {
  const pods = running.map(([owner, status, age]) => pod(owner, status, { age }));
  const { view } = world(top, [top, ...running.map(([owner]) => owner), ...pods], { journal: edited([db, off]) });
  const subjectOf = (it) => gatherSubject(refOf(it), view, { asked: false }).value;
  return { view, subject: subjectOf(top), subjectOf };
}

const SCALE = { kind: 'scale-back', workload: refOf(db) };
const broken = cluster(off, [orders, crashed(), 900], [ledger, crashed(), 900]);
const bare = plan(broken, SCALE);
const remedyFor = (mayRestartIn) =>
  withVictims(bare, [orders, ledger].map(broken.subjectOf), { mayRestartIn, home: 'shop' });
const remedy = remedyFor(() => true);

test('the preview names the restarts, and counts those in other namespaces', () => {
  expect(remedy.disturbs).toBe(
    'Starts 1 pod. Once that works, restarts the crashed pods of orders, and of 1 workload in other namespaces.',
  );
  expect(remedy.command).not.toContain('ledger');
  expect(remedy.fingerprint).not.toBe(bare.fingerprint);
  expect(undoOf(remedy, { created: [] })).toMatchObject({ disturbs: 'Stops 1 pod.', steps: [{ before: 1, after: 0 }] });
});

test("only what the approver's rule covers is restarted, and every victim is watched", () => {
  const policy = { cluster: 'lab', fixes: { approvers: [{ users: ['U1'], groups: [], namespaces: ['shop'] }] } };
  const covered = remedyFor((namespace) => reachesInto(policy, bare, namespace));
  expect(covered.steps.map(({ target }) => target.name)).toEqual(['db', 'orders']);
  expect(covered.victims).toHaveLength(2);
  expect([covered, remedy].map((it) => rulesForRemedy(policy, it).length)).toEqual([1, 0]);
});

test('a caller that is offered the fix of its dependency is its victim', () => {
  const { view, subjectOf } = broken;
  const { target, victims } = plan({ subject: subjectOf(orders), view }, SCALE);
  expect([target.name, victims.map((it) => it.target.name)]).toEqual(['db', ['orders']]);
});

const well = [ledger, ready(100), 110];
const longAgo = crashed({ lived: 400 });

test.for([
  ['the root is starting', [db, starting, 100], [orders, longAgo, 900], 'waiting', false, /not ready yet/],
  ['the root serves', [db, ready(100), 110], [orders, longAgo, 900], 'waiting', true, /Waiting for orders to recover/],
  ['the victim has just come back', [db, ready(100), 110], [orders, ready(5), 9], 'waiting', false, /orders/],
  [
    'all are steady',
    [db, ready(100), 110],
    [orders, ready(90), 95],
    'cured',
    false,
    /too: orders and 1 workload elsewhere/,
  ],
  [
    'the new pod crashes too',
    [db, ready(100), 110],
    [orders, crashed(), 95],
    'not-cured',
    false,
    /but orders failed again/,
  ],
])('when %s', ([, root, victim, outcome, isDue, why]) => {
  const { subject, view } = cluster(db, root, victim, well);
  const trial = {
    remedy,
    appliedAt: NOW - 120_000,
    failedMode: 'x',
    subject,
    view,
    findings: [],
    ...WAITS,
  };
  expect(verifyFix(trial)).toEqual({ outcome, why: expect.stringMatching(why) });
  expect(dueRestarts(trial).length > 0).toBe(isDue);
});

test.for([
  ['is in back-off too', [orders, longAgo, 900], [ledger, longAgo, 900], ['orders'], 'waiting'],
  ['is starting', [orders, starting, 20], [ledger, longAgo, 900], [], 'waiting'],
  ['is starting, and it has crashed again', [orders, starting, 20], [ledger, crashed(), 95], [], 'waiting'],
  ['has just come back', [orders, ready(5), 9], [ledger, crashed(), 900], ['ledger'], 'waiting'],
  ['has long served, and it has crashed again', [orders, ready(90), 95], [ledger, crashed(), 80], [], 'not-cured'],
])('a victim behind another that %s', ([, nearer, further, due, outcome]) => {
  const linksOf = ({ name }) => (name === 'ledger' ? [orders, db] : [db]).map(refOf);
  const deep = withVictims(bare, [orders, ledger].map(broken.subjectOf), { mayRestartIn: () => true, linksOf });
  const trial = {
    ...cluster(db, [db, ready(100), 110], nearer, further),
    ...{ remedy: deep, appliedAt: NOW - 120_000, failedMode: 'x', findings: [], ...WAITS },
  };
  expect(dueRestarts(trial).map(({ target }) => target.name)).toEqual(due);
  expect(verifyFix(trial).outcome).toBe(outcome);
});
