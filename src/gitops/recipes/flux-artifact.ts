import { z } from 'zod';
import type { KubeObject } from '../../objects/kinds.ts';
import { Obstacle } from '../obstacle.ts';
import { childOf, pathFrom, pathWithin } from '../paths.ts';
import { listOf, shaped, text } from '../shapes.ts';
import { type FluxObjects, referenceShape } from './flux-sources.ts';

const artifactShape = z.object({ spec: z.object({ sourceRef: referenceShape }) });
const copyShape = z.object({ from: z.string(), to: z.string(), exclude: listOf(z.string()), strategy: text });
const generatorShape = z.object({
  spec: z.object({
    sources: listOf(referenceShape.extend({ alias: z.string() })),
    artifacts: listOf(z.object({ name: z.string(), copy: listOf(copyShape) })),
  }),
});

/** The folder of a source in which a copy puts the artifact's root, if it copies one folder whole and keeps its name. */
function rootOf({ from, to, exclude, strategy }: z.output<typeof copyShape>): string | undefined {
  const source = /^@([^*?[{]+\/)\*\*$/.exec(from)?.[1];
  const target = /^@artifact(\/(?:.*\/)?)$/.exec(to)?.[1];
  const isWhole = !exclude.length && (strategy ?? 'Overwrite') === 'Overwrite';
  return isWhole && target && source?.endsWith(target) ? source.slice(0, -target.length) : undefined;
}

/** A monorepo is often cut into artifacts that keep its layout. Then a path in the artifact is a path in Git. */
export function behindArtifact(artifact: KubeObject, path: string, objects: FluxObjects) {
  const { name, namespace: home } = artifact.metadata;
  const { sourceRef } = shaped(artifactShape, artifact, `ExternalArtifact ${name}`).spec;
  const generator = objects.source({ ...sourceRef, namespace: sourceRef.namespace ?? home });
  const { sources, artifacts } = shaped(generatorShape, generator, `${sourceRef.kind} ${sourceRef.name}`).spec;
  const copies = artifacts.find((each) => each.name === name)?.copy ?? [];
  const [root = '', ...others] = new Set(copies.map(rootOf));
  const [alias = ''] = root.split('/');
  const source = sources.find((each) => each.alias === alias);
  const inner = pathFrom('', path);
  const isCopied = copies.some(({ to }) => childOf(inner, '').startsWith(pathWithin('@artifact', to)));
  if (others.length || !isCopied || source?.kind !== 'GitRepository') {
    throw new Obstacle('unsupported', `ExternalArtifact ${name} is not a plain copy of folders of one Git repository`);
  }
  const repository = objects.source({ ...source, namespace: source.namespace ?? generator.metadata.namespace });
  return { repository, path: childOf(pathWithin(alias, root), inner) };
}
