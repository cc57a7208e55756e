import { readValues } from '../documents.ts';
import { Obstacle } from '../obstacle.ts';
import { quoted } from '../paths.ts';
import type { Capabilities, GitPath, HelmOptions, Recipe, ValueLayer, Values } from '../recipe.ts';
import { merged } from '../yaml/data.ts';
import { defaultsOf, withLocalSchemas } from './chart-contents.ts';
import { type ChartFiles, isTemplate, readInto, wholeChart } from './chart-files.ts';
import type { Job } from './job.ts';
import { type Files, run } from './run.ts';

/** Stands for a value that a Secret holds, as a chart may insist on having one. */
const UNREAD = 'unread-secret';
const SET = { auto: '--set', string: '--set-string', literal: '--set-literal' };

export async function renderChart(
  job: Job,
  source: Recipe['source'],
  options: HelmOptions,
  capabilities: Capabilities,
) {
  const chart = withLocalSchemas(job, await wholeChart(job, source, options));
  const files: Files = new Map();
  const add = (content: Buffer | string) => {
    const name = `values-${files.size}.yaml`;
    files.set(name, content);
    return name;
  };
  const args = ['template', ...flagsOf(options, capabilities)];
  let replacement: Values | undefined;
  for (const layer of options.values) {
    if (layer.kind === 'file' || layer.kind === 'chartFile') {
      const content = await contentOf(job, layer, chart, options);
      if (content && options.replacesDefaults)
        replacement = merged(replacement ?? {}, readValues(content.toString(), 'a values file'));
      else if (content) args.push(`--values=${add(content)}`);
    } else if (layer.kind === 'values') args.push(`--values=${add(JSON.stringify(layer.values))}`);
    else if (layer.kind === 'parameter') args.push(`${SET[layer.type]}=${layer.name}=${settingOf(layer, job.recipe)}`);
    else if (layer.kind === 'fileParameter') {
      // The name "a=/some/file,b" would read that file.
      const name = checked(layer.name, /^(?:[^=,\\]|\\[.])+$/, 'file parameter');
      args.push(`--set-file=${name}=${add(await read(job, layer.file, options))}`);
    } else {
      job.caveats.add(`The values in Secret ${layer.name} were not read.`);
      if (layer.targetPath) args.push(`--set-string=${layer.targetPath}=${UNREAD}`);
    }
  }
  if (replacement) chart.set('values.yaml', Buffer.from(JSON.stringify(replacement)));
  for (const [path, content] of chart) files.set(`chart/${path}`, content);
  noteWhatVaries(job, chart);

  args.push('--', checked(options.releaseName, /^[a-z\d][a-z\d.-]{0,52}$/, 'release name'), './chart');
  const unread = options.values.flatMap((layer) => (layer.kind === 'secret' && !layer.targetPath ? layer.name : []));
  const reword = (message: string) =>
    unread.length ? `${message} (it may need Secret ${unread.join(', ')}, which is never read)` : message;
  return { output: await run(job, { program: 'helm', args, files, reword }), defaults: () => defaultsOf(chart) };
}

function checked(value: string, shape: RegExp, what: string): string {
  if (!shape.test(value)) throw new Obstacle('refused', `${quoted(value)} is not a valid ${what}`);
  return value;
}

function flagsOf(options: HelmOptions, { kubeVersion, apiVersions = [] }: Capabilities): string[] {
  // A provider's suffix, as in "v1.31.2-eks-7f9249a", would count as a pre-release.
  const version =
    kubeVersion && checked(kubeVersion, /^v?\d+\.\d+/, 'Kubernetes version').match(/\d+(\.\d+){1,2}/)?.[0];
  return [
    `--namespace=${checked(options.namespace, /^[a-z\d][a-z\d-]{0,62}$/, 'namespace')}`,
    version && `--kube-version=${version}`,
    ...apiVersions.map((name) => `--api-versions=${checked(name, /^[\w./-]+$/, 'API version')}`),
    !options.skipsCrds && '--include-crds',
    options.skipsTests && '--skip-tests',
    options.skipsHooks && '--no-hooks',
    options.skipsSchema && '--skip-schema-validation',
  ].filter((flag) => typeof flag === 'string' && flag !== '') as string[];
}

/** Argo CD takes a comma as part of the value, unless the value is a list. */
function settingOf({ value, type }: ValueLayer & { kind: 'parameter' }, { controller }: Recipe): string {
  return controller === 'flux' || type === 'literal' || /^\{.*\}$/s.test(value)
    ? value
    : value.replace(/(?<!\\),/g, '\\,');
}

const read = async (job: Job, file: GitPath, options: HelmOptions) =>
  readInto(job, await job.open(file), file.path, options);

async function contentOf(
  job: Job,
  layer: ValueLayer & { kind: 'file' | 'chartFile' },
  chart: ChartFiles,
  options: HelmOptions,
) {
  if (layer.kind === 'file') {
    const isAbsent = layer.isOptional && !(await job.open(layer.file)).kindOf(layer.file.path);
    return isAbsent ? undefined : read(job, layer.file, options);
  }
  if (!chart.has(layer.path) && !layer.isOptional)
    throw new Obstacle('broken', `the chart has no file ${quoted(layer.path)}`);
  return chart.get(layer.path);
}

function noteWhatVaries(job: Job, chart: ChartFiles): void {
  const uses = (call: RegExp) =>
    [...chart].some(([path, content]) => isTemplate(path) && call.test(content.toString()));
  job.readsClock ||= uses(/[{(=|-]\s{0,9}now\b|\b(date|dateInZone|htmlDate|unixEpoch|ago) /);
  if (job.recipe.controller === 'flux' && uses(/\blookup ["$.(]/)) {
    job.caveats.add('The chart can look up objects in the cluster. It was rendered as if it found none.');
  }
}
