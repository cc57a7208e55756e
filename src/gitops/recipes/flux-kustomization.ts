import type { KubeObject } from '../../objects/kinds.ts';
import { refOf } from '../../objects/ref.ts';
import { Obstacle } from '../obstacle.ts';
import { quoted } from '../paths.ts';
import type { Capabilities, Lookup, Recipe, VariableLayer } from '../recipe.ts';
import { shaped } from '../shapes.ts';
import { behindArtifact } from './flux-artifact.ts';
import { kustomizationShape, patchingOverlay } from './flux-shapes.ts';
import { FluxObjects, gitPathOf } from './flux-sources.ts';

export function kustomizationRecipe(deployer: KubeObject, lookup: Lookup, capabilities: Capabilities): Recipe {
  const name = `Kustomization ${deployer.metadata.name}`;
  const { spec } = shaped(kustomizationShape, deployer, name);
  if (!['GitRepository', 'ExternalArtifact'].includes(spec.sourceRef.kind)) {
    throw new Obstacle(
      'unsupported',
      `${name} takes its files from a source of the kind ${quoted(spec.sourceRef.kind)}, and not from Git`,
    );
  }
  const objects = new FluxObjects(deployer, lookup);
  const named = { repository: objects.source(spec.sourceRef), path: spec.path ?? '' };
  const { repository, path } =
    spec.sourceRef.kind === 'ExternalArtifact' ? behindArtifact(named.repository, named.path, objects) : named;
  const { git, ignore } = gitPathOf(repository, path);
  const { postBuild, namePrefix, nameSuffix, components } = spec;
  const variables: VariableLayer[] | undefined = postBuild && [
    ...postBuild.substituteFrom.flatMap(({ kind, name, optional }): VariableLayer[] => {
      if (kind === 'Secret') return [{ kind: 'secret', name }];
      const found = objects.configMap(name, optional);
      return found ? [{ kind: 'variables', variables: found.data }] : [];
    }),
    { kind: 'variables', variables: postBuild.substitute ?? {} },
  ];
  return {
    ...{ controller: 'flux', deployer, consulted: objects.consulted, field: ['spec'], capabilities, ignore, variables },
    source: { git },
    tool: 'kustomize',
    namespace: spec.targetNamespace,
    metadata: spec.commonMetadata,
    overlay: {
      ...patchingOverlay(spec, { object: refOf(deployer), field: ['spec'] }),
      ...{ namespace: spec.targetNamespace, namePrefix, nameSuffix, components },
      ignoresMissingComponents: spec.ignoreMissingComponents,
    },
  };
}
