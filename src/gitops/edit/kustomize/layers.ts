import { posix } from 'node:path';
import { isWithin, joined } from '../../paths.ts';
import type { GitPath } from '../../recipe.ts';
import { getIn, itemsOf, textOf } from '../../yaml/data.ts';
import type { Place } from '../draft.ts';
import { withoutHash } from '../generated-names.ts';
import { declarationsIn } from '../manifests.ts';
import type { Scene } from '../scene.ts';
import { flatten, type Kustomization, walk } from './walk.ts';

const COMMON = /(^|\/)_?(bases?|common|shared|components?|defaults?|global)(\/|$)/;

/** A kustomization, or the fields of one that a deployer sets. */
export interface Layer {
  place: Place;
  /** A file that it names. A deployer names none. */
  fileAt(name: string): { file: GitPath; isCommon: boolean } | undefined;
  isDeployer: boolean;
}

/** How a rendered object comes about. */
export interface Lineage {
  /** The outermost first, as that one wins. */
  layers: Layer[];
  manifests: Place[];
  /** What it is called on its way out, the first name first. */
  names: string[];
}

function namesOnTheWay(name: string, chain: Kustomization[]): string[] {
  const names = [name];
  for (const { fields } of chain.toReversed())
    names.push(`${textOf(fields.namePrefix)}${names.at(-1)}${textOf(fields.nameSuffix)}`);
  return names;
}

/** Each kustomization with those that lead to it. One that is reached in two ways is there twice. */
function chainsOf(node: Kustomization, above: Kustomization[] = []): Kustomization[][] {
  const chain = [...above, node];
  return [chain, ...node.children.filter((child) => !chain.includes(child)).flatMap((child) => chainsOf(child, chain))];
}

/** Outside the deployer's folder, only an overlay can be its own. What is built on is a base, for whoever comes next. */
function isCommonIn(root: Kustomization, node: Kustomization, path: string): boolean {
  if (isWithin(path, root.folder)) return false;
  if (COMMON.test(posix.dirname(posix.relative(root.folder, path))) || !isWithin(path, node.folder)) return true;
  return !flatten(node).some(({ folder, fields }) => !isWithin(folder, node.folder) && fields.kind !== 'Component');
}

function declarationsOf(scene: Scene, source: GitPath, root: Kustomization, kind: string) {
  const repository = scene.desk.repositoryOf(source, scene.draft);
  return chainsOf(root).flatMap((chain) => {
    const node = chain.at(-1) ?? root;
    const written = node.manifests
      .filter((path) => repository.text(path)?.includes(kind))
      .flatMap((path) => declarationsIn(scene, repository.at(path), isCommonIn(root, node, path)))
      .filter(({ data }) => getIn(data, ['kind']) === kind)
      .map((place) => ({ place, metadata: getIn(place.data, ['metadata']) }));
    const generated = itemsOf(kind === 'ConfigMap' && node.fields.configMapGenerator).map((metadata) => ({
      metadata,
      place: undefined,
    }));
    return [...written, ...generated].map(({ place, metadata }) => ({
      place,
      chain,
      names: namesOnTheWay(textOf(getIn(metadata, ['name'])), chain),
      namespace: chain.map(({ fields }) => fields.namespace).find(Boolean) ?? getIn(metadata, ['namespace']),
    }));
  });
}

export function lineageOf(scene: Scene, source: GitPath, object = scene.gap.object): Lineage {
  const { desk, draft, rendering } = scene;
  const { overlay } = rendering.recipe;
  const repository = desk.repositoryOf(source, draft);
  const root = walk(repository, source.path);
  const name = withoutHash(object.metadata.name);

  const all = declarationsOf(scene, source, root, object.kind);
  const exact = all.filter(
    ({ names }) => `${overlay?.namePrefix ?? ''}${names.at(-1)}${overlay?.nameSuffix ?? ''}` === name,
  );
  const near = exact.length
    ? exact
    : all.filter(({ names: [first = ''] }) => name.includes(first) || first.includes('${'));
  const beside = near.filter(({ namespace }) => !namespace || namespace === object.metadata.namespace);
  const found = beside.length ? beside : near;

  const isComponent = ({ fields }: Kustomization) => fields.kind === 'Component';
  const chains = found.length
    ? found.map(({ chain }) => chain)
    : chainsOf(root).filter((chain) => chain.at(-1)?.fields.helmCharts);
  const nodes = new Set(
    [root, ...chains.flat()].flatMap((node) => [node, ...node.children.filter(isComponent).reverse()]),
  );
  const layers = [...nodes].flatMap((node): Layer[] => {
    const fileAt = (name: string) => {
      const path = joined(node.folder, name);
      return { file: repository.at(path), isCommon: isCommonIn(root, node, path) };
    };
    const [place] = node.file
      ? desk.documentsOf(draft, repository.at(node.file), isCommonIn(root, node, node.file))
      : [];
    return place ? [{ place, fileAt, isDeployer: false }] : [];
  });
  return {
    layers: [...layersOfDeployer(scene), ...layers],
    manifests: found.flatMap(({ place }) => place ?? []),
    names: [...new Set([...(found[0]?.names ?? []), name])],
  };
}

export function layersOfDeployer({ desk, draft, rendering: { recipe } }: Scene): Layer[] {
  const overlays = recipe.tool === 'helm' ? (recipe.helm?.postRenderers ?? []) : [recipe.overlay];
  return overlays.toReversed().flatMap((overlay) => {
    const place = overlay && desk.placeOf(draft, overlay.origin);
    return place ? [{ place, fileAt: () => undefined, isDeployer: true }] : [];
  });
}
