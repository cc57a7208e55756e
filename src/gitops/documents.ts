import { parseDocument, type ScalarTag } from 'yaml';
import { messageOf } from '../text/errors.ts';
import { withLineFeeds } from '../text/yaml-file.ts';
import { Obstacle } from './obstacle.ts';
import type { Values } from './recipe.ts';
import { isValues } from './yaml/data.ts';

const LONGEST_DOCUMENT = 4_000_000;
const LONGEST_WITH_ALIASES = 40_000_000;

const scalar = (type: string, test: RegExp, resolve: (text: string) => unknown): ScalarTag => ({
  tag: `tag:yaml.org,2002:${type}`,
  default: true,
  test,
  resolve,
});

/** Kubernetes reads YAML 1.1's booleans and numbers, but neither its dates nor its base 60. */
const GO_SCALARS = [
  scalar('bool', /^(?:y|Y|yes|Yes|YES|on|On|ON)$/, () => true),
  scalar('bool', /^(?:n|N|no|No|NO|off|Off|OFF)$/, () => false),
  scalar('int', /^[-+]?0[0-7]+$/, (text) => Number.parseInt(text, 8)),
  scalar('int', /^[-+]?[1-9]\d*_[\d_]*$/, (text) => Number(text.replaceAll('_', ''))),
];

export const splitDocuments = (text: string) =>
  withLineFeeds(text.replace(/^\uFEFF/, ''))
    .split(/^---(?=\s|$)/m)
    .filter((document) => /^[ \t]*[^#%\s]/m.test(document));

/** The first document of a text, as Kubernetes' tools read it. */
export function readYaml(text: string, name: string): unknown {
  const [first = ''] = splitDocuments(text);
  if (first.length > LONGEST_DOCUMENT) throw new Obstacle('limit', `${name} has a document of over 4 MB`);
  try {
    const document = parseDocument(first, {
      customTags: (tags) => [...GO_SCALARS, ...tags],
      merge: true,
      uniqueKeys: false,
      prettyErrors: false,
      logLevel: 'error',
    });
    if (document.errors[0]) throw document.errors[0];
    const value = document.toJS({ maxAliasCount: LONGEST_WITH_ALIASES / (first.length + 4000) });
    // An alias may share a node, or hold itself.
    return JSON.parse(JSON.stringify(value ?? null));
  } catch (error) {
    throw new Obstacle('broken', `${name} is not valid YAML (${messageOf(error).split('\n')[0]?.slice(0, 100)})`);
  }
}

export function readValues(text: string, name: string): Values {
  const values = readYaml(text, name) ?? {};
  if (!isValues(values)) throw new Obstacle('broken', `${name} is not a YAML mapping`);
  return values;
}
