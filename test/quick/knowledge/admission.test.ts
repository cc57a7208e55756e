import { expect, test } from 'vitest';
import { demandsIn, describeDemand, patchFor, stillRefused } from '../../../knowledge/admission/support/quota.ts';
import { violationsIn } from '../../../knowledge/admission/support/violations.ts';
import { faultIn } from '../../../knowledge/admission/support/webhooks.ts';

const demands = demandsIn({
  requested: 'requests.cpu=100m,requests.memory=1Gi',
  used: 'requests.cpu=200m,requests.memory=3584Mi',
  limited: 'requests.cpu=250m,requests.memory=4Gi"',
});

test('says by how much each resource of a quota is short', () => {
  expect(demands.map(describeDemand)).toEqual([
    'requests.cpu is 50m short (200m of 250m in use, 100m more needed)',
    'requests.memory is 512Mi short (3.5Gi of 4Gi in use, 1Gi more needed)',
  ]);
});

test('the patch makes room for every missing pod', () => {
  expect(JSON.parse(patchFor(demands, 2)).spec.hard).toEqual({ 'requests.cpu': '400m', 'requests.memory': '5632Mi' });
});

test.each([
  [{ 'requests.cpu': '250m' }, ['requests.cpu']],
  [{ 'requests.cpu': '300m' }, []],
  [{ pods: '1' }, []],
])('a quota that is now %j still refuses %j', (hard, refused) => {
  const metadata = { name: 'compute' };
  const quota = {
    apiVersion: 'v1',
    kind: 'ResourceQuota',
    metadata,
    spec: { hard },
    status: { used: { 'requests.cpu': '200m' } },
  };
  expect(stillRefused(demands, quota).map(({ resource }) => resource)).toEqual(refused);
});

test('lists the broken Pod Security checks, and stops where the message does', () => {
  const message =
    'violates PodSecurity "baseline:latest": host namespaces (hostNetwork=true, hostPID=true), hostPort (container "a" uses hostPort 80) I tried again, twice (no luck)';
  expect(violationsIn(message)).toEqual([
    { rule: 'host namespaces', change: 'hostNetwork=true, hostPID=true' },
    { rule: 'hostPort', change: 'container "a" uses hostPort 80' },
  ]);
});

test.each([
  ['tls: failed to verify certificate: x509: certificate has expired or is not yet valid', /expired/],
  ['x509: certificate signed by unknown authority', /caBundle/],
  ['dial tcp 10.0.0.9:8443: i/o timeout', /firewall/],
  ['no endpoints available for service "policy"', /no ready pod/],
])('a webhook call that ends in "%s"', (error, fault) => {
  expect(faultIn(`Post "https://policy.guard.svc:443/?timeout=10s": ${error}`)).toMatch(fault);
});

test.each([
  ['count/volumesnapshots.snapshot.storage.k8s.io', 1, '2049', '2048 of 2048'],
  ['gold.storageclass.storage.k8s.io/persistentvolumeclaims', 1, '2049', '2048 of 2048'],
  ['requests.example.com/gpu-memory', 1, '2049', '2048 of 2048'],
  ['requests.example.com/vcpu', 1, '2049', '2048 of 2048'],
  ['gold.storageclass.storage.k8s.io/requests.storage', 2 ** 20, '2049Mi', '2Gi of 2Gi'],
  ['limits.ephemeral-storage', 2 ** 20, '2049Mi', '2Gi of 2Gi'],
  ['requests.hugepages-2Mi', 2 ** 20, '2049Mi', '2Gi of 2Gi'],
])('a full quota of %s is raised and told in its own unit', (resource, unit, raised, told) => {
  const demand = { resource, requested: unit, used: 2048 * unit, hard: 2048 * unit };
  expect(JSON.parse(patchFor([demand], 1)).spec.hard).toEqual({ [resource]: raised });
  expect(describeDemand(demand)).toContain(told);
});
