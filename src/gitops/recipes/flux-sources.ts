import { z } from 'zod';
import type { KubeObject } from '../../objects/kinds.ts';
import { Obstacle } from '../obstacle.ts';
import { pathFrom, quoted } from '../paths.ts';
import type { ChartRef, GitPath, Lookup } from '../recipe.ts';
import { maybe, shaped, strings, text } from '../shapes.ts';
import { deployedVersion } from './versions.ts';

export const referenceShape = z.object({ kind: z.string(), name: z.string(), namespace: text });
export type Reference = z.output<typeof referenceShape>;

const sourceShape = z.object({
  spec: z.object({
    url: z.string(),
    ignore: text,
    ref: maybe(z.object({ branch: text, tag: text, semver: text, name: text, commit: text, digest: text })),
  }),
  status: maybe(z.object({ artifact: maybe(z.object({ revision: text })) })),
});

const API_VERSIONS = new Map([
  ...['GitRepository', 'HelmRepository', 'OCIRepository', 'HelmChart', 'ExternalArtifact'].map(
    (kind) => [kind, 'source.toolkit.fluxcd.io/v1'] as const,
  ),
  ['ArtifactGenerator', 'source.extensions.fluxcd.io/v1beta1'],
]);

/** Follows one deployer's references, and remembers what it found. */
export class FluxObjects {
  readonly consulted: KubeObject[] = [];
  readonly #lookup: Lookup;
  readonly #namespace?: string;

  constructor(deployer: KubeObject, lookup: Lookup) {
    this.#lookup = lookup;
    this.#namespace = deployer.metadata.namespace;
  }

  source({ kind, name, namespace }: Reference): KubeObject {
    const apiVersion = API_VERSIONS.get(kind);
    if (!apiVersion) throw new Obstacle('unsupported', `its source is a ${quoted(kind)}, and not in Git`);
    const found = this.#find(apiVersion, kind, name, namespace);
    if (!found) throw new Obstacle('broken', `its ${kind} ${quoted(name)} was not found`);
    return found;
  }

  configMap(name: string, isOptional?: boolean) {
    const found = this.#find('v1', 'ConfigMap', name);
    if (!found && !isOptional) throw new Obstacle('broken', `its ConfigMap ${quoted(name)} was not found`);
    const { data = {} } = shaped(z.object({ data: strings }), found ?? {}, `ConfigMap ${name}`);
    return found && { object: { apiVersion: 'v1', kind: 'ConfigMap', namespace: this.#namespace, name }, data };
  }

  #find(apiVersion: string, kind: string, name: string, namespace?: string) {
    const found = this.#lookup({ apiVersion, kind, name, namespace: namespace || this.#namespace });
    if (found && !this.consulted.includes(found)) this.consulted.push(found);
    return found;
  }
}

const read = (source: KubeObject) => shaped(sourceShape, source, `${source.kind} ${source.metadata.name}`);

export function gitPathOf(repository: KubeObject, path: string): { git: GitPath; ignore?: string } {
  const { spec, status } = read(repository);
  const { commit, name, semver, tag, branch } = spec.ref ?? {};
  let revision = commit || name;
  if (!revision && semver) {
    revision = /[\da-f]{40,64}$/.exec(status?.artifact?.revision ?? '')?.[0];
    if (!revision) throw new Obstacle('broken', `GitRepository ${repository.metadata.name} has not found a tag yet`);
  }
  revision ||= tag ? `refs/tags/${tag}` : `refs/heads/${branch || 'master'}`;
  return { git: { url: spec.url, revision, path: pathFrom('', path) }, ignore: spec.ignore };
}

export const repositoryUrlOf = (repository: KubeObject) => read(repository).spec.url.replace(/\/+$/, '');

export function ociChartOf(repository: KubeObject): ChartRef {
  const { spec, status } = read(repository);
  const url = repositoryUrlOf(repository);
  const [tag, digest] = status?.artifact?.revision?.split('@') ?? [];
  const version = deployedVersion(spec.ref?.semver || spec.ref?.tag || 'latest', [tag]);
  return {
    repository: url.slice(0, url.lastIndexOf('/')),
    name: url.slice(url.lastIndexOf('/') + 1),
    version,
    digest: spec.ref?.digest || (tag === version ? digest : undefined),
  };
}
