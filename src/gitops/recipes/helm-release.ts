import { createHash } from 'node:crypto';
import type { KubeObject } from '../../objects/kinds.ts';
import { refOf } from '../../objects/ref.ts';
import { readValues } from '../documents.ts';
import { Obstacle } from '../obstacle.ts';
import { pathFrom, quoted } from '../paths.ts';
import type { Capabilities, Lookup, Recipe, ValueLayer } from '../recipe.ts';
import { shaped } from '../shapes.ts';
import { type HelmRelease, helmChartShape, helmReleaseShape, patchingOverlay } from './flux-shapes.ts';
import { FluxObjects, gitPathOf, ociChartOf, repositoryUrlOf } from './flux-sources.ts';
import { deployedVersion } from './versions.ts';

const LONGEST_RELEASE_NAME = 53;

export function helmReleaseRecipe(deployer: KubeObject, lookup: Lookup, capabilities: Capabilities): Recipe {
  const { name, namespace: home = 'default' } = deployer.metadata;
  const release = shaped(helmReleaseShape, deployer, `HelmRelease ${name}`);
  const { spec } = release;
  const objects = new FluxObjects(deployer, lookup);
  const { source, files, ignoresCommits } = chartOf(release, objects);
  const object = refOf(deployer);
  const namespace = spec.targetNamespace || home;
  const values: ValueLayer[] = [
    ...files,
    ...spec.valuesFrom.flatMap((reference) => valuesFrom(reference, objects)),
    { kind: 'values', values: spec.values ?? {}, origin: { object, field: ['spec', 'values'] } },
  ];
  return {
    ...{ controller: 'flux', deployer, consulted: objects.consulted, field: ['spec'], source, namespace, capabilities },
    tool: 'helm',
    metadata: spec.commonMetadata,
    helm: {
      releaseName: shortened(spec.releaseName || (spec.targetNamespace ? `${spec.targetNamespace}-${name}` : name)),
      ...{ namespace, values, ignoresCommits },
      replacesDefaults: files.length > 0,
      skipsCrds: true,
      skipsTests: true,
      skipsSchema: spec.upgrade?.disableSchemaValidation,
      postRenderers: spec.postRenderers.flatMap(({ kustomize }, index) =>
        kustomize ? patchingOverlay(kustomize, { object, field: ['spec', 'postRenderers', index, 'kustomize'] }) : [],
      ),
    },
  };
}

function shortened(name: string): string {
  if (name.length <= LONGEST_RELEASE_NAME) return name;
  return `${name.slice(0, 40)}-${createHash('sha256').update(name).digest('hex').slice(0, 12)}`;
}

function chartOf(
  { spec, status }: HelmRelease,
  objects: FluxObjects,
): { source: Recipe['source']; files: ValueLayer[]; ignoresCommits?: boolean } {
  const referenced = spec.chartRef && objects.source(spec.chartRef);
  if (referenced?.kind === 'OCIRepository') return { source: { chart: ociChartOf(referenced) }, files: [] };
  if (referenced && referenced.kind !== 'HelmChart')
    throw new Obstacle('unsupported', `its chart is of the kind ${referenced.kind}, which can't be fetched`);
  const chart = shaped(helmChartShape, referenced ?? spec.chart, 'its chart').spec;
  const namespace = referenced?.metadata.namespace ?? chart.sourceRef.namespace;
  const repository = objects.source({ ...chart.sourceRef, namespace });
  const paths = [...(chart.valuesFile ? [chart.valuesFile] : []), ...chart.valuesFiles].map((path) =>
    pathFrom('', path),
  );
  const isOptional = chart.ignoreMissingValuesFiles;

  if (repository.kind === 'GitRepository') {
    const { git } = gitPathOf(repository, chart.chart);
    const files = paths.map((path): ValueLayer => ({ kind: 'file', file: { ...git, path }, isOptional }));
    return { source: { git }, files, ignoresCommits: chart.reconcileStrategy !== 'Revision' };
  }
  const reported = [status?.history[0]?.chartVersion, status?.lastAppliedRevision, status?.lastAttemptedRevision];
  const version = deployedVersion(chart.version || '*', reported);
  return {
    source: { chart: { repository: repositoryUrlOf(repository), name: chart.chart, version } },
    files: paths.map((path) => ({ kind: 'chartFile', path, isOptional })),
  };
}

function valuesFrom(reference: HelmRelease['spec']['valuesFrom'][number], objects: FluxObjects): ValueLayer[] {
  const { kind, name, optional, targetPath, literal } = reference;
  if (kind === 'Secret') return [{ kind: 'secret', name, targetPath }];
  const key = reference.valuesKey || 'values.yaml';
  const found = objects.configMap(name, optional);
  const text = found && Object.hasOwn(found.data, key) ? found.data[key] : undefined;
  if (!found || text === undefined) {
    if (optional) return [];
    throw new Obstacle('broken', `its ConfigMap ${quoted(name)} has no key ${quoted(key)}`);
  }
  const origin = { object: found.object, field: ['data', key] };
  if (!targetPath)
    return [{ kind: 'values', values: readValues(text, `ConfigMap ${name}`), origin: { ...origin, isText: true } }];
  if (literal) return [{ kind: 'parameter', name: targetPath, value: text, type: 'literal', origin }];
  const unquoted = /^(['"])(.*)\1$/s.exec(text)?.[2];
  return [
    {
      kind: 'parameter',
      name: targetPath,
      value: unquoted ?? text,
      type: unquoted === undefined ? 'auto' : 'string',
      origin,
    },
  ];
}
