import { z } from 'zod';
import { readValues } from '../documents.ts';
import { Obstacle } from '../obstacle.ts';
import { childOf, pathFrom, quoted } from '../paths.ts';
import type { ImageOverride, Overlay, Recipe, Values } from '../recipe.ts';
import { listOf, mapping, maybe, shaped, strings, text } from '../shapes.ts';
import type { Job } from './job.ts';
import type { Tree } from './tree.ts';

export const KUSTOMIZATION_NAMES = ['kustomization.yaml', 'kustomization.yml', 'Kustomization'];

const paths = listOf(maybe(z.string()).transform((path) => path ?? '')).transform((all) => all.filter(Boolean));
const entries = listOf(mapping);
const asWritten = z.unknown().optional();

/** Strict, since a field that is not known here might name a file or a URL. */
const shape = z.strictObject({
  ...{ resources: paths, bases: paths, components: paths, crds: paths, configurations: paths },
  ...{ generators: paths, transformers: paths, validators: paths, patchesStrategicMerge: paths },
  ...{ patches: entries, patchesJson6902: entries, replacements: entries, openapi: maybe(mapping) },
  ...{ configMapGenerator: entries, secretGenerator: entries, helmCharts: entries, helmGlobals: maybe(mapping) },
  ...{ images: entries, replicas: entries, labels: entries, commonLabels: strings, commonAnnotations: strings },
  ...{ namespace: text, namePrefix: text, nameSuffix: text, apiVersion: text, kind: text },
  ...{ metadata: asWritten, imageTags: asWritten, vars: asWritten, sortOptions: asWritten },
  ...{ generatorOptions: asWritten, buildMetadata: asWritten },
});

export type Kustomization = z.output<typeof shape>;

/** Go matches a key whatever its case, even by way of "ſ" and the Kelvin sign. */
export function withKeysAs(known: string[], written: Values): Values {
  const folded = (key: string) => key.toUpperCase().toLowerCase();
  const spelling = new Map(known.map((key) => [folded(key), key]));
  return Object.fromEntries(Object.entries(written).map(([key, value]) => [spelling.get(folded(key)) ?? key, value]));
}

export function kustomizationOf(written: Values, name = 'the kustomization'): Kustomization {
  return shaped(shape, withKeysAs(Object.keys(shape.shape), written), name);
}

export function kustomizationIn(tree: Tree, folder: string): string | undefined {
  return KUSTOMIZATION_NAMES.map((name) => childOf(folder, name)).find((path) => tree.kindOf(path) === 'file');
}

export function readKustomization(job: Job, tree: Tree, folder: string): Kustomization {
  const path = kustomizationIn(tree, folder);
  if (!path) throw new Obstacle('broken', `there is no kustomization.yaml in ${quoted(folder)}`);
  return kustomizationOf(readValues(job.read(tree, path).toString(), quoted(path)), quoted(path));
}

/** Both controllers write their settings into the kustomization itself, and not into a layer above it. */
export function withOverlay(base: Kustomization, overlay: Overlay, controller: Recipe['controller']): Kustomization {
  const { replicas = [], patches = [], components = [], labels = [] } = overlay;
  return {
    ...base,
    namespace: overlay.namespace || base.namespace,
    namePrefix: overlay.namePrefix || base.namePrefix,
    nameSuffix: overlay.nameSuffix || base.nameSuffix,
    images: withImages(base.images, overlay.images ?? [], controller),
    replicas: [...base.replicas.filter((old) => !replicas.some(({ name }) => name === old.name)), ...replicas],
    patches: [...base.patches, ...patches],
    components: [...base.components, ...components.filter((path) => !base.components.includes(path))],
    labels: [...base.labels, ...labels],
    commonLabels: overlay.commonLabels ? { ...base.commonLabels, ...overlay.commonLabels } : base.commonLabels,
    commonAnnotations: { ...base.commonAnnotations, ...overlay.commonAnnotations },
  };
}

export function withoutMissingComponents(overlay: Overlay, tree: Tree, folder: string): Overlay {
  if (!overlay.ignoresMissingComponents) return overlay;
  return { ...overlay, components: overlay.components?.filter((path) => tree.kindOf(pathFrom(folder, path))) };
}

function withImages(written: Values[], images: ImageOverride[], controller: Recipe['controller']): Values[] {
  const all = [...written];
  for (const image of images) {
    const index = all.findIndex(({ name }) => name === image.name);
    all[index < 0 ? all.length : index] = (controller === 'flux' ? fluxImage : argoImage)(all[index] ?? {}, image);
  }
  // Argo CD runs `kustomize edit set image`, which sorts them.
  if (controller === 'argocd' && images.length) all.sort((one, other) => (`${one.name}` < `${other.name}` ? -1 : 1));
  return all;
}

function fluxImage(old: Values, { name, newName, newTag, digest }: ImageOverride): Values {
  return { ...old, name, newName: newName || old.newName, ...((newTag || digest) && { newTag, digest }) };
}

/** The new entry takes the old one's place, but for the parts that are "*". */
function argoImage(old: Values, image: ImageOverride): Values {
  return Object.fromEntries(Object.entries(image).map(([key, value]) => [key, value === '*' ? old[key] : value]));
}
