import { z } from 'zod';
import { unpackChart } from '../charts/archive.ts';
import { readYaml } from '../documents.ts';
import { Obstacle } from '../obstacle.ts';
import { childOf, pathWithin, quoted } from '../paths.ts';
import type { ChartRef, HelmOptions, Recipe } from '../recipe.ts';
import { isExact, satisfies } from '../recipes/versions.ts';
import { listOf, maybe, shaped, text } from '../shapes.ts';
import type { Job } from './job.ts';
import { localPath, type Place } from './stage.ts';
import type { Tree } from './tree.ts';

export type ChartFiles = Map<string, Buffer>;
type Options = Pick<HelmOptions, 'ignoresCommits'>;

const DEEPEST = 10;
const version = maybe(z.coerce.string());
const dependencyShape = z.object({ name: z.string(), version, repository: text, alias: text });
const metadataShape = z.object({ name: text, version, dependencies: listOf(dependencyShape) });
type Dependency = z.output<typeof dependencyShape>;

export const isTemplate = (path: string) => /(^|\/)templates\//.test(path);

function metadataIn(files: ChartFiles, path: string) {
  return shaped(metadataShape, readYaml(files.get(path)?.toString() ?? '', path) ?? {}, path);
}

/** A chart of the first API version keeps them in a file of their own. */
export const dependenciesOf = (files: ChartFiles, prefix = '', names = ['Chart.yaml', 'requirements.yaml']) =>
  names.flatMap((name) => metadataIn(files, prefix + name).dependencies);

export function subchartsOf(files: ChartFiles, prefix = '') {
  return [...files.keys()]
    .filter((path) => path.startsWith(prefix) && /^charts\/[^/_.][^/]*\/Chart\.yaml$/.test(path.slice(prefix.length)))
    .map((path) => ({ ...metadataIn(files, path), prefix: path.slice(0, -'Chart.yaml'.length) }));
}

/** A chart with all its dependencies in place, and no archive left for Helm to open. */
export async function wholeChart(job: Job, source: Recipe['source'], options: Options): Promise<ChartFiles> {
  if ('chart' in source) return published(job, source.chart);
  return fromGit(job, { tree: await job.open(source.git), folder: source.git.path }, options, 0);
}

export function readInto(job: Job, tree: Tree, path: string, { ignoresCommits }: Options): Buffer {
  if (ignoresCommits && tree.isEdited(path)) {
    throw new Obstacle(
      'unsupported',
      `Flux deploys a change to ${quoted(path)} only with a new version of the chart, as reconcileStrategy is not Revision`,
    );
  }
  return job.read(tree, path);
}

async function published(job: Job, ref: ChartRef): Promise<ChartFiles> {
  const chart = await job.sources.chart(ref);
  if (!ref.digest && !isExact(ref.version)) {
    job.caveats.add(`The chart ${ref.name} is asked for as ${ref.version}, which was taken to mean ${chart.version}.`);
  }
  for (const content of chart.files.values()) job.count(content.length);
  const files = new Map(chart.files);
  // It was applied when the chart was packed, and Helm would apply it to a folder again.
  files.delete('.helmignore');
  return withoutArchives(job, files);
}

async function withoutArchives(job: Job, files: ChartFiles): Promise<ChartFiles> {
  // A Map's iterator also meets what is added meanwhile.
  for (const [path, archive] of files) {
    if (!/^(charts\/[^/]+\/)*charts\/[^/]+\.tgz$/.test(path)) continue;
    files.delete(path);
    for (const [inner, content] of await unpackChart(archive, quoted(path))) {
      job.count(content.length);
      files.set(`${path.slice(0, -'.tgz'.length)}-unpacked/${inner}`, content);
    }
  }
  return files;
}

async function fromGit(job: Job, place: Place, options: Options, depth: number): Promise<ChartFiles> {
  const { tree, folder } = place;
  if (depth > DEEPEST) throw new Obstacle('broken', `the charts round ${quoted(folder)} depend on each other`);
  if (!tree.kindOf(childOf(folder, 'Chart.yaml')))
    throw new Obstacle('broken', `there is no Chart.yaml in ${quoted(folder)}`);
  const files: ChartFiles = new Map();
  const copy = (from: string, links: number) => {
    if (links > DEEPEST) throw new Obstacle('broken', `the links in ${quoted(folder)} go round in a circle`);
    job.count(0);
    for (const path of tree.filesUnder(from)) {
      const kind = tree.kindOf(path);
      if (kind === 'folder') copy(path, links + 1);
      else if (kind) files.set(pathWithin(folder, path), readInto(job, tree, path, options));
    }
  };
  copy(folder, 0);
  await withoutArchives(job, files);

  const present = subchartsOf(files);
  const locked = dependenciesOf(files, '', ['Chart.lock', 'requirements.lock']);
  for (const [index, dependency] of dependenciesOf(files).entries()) {
    const fits = (other: Partial<Dependency>) =>
      other.name === dependency.name && satisfies(other.version ?? '', dependency.version || '*');
    const isKept = present.some((other) => fits(other) || (other.name === dependency.name && other.prefix));
    if (isKept) continue;
    const exact = { ...dependency, version: locked.find(fits)?.version ?? dependency.version };
    const inner = await dependencyFiles(job, place, exact, options, depth);
    for (const [path, content] of inner) files.set(`charts/dependency-${index}/${path}`, content);
    present.push({ ...metadataIn(inner, 'Chart.yaml'), prefix: '' });
  }
  return files;
}

function dependencyFiles(
  job: Job,
  place: Place,
  { name, version, repository = '' }: Dependency,
  options: Options,
  depth: number,
) {
  if (/^(https?|oci):\/\//.test(repository)) return published(job, { repository, name, version: version || '*' });
  if (!repository.startsWith('file://')) {
    throw new Obstacle(
      'unsupported',
      `the chart's dependency ${quoted(name)} is not in its charts folder, and has no URL`,
    );
  }
  return fromGit(job, { ...place, folder: localPath(place, repository.slice('file://'.length)) }, options, depth + 1);
}
