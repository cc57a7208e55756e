import { z } from 'zod';
import type { Origin, Overlay } from '../recipe.ts';
import { flag, listOf, mapping, maybe, strings, text } from '../shapes.ts';
import { referenceShape } from './flux-sources.ts';

const patching = z.object({
  patches: listOf(z.object({ patch: z.string(), target: maybe(mapping) })),
  patchesStrategicMerge: listOf(mapping),
  patchesJson6902: listOf(z.object({ patch: z.array(mapping), target: mapping })),
  images: listOf(z.object({ name: z.string(), newName: text, newTag: text, digest: text })),
});

/** The two older kinds of patch follow the others, so that an index into `patches` holds for both. */
export function patchingOverlay(written: z.output<typeof patching>, origin: Origin): Overlay {
  const patches = [
    ...written.patches,
    ...written.patchesStrategicMerge.map((patch) => ({ patch: JSON.stringify(patch) })),
    ...written.patchesJson6902.map(({ patch, target }) => ({ patch: JSON.stringify(patch), target })),
  ];
  return { origin, patches, images: written.images };
}

const commonMetadata = maybe(z.object({ labels: strings, annotations: strings }));
const dataReference = z.object({ kind: z.enum(['ConfigMap', 'Secret']), name: z.string(), optional: flag });

export const kustomizationShape = z.object({
  spec: patching.extend({
    sourceRef: referenceShape,
    path: text,
    targetNamespace: text,
    namePrefix: text,
    nameSuffix: text,
    components: listOf(z.string()),
    ignoreMissingComponents: flag,
    commonMetadata,
    postBuild: maybe(z.object({ substitute: strings, substituteFrom: listOf(dataReference) })),
  }),
});

export const helmChartShape = z.object({
  spec: z.object({
    chart: z.string(),
    version: text,
    sourceRef: referenceShape,
    reconcileStrategy: text,
    valuesFile: text,
    valuesFiles: listOf(z.string()),
    ignoreMissingValuesFiles: flag,
  }),
});

export const helmReleaseShape = z.object({
  spec: z.object({
    chart: maybe(helmChartShape),
    chartRef: maybe(referenceShape),
    releaseName: text,
    targetNamespace: text,
    values: maybe(mapping),
    valuesFrom: listOf(dataReference.extend({ valuesKey: text, targetPath: text, literal: flag })),
    postRenderers: listOf(z.object({ kustomize: maybe(patching) })),
    upgrade: maybe(z.object({ disableSchemaValidation: flag })),
    commonMetadata,
  }),
  status: maybe(
    z.object({
      history: listOf(z.object({ chartVersion: text })),
      lastAttemptedRevision: text,
      lastAppliedRevision: text,
    }),
  ),
});

export type HelmRelease = z.output<typeof helmReleaseShape>;
