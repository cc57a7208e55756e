import { parseImage } from '../../objects/image.ts';
import { readValues } from '../documents.ts';
import { Obstacle } from '../obstacle.ts';
import { pathFrom, quoted } from '../paths.ts';
import type { FieldPath, GitPath, HelmOptions, ImageOverride, Origin, Overlay, Recipe, ValueLayer } from '../recipe.ts';
import type { ArgoSource } from './argo-shapes.ts';

export interface ArgoSetting {
  name: string;
  namespace: string;
  source: Recipe['source'];
  /** The roots of the sources that have a `ref`, by "$name". */
  references: Map<string, GitPath>;
  /** Fills in the variables of Argo CD's build environment. */
  expand(text: string): string;
  originOf(...field: FieldPath): Origin;
}

export function helmOptions({ helm }: ArgoSource, setting: ArgoSetting): HelmOptions {
  const { valueFiles = [], parameters = [], fileParameters = [] } = helm ?? {};
  const inline: ValueLayer =
    helm?.values && !helm.valuesObject
      ? {
          kind: 'values',
          values: readValues(helm.values, 'helm.values'),
          origin: { ...setting.originOf('helm', 'values'), isText: true },
        }
      : { kind: 'values', values: helm?.valuesObject ?? {}, origin: setting.originOf('helm', 'valuesObject') };
  const values: ValueLayer[] = [
    ...valueFiles.map((path) => valueFile(path, setting, helm?.ignoreMissingValueFiles)),
    inline,
    ...parameters.map(
      ({ name, value = '', forceString }, index): ValueLayer => ({
        kind: 'parameter',
        name,
        value: setting.expand(value),
        type: forceString ? 'string' : 'auto',
        origin: setting.originOf('helm', 'parameters', index, 'value'),
      }),
    ),
    ...fileParameters.map(({ name, path }): ValueLayer => {
      const layer = valueFile(path, setting);
      if (layer.kind === 'file') return { kind: 'fileParameter', name, file: layer.file };
      throw new Obstacle('unsupported', `the file parameter ${quoted(name)} is not a file in Git`);
    }),
  ];
  return {
    releaseName: helm?.releaseName || setting.name,
    namespace: helm?.namespace || setting.namespace,
    values,
    skipsCrds: helm?.skipCrds,
    skipsTests: helm?.skipTests,
    skipsSchema: helm?.skipSchemaValidation,
    postRenderers: [],
  };
}

function valueFile(written: string, { source, references, expand }: ArgoSetting, isOptional?: boolean): ValueLayer {
  const [first = '', ...rest] = written.split('/');
  const root = references.get(first);
  if (root) return { kind: 'file', file: { ...root, path: pathFrom('', expand(rest.join('/'))) }, isOptional };
  if (/^\$(?!\{?ARGOCD_)/.test(first)) throw new Obstacle('broken', `no Git source has the ref ${quoted(first)}`);

  const path = expand(written);
  // These are the schemes of the plugin helm-secrets.
  if (/^secrets(\+[\w-]+)?:\/\//.test(path)) return { kind: 'secret', name: path.replace(/^.*[/?]/, '') };
  if (/^[a-z][\w+.-]*:\/\//i.test(path)) {
    throw new Obstacle(
      'refused',
      `the values file ${quoted(path.replace(/\?.*/s, ''))} is a download, and only files in Git are read`,
    );
  }
  if ('chart' in source) return { kind: 'chartFile', path: pathFrom('', path), isOptional };
  return { kind: 'file', file: { ...source.git, path: pathFrom(source.git.path, path) }, isOptional };
}

export function overlayOf({ kustomize }: ArgoSource, { expand, originOf }: ArgoSetting): Overlay {
  // Where an override file has the images, as Image Updater writes them, that is the place that matters.
  const images = originOf('kustomize', 'images');
  const origin = { ...images, field: images.field.slice(0, -1) };
  if (!kustomize) return { origin };
  const expanded = (pairs?: Record<string, string>) =>
    pairs && Object.fromEntries(Object.entries(pairs).map(([key, value]) => [key, expand(value)]));
  const { namespace, namePrefix, nameSuffix, replicas, patches, components, commonAnnotations } = kustomize;
  const pairs = expanded(kustomize.commonLabels);
  return {
    ...{ origin, namespace, namePrefix, nameSuffix, replicas, patches, components },
    images: kustomize.images.map((image) => overrideOf(expand(image))),
    ignoresMissingComponents: kustomize.ignoreMissingComponents,
    commonAnnotations: kustomize.commonAnnotationsEnvsubst ? expanded(commonAnnotations) : commonAnnotations,
    ...(pairs && kustomize.labelWithoutSelector
      ? { labels: [{ pairs, includeTemplates: kustomize.labelIncludeTemplates }] }
      : { commonLabels: pairs }),
  };
}

/** "[old=]name[:tag][@digest]", as `kustomize edit set image` takes it. */
function overrideOf(written: string): ImageOverride {
  const [image = '', old] = written.split('=').reverse();
  const { name, tag, digest } = parseImage(image);
  return { name: old ?? name, newName: old && name, newTag: tag, digest };
}
