import { execFile } from 'node:child_process';
import { dirname } from 'node:path';
import { promisify } from 'node:util';
import { expect } from 'vitest';
import { parse } from 'yaml';
import { Collector } from '../../src/app/diagnosing/collector.ts';
import { findSubject } from '../../src/app/diagnosing/diagnose.ts';
import { KubeClient } from '../../src/kube/client.ts';
import { Reader } from '../../src/kube/reader.ts';
import { Writer } from '../../src/kube/write/writer.ts';
import { resourceOf } from '../../src/objects/kinds.ts';
import { templateOf } from '../../src/objects/pods.ts';
import { fateOf } from '../../src/remedy/fate.ts';
import { DEFAULT_GRANTABLE } from '../../src/remedy/grantable.ts';
import { planRemedies } from '../../src/remedy/plan.ts';
import { apply, eventually, kubectl, lab, newNamespace, program, tempFile } from '../support/index.ts';

const IMAGE = 'lab.test/busybox:1';
export const SECRET = 'plum-orchard-7';
export const RAISE = { kind: 'raise-memory', container: 'app' };
export const soon = (check) => eventually(check, { timeout: 240_000, interval: 500 });

export const client = new KubeClient({ kubeconfig: lab().kubeconfig }, 200);
export const writer = new Writer(client);

/** Counts the writes that the API server accepted, by path. */
export function countingWriter() {
  const writes = [];
  const counting = Object.assign(Object.create(client), {
    async request(request) {
      const answer = await client.request(request);
      if (request.method && !request.query?.dryRun && !request.path.endsWith('reviews')) writes.push(request.path);
      return answer;
    },
  });
  return { writes, writer: new Writer(counting) };
}

export function podSpec(app = {}, rest = {}) {
  const command = ['sh', '-c', 'trap exit TERM; sleep 86400 & wait'];
  const env = [{ name: 'GREETING', value: SECRET }];
  const resources = { limits: { memory: '32Mi' } };
  return {
    terminationGracePeriodSeconds: 1,
    containers: [{ name: 'app', image: IMAGE, command, env, resources, ...app }],
    ...rest,
  };
}

/** With no pods, unless `extra` asks for some. */
function manifestOf(kind, namespace, name, spec, extra) {
  const labels = { app: name };
  const selected = { selector: { matchLabels: labels }, template: { metadata: { labels }, spec } };
  const runsOnce = { template: { spec: { ...spec, restartPolicy: 'Never' } } };
  const specs = {
    Deployment: { ...selected, replicas: 0 },
    StatefulSet: { ...selected, replicas: 0 },
    DaemonSet: { ...selected, template: { metadata: { labels }, spec: { nodeSelector: { nowhere: 'yes' }, ...spec } } },
    CronJob: { schedule: '0 0 1 1 *', jobTemplate: { spec: runsOnce } },
    Job: { ...runsOnce, suspend: true },
    Pod: { ...spec, schedulingGates: [{ name: 'test/held' }] },
  };
  return {
    apiVersion: resourceOf(kind).apiVersion,
    kind,
    metadata: { name, namespace },
    spec: { ...specs[kind], ...extra },
  };
}

export async function create(kind, { spec = podSpec(), extra = {}, namespace = '', journal = undefined } = {}) {
  const name = 'shop';
  const home = namespace || (await newNamespace('writer'));
  const manifest = manifestOf(kind, home, name, spec, extra);
  await apply(manifest);
  const ref = { apiVersion: manifest.apiVersion, kind, namespace: home, name };
  const run = (...args) => kubectl('-n', home, ...args);
  const inspect = async (ask) => {
    const collector = new Collector(new Reader(client, { keep: 'everything', journal }));
    const subject = await findSubject(collector, ref, { asked: true });
    return collector.resolve((evidence) => ask(subject, evidence));
  };
  const read = () => inspect(({ object }) => object);
  const options = { grantable: DEFAULT_GRANTABLE, patchGitOps: false };
  return {
    namespace: home,
    manifest,
    journal,
    run,
    inspect,
    read,
    id: `${kind}/${name}`,
    template: async () => templateOf(await read()),
    pods: () => inspect(({ pods }) => pods),
    plan: (proposal, healthyRevisions = [], overrides = {}) =>
      inspect((subject, evidence) => {
        const finding = { proposals: [proposal] };
        const [remedy] = planRemedies({ ...subject, ...overrides }, finding, evidence, {
          ...options,
          healthyRevisions,
        });
        // As it comes back from storage.
        return remedy && JSON.parse(JSON.stringify(remedy));
      }),
    fate: (remedy, receipt) => inspect((subject, evidence) => fateOf(remedy, receipt, subject, evidence)),
  };
}

export async function shell(command) {
  const PATH = `${dirname(await program('kubectl'))}:${process.env.PATH}`;
  return promisify(execFile)('sh', ['-c', command], { env: { ...process.env, PATH, KUBECONFIG: lab().kubeconfig } });
}

export async function applied(remedy, fixId = 'fix', using = writer) {
  const result = await using.apply(remedy, fixId);
  expect(result).toMatchObject({ outcome: 'applied' });
  return result.receipt;
}

export async function writerWith(namespace, rules, contents = undefined) {
  const metadata = { name: 'medic', namespace };
  const apiVersion = 'rbac.authorization.k8s.io/v1';
  await apply(
    { apiVersion: 'v1', kind: 'ServiceAccount', metadata },
    { apiVersion, kind: 'Role', metadata, rules },
    {
      apiVersion,
      kind: 'RoleBinding',
      metadata,
      roleRef: { kind: 'Role', name: 'medic' },
      subjects: [{ kind: 'ServiceAccount', ...metadata }],
    },
  );
  const config = parse(await kubectl('config', 'view', '--minify', '--flatten'));
  config.users[0].user = { token: (await kubectl('create', 'token', 'medic', '-n', namespace)).trim() };
  return new Writer(new KubeClient({ kubeconfig: await tempFile('kubeconfig', JSON.stringify(config)) }), contents);
}

export const probe = (port) => ({
  httpGet: { port, httpHeaders: [{ name: 'X-Who', value: SECRET }] },
  periodSeconds: 2,
});
export const first = ({ spec }) => spec.containers[0];
