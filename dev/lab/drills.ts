import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import type { V1ClusterRoleBindingList } from '@kubernetes/client-node';
import { parseAllDocuments } from 'yaml';
import { z } from 'zod';
import type { Kubectl } from './kubectl.ts';
import { ROOT } from './paths.ts';

const DRILLS = join(ROOT, 'test/drills');
/** Drills whose cause lies in the program, in another object or in a change. */
const CHAINS = join(ROOT, 'test/chains');

const namespaceSchema = z.object({
  name: z.string(),
  annotations: z.looseObject({
    'drill/object': z.string(),
    'drill/expect': z.string(),
    'drill/card': z.string().optional(),
    'drill/affected': z.string().optional(),
    'drill/mentions': z.string().optional(),
    'drill/hides': z.string().optional(),
    'drill/then': z.string().optional(),
    'drill/cured': z.string().optional(),
    'drill/alerts': z.stringbool().default(true),
    'drill/kubelet': z.stringbool().default(true),
    'drill/slow': z.stringbool().default(false),
  }),
});

export interface DrillOptions {
  /** Takes the place of "drill" in names such as drill-oom, so that two copies can run in one cluster. */
  prefix?: string;
  /** Takes the place of lab.test, on a cluster that isn't the lab. */
  registry?: string;
}

export type Drill = ReturnType<typeof loadDrill>;

const namesIn = (folder: string) => readdirSync(folder).map((file) => basename(file, '.yaml'));
export const drillNames = () => namesIn(DRILLS);
export const chainNames = () => namesIn(CHAINS);

const partsOf = (text: string | undefined, separator: string) => text?.split(separator).map((it) => it.trim()) ?? [];

/** `name` is that of a drill or a chain, or the path of a file that ends in .yaml. */
export function loadDrill(name: string, { prefix = 'drill', registry = 'lab.test' }: DrillOptions = {}) {
  const file = name.endsWith('.yaml') ? name : [DRILLS, CHAINS].map((it) => join(it, `${name}.yaml`)).find(existsSync);
  if (!file) throw new Error(`there is no drill or chain called ${name}`);
  const manifests = readFileSync(file, 'utf8')
    .replaceAll('drill-', `${prefix}-`)
    .replaceAll('lab.test/busybox', `${registry}/busybox`);
  const header = parseAllDocuments(manifests)
    .map((document) => document.toJS())
    .find((object) => object?.metadata?.annotations?.['drill/expect']);
  const parsed = namespaceSchema.safeParse(header?.metadata);
  if (!parsed.success) throw new Error(`the drill ${name} lacks its annotations:\n${z.prettifyError(parsed.error)}`);
  const { annotations, name: namespace } = parsed.data;
  const expected = partsOf(annotations['drill/expect'], '|');
  return {
    name: basename(name, '.yaml'),
    namespace,
    manifests,
    object: annotations['drill/object'],
    /** The first of `expected`, which is all of it for most drills. */
    expect: expected[0],
    /** The ids of which the first finding must have one. */
    expected,
    /** The objects of which the one message must be about one. */
    cardObjects: partsOf(annotations['drill/card'] ?? annotations['drill/object'], '|'),
    affected: partsOf(annotations['drill/affected'], ','),
    mentions: partsOf(annotations['drill/mentions'], ','),
    hides: annotations['drill/hides'],
    setUp: annotations['drill/then'],
    cured: annotations['drill/cured'],
    alerts: annotations['drill/alerts'] && annotations['drill/expect'] !== 'none',
    needsKubelet: annotations['drill/kubelet'],
    isSlow: annotations['drill/slow'],
  };
}

/** The words of drill/mentions that a text lacks. One with a capital letter must match exactly. */
export function missingMentions({ mentions }: Drill, text: string): string[] {
  return mentions.filter((word) => !(/[A-Z]/.test(word) ? text : text.toLowerCase()).includes(word));
}

export async function applyDrill(kubectl: Kubectl, drill: Drill): Promise<void> {
  await kubectl.apply(drill.manifests);
  if (!drill.setUp) return;
  const { failed, timedOut, stdout, stderr } = await kubectl.shell(drill.setUp, drill.namespace);
  if (!failed) return;
  const said = [stdout, stderr, await stateOf(kubectl, drill)].filter(Boolean).join('\n');
  throw new Error(`drill/then of ${drill.name} ${timedOut ? 'timed out' : 'failed'}:\n${said}`);
}

const SHOW_STATE = `exec 2>&1; set +e
kubectl get deployments,replicasets,statefulsets,pods,endpointslices
kubectl events | tail -n 20
for pod in $(kubectl get pods -o name); do kubectl logs "$pod" --all-containers --prefix --tail 4; done`;

/** For the report of a failure, as the cluster is gone by the time that anybody reads it. */
export async function stateOf(kubectl: Kubectl, { namespace }: Drill): Promise<string> {
  return (await kubectl.shell(SHOW_STATE, namespace)).stdout;
}

export async function isCured(kubectl: Kubectl, drill: Drill): Promise<boolean> {
  if (!drill.cured) throw new Error(`the drill ${drill.name} has no drill/cured check`);
  return !(await kubectl.shell(drill.cured, drill.namespace)).failed;
}

export async function removeDrill(kubectl: Kubectl, { manifests, namespace }: Drill): Promise<void> {
  await kubectl.run(['delete', '--ignore-not-found', '--wait=false', '-f', '-'], manifests);
  // No kubelet confirms the end of a pod on a paper node, which would hold up its namespace.
  await kubectl.run(['delete', 'pods', '--all', '--force', '--wait=false', '-n', namespace]);
  await removeGrants(kubectl, namespace);
}

/** A fix may have granted the drill a cluster-wide permission, which outlives its namespace. */
async function removeGrants(kubectl: Kubectl, namespace: string): Promise<void> {
  const selector = 'app.kubernetes.io/managed-by=podmedic';
  const listed = await kubectl.run(['get', 'clusterrolebindings', '-l', selector, '-o', 'json']);
  const grants = (JSON.parse(listed) as V1ClusterRoleBindingList).items
    .filter(({ subjects }) => subjects?.every((subject) => subject.namespace === namespace))
    .flatMap(({ metadata, roleRef }) => [`clusterrolebinding/${metadata?.name}`, `clusterrole/${roleRef.name}`]);
  if (grants.length) await kubectl.run(['delete', '--ignore-not-found', ...grants]);
}
