import type { KubeObject } from '../../objects/kinds.ts';
import { refOf } from '../../objects/ref.ts';
import { Obstacle } from '../obstacle.ts';
import { pathFrom } from '../paths.ts';
import type { Capabilities, FieldPath, GitPath, Origin, Recipe, Values } from '../recipe.ts';
import { shaped } from '../shapes.ts';
import { isValues, merged } from '../yaml/data.ts';
import { type ArgoSetting, helmOptions, overlayOf } from './argo-options.ts';
import { type Application, type ArgoSource, applicationShape, sourceShape } from './argo-shapes.ts';
import { deployedVersion } from './versions.ts';

/** An .argocd-source file, which Argo CD lays over the Application's source. */
export interface Override {
  file: GitPath;
  settings: Values;
}

const TOOLS = ['helm', 'kustomize', 'directory'] as const;

export function applicationRecipes(deployer: KubeObject, capabilities: Capabilities): Recipe[] {
  const recipes = sourcesOf(applicationOf(deployer))
    .filter(({ written }) => written.path || written.chart || !written.ref)
    .map(({ field }) => sourceRecipe(deployer, field, capabilities));
  if (!recipes.length) throw new Obstacle('broken', `Application ${deployer.metadata.name} has no source to render`);
  return recipes;
}

export function sourceRecipe(
  deployer: KubeObject,
  field: FieldPath,
  capabilities: Capabilities,
  overrides: Override[] = [],
): Recipe {
  const { name } = deployer.metadata;
  const application = applicationOf(deployer);
  const all = sourcesOf(application);
  const index = all.findIndex((source) => source.field.join() === field.join());
  const overridden = overrides.reduce(
    (source, { settings: { helm, kustomize, directory, plugin } }) =>
      merged(source, JSON.parse(JSON.stringify({ helm, kustomize, directory, plugin }))),
    all[index]?.written ?? {},
  );
  const source = shaped(sourceShape, overridden, `the source of Application ${name}`);
  const { spec, status } = application;
  if (source.plugin || (status?.sourceTypes[index] ?? status?.sourceType) === 'Plugin') {
    throw new Obstacle('unsupported', `Application ${name} is rendered by a plugin, and podmedic runs none`);
  }

  const reported = [status?.history.at(-1), status?.sync].map((at) => at?.revisions[index] ?? at?.revision);
  const namespace = spec.destination?.namespace || undefined;
  const setting: ArgoSetting = {
    name,
    namespace: namespace ?? 'default',
    source: locate(source, reported),
    references: referencesOf(application),
    expand: expander(name, application, source, reported.find(Boolean) ?? ''),
    originOf: (...inner): Origin => {
      const [tool = '', key = ''] = inner;
      const override = overrides.findLast(({ settings: { [tool]: options } }) => isValues(options) && key in options);
      return override
        ? { file: override.file, field: inner }
        : { object: refOf(deployer), field: [...field, ...inner] };
    },
  };
  const stated = source.helm ?? source.kustomize;
  return {
    ...{ controller: 'argocd', deployer, consulted: [], field, namespace },
    source: setting.source,
    tool: 'chart' in setting.source ? 'helm' : toolOf(source, name),
    capabilities: {
      kubeVersion: stated?.kubeVersion || capabilities.kubeVersion,
      apiVersions: stated?.apiVersions.length ? stated.apiVersions : capabilities.apiVersions,
    },
    directory: source.directory,
    overlay: overlayOf(source, setting),
    helm: helmOptions(source, setting),
  };
}

const applicationOf = (deployer: KubeObject) =>
  shaped(applicationShape, deployer, `Application ${deployer.metadata.name}`);

function sourcesOf({ spec }: Application): { written: Values; field: FieldPath }[] {
  if (spec.sourceHydrator)
    return [{ written: spec.sourceHydrator.drySource, field: ['spec', 'sourceHydrator', 'drySource'] }];
  if (spec.sources.length)
    return spec.sources.map((written, index) => ({ written, field: ['spec', 'sources', index] }));
  return spec.source ? [{ written: spec.source, field: ['spec', 'source'] }] : [];
}

function referencesOf(application: Application): Map<string, GitPath> {
  const references = new Map<string, GitPath>();
  sourcesOf(application).forEach(({ written }, index) => {
    if (!written.ref) return;
    const source = shaped(sourceShape, written, 'a source with a ref');
    const place = locate(source, [application.status?.sync?.revisions[index]]);
    if ('git' in place) references.set(`$${source.ref}`, { ...place.git, path: '' });
  });
  return references;
}

function locate(
  { repoURL, targetRevision, chart, path = '' }: ArgoSource,
  reported: (string | undefined)[],
): Recipe['source'] {
  const url = repoURL.trim().replace(/\/+$/, '');
  const version = deployedVersion(targetRevision || '*', reported);
  if (chart) return { chart: { repository: url.includes('://') ? url : `oci://${url}`, name: chart, version } };
  if (url.startsWith('oci://')) {
    const digest = [targetRevision, ...reported.toReversed()].find((revision) => revision?.startsWith('sha256:'));
    const slash = url.lastIndexOf('/');
    return { chart: { repository: url.slice(0, slash), name: url.slice(slash + 1), version, digest } };
  }
  // A range of tags is no name that Git knows.
  const isRange = /[*<>~^ ]|^v?\d+(\.\d+)?\.x$/.test(targetRevision ?? '');
  const revision = (isRange && reported.find(Boolean)) || targetRevision || 'HEAD';
  return { git: { url, revision, path: pathFrom('', path) } };
}

/** Argo CD drops a tool's section if it says nothing. */
function toolOf(source: ArgoSource, name: string): Recipe['tool'] {
  const isSet = (value: unknown) => (typeof value === 'object' && value ? Object.keys(value).length > 0 : !!value);
  const [tool = 'detect', other] = TOOLS.filter((each) => Object.values(source[each] ?? {}).some(isSet));
  if (other) throw new Obstacle('broken', `Application ${name} has options for both ${tool} and ${other}`);
  return tool;
}

function expander(name: string, { spec }: Application, source: ArgoSource, revision: string) {
  const variables = new Map([
    ['$', '$'],
    ['ARGOCD_APP_NAME', name],
    ['ARGOCD_APP_NAMESPACE', spec.destination?.namespace],
    ['ARGOCD_APP_PROJECT_NAME', spec.project],
    ['ARGOCD_APP_REVISION', revision],
    ['ARGOCD_APP_REVISION_SHORT', revision.slice(0, 7)],
    ['ARGOCD_APP_REVISION_SHORT_8', revision.slice(0, 8)],
    ['ARGOCD_APP_SOURCE_REPO_URL', source.repoURL],
    ['ARGOCD_APP_SOURCE_PATH', source.path],
    ['ARGOCD_APP_SOURCE_TARGET_REVISION', source.targetRevision],
  ]);
  return (text: string) =>
    text.replace(/\$(?:\{([^{}]*)\}|([*#$@!?\d-]|\w+))/g, (_, braced, bare) => variables.get(braced ?? bare) ?? '');
}
