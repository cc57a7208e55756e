import type { KubeObject } from '../objects/kinds.ts';
import type { ObjectRef } from '../objects/ref.ts';

export type FieldPath = (string | number)[];
export type Values = Record<string, unknown>;

/** A file or a folder in Git. */
export interface GitPath {
  url: string;
  /** "HEAD", a branch, a tag, a full name such as "refs/tags/v1", or a commit. */
  revision: string;
  /** From the repository's root, which is "". It has no "..", and no slash at either end. */
  path: string;
}

/** A published chart. */
export interface ChartRef {
  /** "https://charts.example.com/stable" or "oci://registry.example.com/charts", without the chart's name. */
  repository: string;
  name: string;
  /** The deployed version where the controller tells it, else the version or range that was asked for. */
  version: string;
  /** Of the OCI manifest. It wins over the version. */
  digest?: string;
}

/** Where a setting is written: in an object of the cluster, or in a file such as .argocd-source.yaml. */
export type Origin = ({ object: ObjectRef } | { file: GitPath }) & {
  field: FieldPath;
  /** The field is a string that holds YAML. */
  isText?: boolean;
};

export type ValueLayer =
  | { kind: 'file'; file: GitPath; isOptional?: boolean }
  /** A file inside a published chart, which can't be edited. */
  | { kind: 'chartFile'; path: string; isOptional?: boolean }
  /** It is there, empty, even where the deployer has no values yet. A kustomization's valuesInline has no origin. */
  | { kind: 'values'; values: Values; origin?: Origin }
  /** As --set, --set-string or --set-literal. Parameters win over all other layers, wherever they stand. */
  | { kind: 'parameter'; name: string; value: string; type: 'auto' | 'string' | 'literal'; origin: Origin }
  | { kind: 'fileParameter'; name: string; file: GitPath }
  /** Never read. It may override any layer before it; with a targetPath, that one value in every layer. */
  | { kind: 'secret'; name: string; targetPath?: string };

export interface HelmOptions {
  releaseName: string;
  namespace: string;
  /** The later wins. All lie over the chart's own values.yaml. */
  values: ValueLayer[];
  /** Flux's valuesFiles take the place of the chart's values.yaml. */
  replacesDefaults?: boolean;
  /** Flux's reconcileStrategy ChartVersion: a commit to a chart in Git is deployed only with a new version. */
  ignoresCommits?: boolean;
  skipsSchema?: boolean;
  skipsCrds?: boolean;
  skipsTests?: boolean;
  skipsHooks?: boolean;
  postRenderers: Overlay[];
}

export interface ImageOverride {
  name: string;
  newName?: string;
  newTag?: string;
  digest?: string;
}

/** Fields of a kustomization that the controller sets, in Kustomize's own form. Their origin may spell them otherwise. */
export interface Overlay {
  origin: Origin;
  namespace?: string;
  namePrefix?: string;
  nameSuffix?: string;
  images?: ImageOverride[];
  replicas?: { name: string; count: number }[];
  patches?: { patch?: string; path?: string; target?: Values; options?: Values }[];
  components?: string[];
  ignoresMissingComponents?: boolean;
  commonLabels?: Record<string, string>;
  labels?: { pairs: Record<string, string>; includeTemplates?: boolean }[];
  commonAnnotations?: Record<string, string>;
}

export type VariableLayer = { kind: 'variables'; variables: Record<string, string> } | { kind: 'secret'; name: string };

/** What a chart sees of the cluster as .Capabilities. */
export interface Capabilities {
  kubeVersion?: string;
  /** "apps/v1" and "apps/v1/Deployment". */
  apiVersions?: string[];
}

/** How one source of a deployer becomes objects. */
export interface Recipe {
  controller: 'argocd' | 'flux';
  deployer: KubeObject;
  /** The other objects that it was made from: Flux's sources, and ConfigMaps. */
  consulted: KubeObject[];
  /** The part of the deployer that it stands for: ['spec', 'sources', 1], or ['spec']. */
  field: FieldPath;
  source: { git: GitPath } | { chart: ChartRef };
  /** Argo CD goes by the files where the Application doesn't say. A rendering's recipe is never 'detect'. */
  tool: 'detect' | 'directory' | 'kustomize' | 'helm';
  /** For objects that name none. */
  namespace?: string;
  capabilities: Capabilities;
  directory?: { recurse?: boolean; include?: string; exclude?: string };
  overlay?: Overlay;
  helm?: HelmOptions;
  /** Flux's postBuild. The later wins. */
  variables?: VariableLayer[];
  /** Flux's commonMetadata, which goes on each object and not on its pods. */
  metadata?: { labels?: Record<string, string>; annotations?: Record<string, string> };
  /** What a Flux GitRepository leaves out, as in .gitignore. */
  ignore?: string;
}

/** The object, or nothing if there is none. It is never asked for a Secret. */
export type Lookup = (ref: ObjectRef) => KubeObject | undefined;
