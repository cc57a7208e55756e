import { changedObject, type DeclaredStep } from '../../../fix/pull-request/changed-object.ts';
import { configMapsOf, regeneratedIn } from '../../../fix/pull-request/generated.ts';
import type { ChangedObject } from '../../../gitops/edit/request.ts';
import { Obstacle } from '../../../gitops/obstacle.ts';
import type { Capabilities } from '../../../gitops/recipe.ts';
import { hasStatus } from '../../../kube/client.ts';
import { pathOf } from '../../../kube/paths.ts';
import { whyContentIsLacking } from '../../../kube/write/fields.ts';
import { isKind, type KubeObject, type Typed } from '../../../objects/kinds.ts';
import { type ObjectRef, refTo, shortName } from '../../../objects/ref.ts';
import { type RevisionRecord, revisionsIn } from '../../../remedy/history.ts';
import { unique } from '../../../text/words.ts';
import type { Needs } from '../../context.ts';

// Git is compared with whole objects as they are now, so nothing here comes from the cache, which trims them.

type Context = Needs<'directReader'>;

/** Undefined if there is none. */
export async function readWhole({ directReader }: Context, ref: ObjectRef): Promise<KubeObject | undefined> {
  const resource = await directReader.discovery.byType(ref);
  if (!resource) return undefined;
  return directReader.client.request<KubeObject>({ path: pathOf(resource, ref.namespace, ref.name) }).catch((error) => {
    if (hasStatus(error, 404)) return undefined;
    if (!hasStatus(error, 403)) throw error;
    throw new Obstacle('refused', `podmedic may not read ${shortName(ref)} in ${ref.namespace}: give it a Role there`);
  });
}

/** In every namespace, or if that is forbidden in those of `homes` that podmedic may read. */
export async function listWhole(context: Context, type: Typed, homes: string[], name?: string): Promise<KubeObject[]> {
  const { discovery, client } = context.directReader;
  const resource = await discovery.byType(type);
  if (!resource) return [];
  const listIn = async (namespace?: string) => {
    const found: KubeObject[] = [];
    const request = { path: pathOf(resource, namespace), query: { fieldSelector: name && `metadata.name=${name}` } };
    try {
      await client.eachPage<KubeObject>(request, (page) => found.push(...page));
    } catch (error) {
      if (hasStatus(error, 403)) return undefined;
      throw error;
    }
    return found.filter(({ metadata }) => !name || metadata.name === name);
  };
  return (await listIn()) ?? (await Promise.all(unique(homes).map(listIn))).flatMap((found) => found ?? []);
}

/** What Helm would tell a chart of this cluster. */
export async function capabilitiesOf({ directReader: { client, discovery } }: Context): Promise<Capabilities> {
  const { gitVersion } = await client.request<{ gitVersion?: string }>({ path: '/version' });
  const served = (await discovery.served()).flatMap(({ apiVersion, kind }) => [apiVersion, `${apiVersion}/${kind}`]);
  return { kubeVersion: gitVersion, apiVersions: unique(served).sort() };
}

/** The step's own object comes first. None when that is no longer as the plan showed it. */
export async function readChanges(context: Needs<'directReader' | 'journal'>, step: DeclaredStep) {
  const change = await readChange(context, step);
  if (!change) return [];
  const contents = step.type === 'rollback' ? await earlierContents(context, change) : [];
  return [change, ...contents];
}

/** The name of a generated ConfigMap follows from its content, so in Git it is the content that goes back. */
async function earlierContents(context: Context, { before, after }: ChangedObject): Promise<ChangedObject[]> {
  const read = (name: string) => readWhole(context, refTo('ConfigMap', name, before.metadata.namespace ?? ''));
  const changes: ChangedObject[] = [];
  for (const name of configMapsOf(before)) {
    const earlierName = regeneratedIn(after, name);
    const [present, earlier] = earlierName ? await Promise.all([read(name), read(earlierName)]) : [];
    if (present && earlier && isKind(earlier, 'ConfigMap'))
      changes.push({ before: present, after: { ...present, data: earlier.data } as KubeObject });
  }
  return changes;
}

async function readChange(
  context: Needs<'directReader' | 'journal'>,
  step: DeclaredStep,
): Promise<ChangedObject | undefined> {
  const { configs } = context.journal;
  const lacking = whyContentIsLacking([step], configs);
  if (lacking) throw new Obstacle('unsupported', lacking);
  const object = await readWhole(context, step.target);
  if (!object) return undefined;
  const template = step.type === 'rollback' ? await earlierTemplate(context, step, object) : undefined;
  const contentOf = (key: string, digest: string) => configs.contentOf(step.target, key, digest) ?? '';
  return changedObject(object, step, { template, contentOf });
}

async function earlierTemplate(context: Context, step: DeclaredStep & { type: 'rollback' }, workload: KubeObject) {
  const record = await readWhole(context, { ...step.target, kind: step.to.kind, name: step.to.name });
  const [revision] = revisionsIn(record ? [record as RevisionRecord] : [], workload);
  return revision?.ref.template === step.to.template ? revision.template : undefined;
}
