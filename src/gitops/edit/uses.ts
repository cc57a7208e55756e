import { joined } from '../paths.ts';
import type { GitPath, Recipe } from '../recipe.ts';
import { fieldsOf, getIn, itemsOf, textOf } from '../yaml/data.ts';

/** A file or folder that a deployer renders from. What it leaves out is not known. */
export interface Use {
  path: string;
  url?: string;
  revision?: string;
  /** Only where Argo CD may read it as plain manifests. */
  directory?: Recipe['directory'];
}

export function usesInRecipe({ source, helm, overlay, directory, controller }: Recipe): (Use & GitPath)[] {
  const files = (helm?.values ?? []).flatMap((layer) => ('file' in layer ? [layer.file] : []));
  if (!('git' in source)) return files;
  const components = (overlay?.components ?? []).map((path) => ({
    ...source.git,
    path: joined(source.git.path, path),
  }));
  const folder =
    controller === 'argocd'
      ? { ...source.git, directory: { ...directory, recurse: !!directory?.recurse } }
      : source.git;
  return [folder, ...components, ...files];
}

function usesInApplication(spec: unknown): Use[] {
  const sources = [getIn(spec, ['source']), ...itemsOf(getIn(spec, ['sources']))].map(fieldsOf);
  return sources.flatMap((source) => {
    const [folder, directory] = [textOf(source.path), fieldsOf(source.directory)];
    const at = (holder: typeof source, path: string) => ({
      url: textOf(holder.repoURL),
      revision: textOf(holder.targetRevision).replace(/.*(\{\{|\$\{).*/, ''),
      path,
    });
    const files = itemsOf(getIn(source, ['helm', 'valueFiles'])).map((entry) => {
      const [, ref, rest = ''] = /^\$([\w-]+)\/(.*)/.exec(textOf(entry)) ?? [];
      if (ref) return at(sources.find((other) => other.ref === ref) ?? {}, joined(rest));
      return at(source, joined(textOf(entry).startsWith('/') ? '' : folder, textOf(entry)));
    });
    const options = {
      recurse: !!directory.recurse,
      include: textOf(directory.include),
      exclude: textOf(directory.exclude),
    };
    return folder ? [{ ...at(source, joined(folder)), directory: options }, ...files] : files;
  });
}

/** Of a deployer as it is written in Git, perhaps as a patch or a template, from which no recipe can be made. */
export function usesWrittenIn(document: unknown): Use[] {
  const { kind, spec } = fieldsOf(document);
  if (kind === 'Application') return usesInApplication(spec);
  if (kind === 'ApplicationSet') return usesInApplication(getIn(spec, ['template', 'spec']));
  const chart = fieldsOf(getIn(spec, ['chart', 'spec']));
  const isInGit = (holder: unknown) => (getIn(holder, ['sourceRef', 'kind']) ?? 'GitRepository') === 'GitRepository';
  const paths = [
    ...(kind === 'Kustomization' && isInGit(spec) ? [getIn(spec, ['path'])] : []),
    ...(kind === 'HelmRelease' && isInGit(chart) ? [chart.chart, ...itemsOf(chart.valuesFiles)] : []),
  ];
  return paths.filter((path) => typeof path === 'string').map((path) => ({ path: joined(path) }));
}

/** The charts of the same repository that a Chart.yaml depends on. */
export function usesInChart(file: string, chart: unknown): Use[] {
  return itemsOf(getIn(chart, ['dependencies']))
    .map((dependency) => textOf(getIn(dependency, ['repository'])))
    .filter((repository) => repository.startsWith('file://'))
    .map((repository) => ({ path: joined(file, '..', repository.slice('file://'.length)) }));
}
