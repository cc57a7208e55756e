import type { ClusterView } from '../../../src/diagnosis/cluster-view.ts';
import { HEALTHY, type Health, off } from '../../../src/kinds/entry.ts';
import { conditionOf, conditionsOf, type KubeObject, resourceOf } from '../../../src/objects/kinds.ts';
import { type ObjectRef, refOf } from '../../../src/objects/ref.ts';
import { existing } from '../support/blame.ts';
import { failingSince, namespaced, type PackKind, progressingSince, refTo } from '../support/pack-kind.ts';

interface Reference {
  kind?: string;
  name?: string;
  namespace?: string;
}

interface Reconciled extends KubeObject {
  spec?: {
    suspend?: boolean;
    url?: string;
    sourceRef?: Reference;
    chartRef?: Reference;
    dependsOn?: Reference[];
    releaseName?: string;
    targetNamespace?: string;
  };
  status?: { helmChart?: string };
}

const SOURCE = 'source.toolkit.fluxcd.io/v1';
const CHART = namespaced(SOURCE, 'HelmChart', 'helmcharts', 'hc');
const KUSTOMIZATION = namespaced('kustomize.toolkit.fluxcd.io/v1', 'Kustomization', 'kustomizations', 'ks');
const RELEASE = namespaced('helm.toolkit.fluxcd.io/v2', 'HelmRelease', 'helmreleases', 'hr');
const WORKLOADS = (['Job', 'Deployment', 'StatefulSet', 'DaemonSet'] as const).map(resourceOf);

const WAITS = /^(?:DependencyNotReady|Progressing|SourceNotReady)$/;
const LACKS_SOURCE =
  /[Ss]ource .{0,300}not (?:found|ready)|artifact not found|(?:HelmChart|Repository|Bucket|Artifact) '[^']{1,320}' is not ready|no artifact available|(?:failed to|could not) get [Ss]ource|toolkit\.fluxcd\.io "/;
const WAITED_IN_VAIN =
  /health check failed|timeout waiting|timed out waiting|deadline exceeded|not ready|stalled|failed (?:pre|post)-|hooks failed/i;

function health(object: Reconciled): Health | undefined {
  if (object.spec?.suspend) return off('suspended');
  const ready = conditionOf(object, 'Ready');
  if (ready?.status === 'True') return HEALTHY;
  // After a rollback, Ready tells of the rollback's success, and Released of why it was needed.
  const faults = conditionsOf(object).filter(
    ({ type, status }) =>
      (status === 'True' ? /^(?:Stalled|FetchFailed|BuildFailed)$/ : /^(?:Released|TestSuccess)$/).test(type) &&
      status !== 'Unknown',
  );
  if (!ready) return undefined;
  if (!faults.length && (ready.status === 'Unknown' || WAITS.test(ready.reason ?? ''))) return progressingSince(ready);
  const told = [...faults, ready].filter(
    ({ message }, at, all) => all.findIndex((it) => it.message === message) === at,
  );
  return failingSince(...told);
}

function sourcesOf({ spec, status, metadata }: Reconciled): ObjectRef[] {
  const { kind = '', name, namespace = metadata.namespace } = spec?.sourceRef ?? spec?.chartRef ?? {};
  const [chartNamespace, chart] = status?.helmChart?.split('/') ?? [];
  return [...refTo({ apiVersion: SOURCE, kind }, name, namespace), ...refTo(CHART, chart, chartNamespace)];
}

function dependenciesOf(object: Reconciled): ObjectRef[] {
  const { spec, metadata } = object;
  return spec?.dependsOn?.flatMap(({ name, namespace }) => refTo(object, name, namespace ?? metadata.namespace)) ?? [];
}

/** As Helm names a release that Flux installs into another namespace. */
function releaseNameOf({ spec, metadata }: Reconciled): string {
  return spec?.releaseName ?? [spec?.targetNamespace, metadata.name].filter(Boolean).join('-');
}

/** The objects that a failed health check, wait or hook names, as `Deployment/shop/cart` or `job migrate failed`. */
function namedIn(words: string, namespace: string | undefined): ObjectRef[] {
  const listed = [...words.matchAll(/\b([A-Z]\w{1,60})\/([a-z0-9-]{1,63})\/([a-z0-9.-]{1,253})/g)].flatMap(
    ([, kind, home, name]) =>
      [...WORKLOADS, RELEASE, KUSTOMIZATION]
        .filter((type) => type.kind === kind)
        .flatMap((type) => refTo(type, name, home)),
  );
  return [...refTo(resourceOf('Job'), /\bjob ([a-z0-9.-]{1,63}) failed/.exec(words)?.[1], namespace), ...listed];
}

function workloadsOf(release: string, namespace: string | undefined, view: ClusterView): ObjectRef[] {
  const isOfRelease = ({ metadata: { annotations = {}, labels = {} } }: KubeObject) =>
    annotations['meta.helm.sh/release-name'] === release ||
    (annotations['helm.sh/hook'] && labels['app.kubernetes.io/instance'] === release);
  return WORKLOADS.flatMap((type) => view.objects(type, namespace).value?.filter(isOfRelease) ?? []).map(refOf);
}

function suspects(object: Reconciled, view: ClusterView): ObjectRef[] {
  const ready = conditionOf(object, 'Ready');
  if (ready?.reason === 'DependencyNotReady') return dependenciesOf(object);
  if (LACKS_SOURCE.test(ready?.message ?? '')) return sourcesOf(object);
  const words =
    health(object)
      ?.conditions?.map(({ message }) => message)
      .join(' ') ?? '';
  if (!WAITED_IN_VAIN.test(words)) return [];
  const namespace = object.spec?.targetNamespace ?? object.metadata.namespace;
  const named = existing(namedIn(words, namespace), view);
  return named.length || object.kind !== RELEASE.kind ? named : workloadsOf(releaseNameOf(object), namespace, view);
}

const applier = {
  modes: ['deploy.sync-failed', 'deploy.*'],
  health,
  suspects,
  references: (object: Reconciled) => [...sourcesOf(object), ...dependenciesOf(object)],
};
const source = { modes: ['deploy.source-failed'], health, values: ({ spec }: Reconciled) => ({ url: spec?.url }) };

export const kinds: PackKind[] = [
  { ...KUSTOMIZATION, ...applier },
  {
    ...RELEASE,
    ...applier,
    values: (object) => ({ helmRelease: object.metadata.name, release: releaseNameOf(object) }),
  },
  { ...namespaced(SOURCE, 'GitRepository', 'gitrepositories', 'gitrepo'), ...source },
  { ...namespaced(SOURCE, 'OCIRepository', 'ocirepositories', 'ocirepo'), ...source },
  { ...namespaced(SOURCE, 'HelmRepository', 'helmrepositories', 'helmrepo'), ...source },
  { ...namespaced(SOURCE, 'Bucket', 'buckets'), ...source },
  { ...namespaced(SOURCE, 'ExternalArtifact', 'externalartifacts'), ...source },
  { ...namespaced('source.extensions.fluxcd.io/v1beta1', 'ArtifactGenerator', 'artifactgenerators'), ...source },
  { ...CHART, ...source, references: sourcesOf },
];
