import { z } from 'zod';
import { flag, listOf, mapping, maybe, strings, text } from '../shapes.ts';

const helm = z.object({
  releaseName: text,
  namespace: text,
  valueFiles: listOf(z.string()),
  ignoreMissingValueFiles: flag,
  values: text,
  valuesObject: maybe(mapping),
  parameters: listOf(z.object({ name: z.string(), value: text, forceString: flag })),
  fileParameters: listOf(z.object({ name: z.string(), path: z.string() })),
  skipCrds: flag,
  skipTests: flag,
  skipSchemaValidation: flag,
  kubeVersion: text,
  apiVersions: listOf(z.string()),
  version: text,
  passCredentials: flag,
});

const kustomize = z.object({
  namePrefix: text,
  nameSuffix: text,
  namespace: text,
  images: listOf(z.string()),
  replicas: listOf(z.object({ name: z.string(), count: z.coerce.number().int() })),
  patches: listOf(z.object({ patch: text, path: text, target: maybe(mapping), options: maybe(mapping) })),
  components: listOf(z.string()),
  ignoreMissingComponents: flag,
  commonLabels: strings,
  labelWithoutSelector: flag,
  labelIncludeTemplates: flag,
  commonAnnotations: strings,
  commonAnnotationsEnvsubst: flag,
  kubeVersion: text,
  apiVersions: listOf(z.string()),
  version: text,
});

export const sourceShape = z.object({
  repoURL: z.string(),
  targetRevision: text,
  path: text,
  chart: text,
  ref: text,
  helm: maybe(helm),
  kustomize: maybe(kustomize),
  directory: maybe(z.object({ recurse: flag, include: text, exclude: text })),
  plugin: maybe(mapping),
});

const revisions = z.object({ revision: text, revisions: listOf(z.string()) });

export const applicationShape = z.object({
  spec: z.object({
    project: text,
    destination: maybe(z.object({ namespace: text })),
    source: maybe(mapping),
    sources: listOf(mapping),
    sourceHydrator: maybe(z.object({ drySource: mapping })),
  }),
  status: maybe(
    z.object({ sync: maybe(revisions), history: listOf(revisions), sourceType: text, sourceTypes: listOf(z.string()) }),
  ),
});

export type Application = z.output<typeof applicationShape>;
export type ArgoSource = z.output<typeof sourceShape>;
