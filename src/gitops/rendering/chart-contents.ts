import { readValues } from '../documents.ts';
import { Obstacle } from '../obstacle.ts';
import { quoted } from '../paths.ts';
import type { Values } from '../recipe.ts';
import { isValues, merged } from '../yaml/data.ts';
import { type ChartFiles, dependenciesOf, subchartsOf } from './chart-files.ts';
import type { Job } from './job.ts';

/** The drafts that Helm knows without asking anyone. */
const DRAFT = /^https?:\/\/json-schema\.org\/(draft-0[467]\/|draft\/(2019-09|2020-12)\/)?schema#?$/;

/** Helm fetches whatever URL or file a schema refers to, so a schema that does is left out. */
export function withLocalSchemas(job: Job, files: ChartFiles): ChartFiles {
  for (const [path, content] of files) {
    if (!/(^|\/)values\.schema\.json$/i.test(path) || !content.length) continue;
    let isLocal = true;
    const inspect = (key: string, value: unknown) => {
      if (typeof value !== 'string') return value;
      if (/^\$(ref|dynamicRef|recursiveRef)$/.test(key) && !value.startsWith('#')) isLocal = false;
      if (key === '$schema' && !DRAFT.test(value)) isLocal = false;
      return value;
    };
    try {
      // Written anew, so that Helm reads exactly what was inspected.
      files.set(path, Buffer.from(JSON.stringify(JSON.parse(content.toString().replace(/^\uFEFF/, ''), inspect))));
    } catch {
      throw new Obstacle('broken', `the chart's ${quoted(path)} is not valid JSON`);
    }
    if (isLocal) continue;
    files.delete(path);
    job.caveats.add('A schema of the chart refers to other documents, so the values were not checked against it.');
  }
  return files;
}

export function defaultsOf(files: ChartFiles, prefix = ''): Values {
  const own = readValues(files.get(`${prefix}values.yaml`)?.toString() ?? '', "the chart's values.yaml");
  const dependencies = dependenciesOf(files, prefix);
  const inherited = subchartsOf(files, prefix).flatMap(({ name = '', prefix: inner }) => {
    const keys = dependencies.filter((dependency) => dependency.name === name).map(({ alias }) => alias || name);
    const defaults = defaultsOf(files, inner);
    return (keys.length ? keys : [name]).map((key) => [
      key,
      isValues(own[key]) ? merged(defaults, own[key]) : defaults,
    ]);
  });
  return { ...own, ...Object.fromEntries(inherited) };
}
