import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { z } from 'zod';
import { configSchema } from '../../../src/policy/config.ts';
import { slackChannel } from '../../../src/settings/environment.ts';
import { loadConfig } from '../../../src/settings/load.ts';
import { parseYamlFile } from '../../../src/text/yaml-file.ts';
import { tempFile } from '../../support/cli.ts';

const parse = (source) => parseYamlFile(source, 'podmedic.yaml', configSchema);

test.for([
  ['rotues: []', '1: unknown key "rotues"; did you mean "routes"?'],
  ['routes:\n  - channel: a\n  - chanel: b', '3: unknown key "chanel"; did you mean "channel"?'],
  ['routes:\n  - channel: a\n    namespace: [b]', '3: unknown key "namespace"; did you mean "namespaces"?'],
  ['waits:\n  short: 1m\n  zebra: 1m', '3: unknown key "zebra"'],
  ['waits:\n  short: 45', '2: waits.short: expected a duration such as 45s or 5m'],
  ['waits:\n  recheck: 0s', '2: waits.recheck: expected more than 0s'],
  ['routes:\n  - channel: a\n    mention: "@oncall"', '3: routes[0].mention: expected a user group id'],
  [
    'routes:\n  - channel: a\n    links: { Logs: "javascript:x" }',
    '3: routes[0].links.Logs: expected an http or https URL',
  ],
  ['routes:\n  - channel: a\n    links: { Logs: "https://l.test/{pod}" }', '3: routes[0].links.Logs: only {cluster},'],
  ['routes:\n  - channel: #pay', '2: routes[0].channel: expected a channel; a # starts a comment'],
  ['routes:\n  - namespaces: [a]', '2: routes[0].channel: expected a channel'],
  ['logs:\n  default: never', '2: logs.default: Invalid option: expected one of "cards"|"on-request"|"off"'],
  ['# routes\rrotues: []', '2: unknown key "rotues"'],
  ['watch:\u00a0{}\nlogs: {}', '1: Implicit keys need to be on a single line (this line has a no-break space'],
  ['watch: {}\nwatch: {}', '2: Map keys must be unique'],
])('%j is refused', ([source, message]) => {
  expect(() => parse(source)).toThrow(`podmedic.yaml:${message}`);
});

test.for(['utf8', 'utf16le'])('a file in %s, as Windows saves it, reads as a plain one', (encoding) => {
  const load = (content) => loadConfig({ PODMEDIC_CONFIG: tempFile('podmedic.yaml', content) });
  const source = 'routes:\n  - channel: störungen\n';
  expect(load(Buffer.from(`\ufeff${source.replaceAll('\n', '\r\n')}`, encoding))).toEqual(load(source));
});

describe('docs/configuration.md', () => {
  const page = readFileSync('docs/configuration.md', 'utf8');

  function keysOf({ properties = {}, items, additionalProperties }, path = '') {
    const inner = items
      ? keysOf(items, `${path}[]`)
      : additionalProperties
        ? keysOf(additionalProperties, `${path}.*`)
        : [];
    const own = Object.entries(properties).flatMap(([name, shape]) => {
      const key = path ? `${path}.${name}` : name;
      const deeper = keysOf(shape, key);
      return deeper.length ? deeper : [[key, shape.default]];
    });
    return [...inner, ...own];
  }
  const keys = keysOf(z.toJSONSchema(configSchema, { io: 'input', unrepresentable: 'any' }));
  const rows = new Map(
    [...page.matchAll(/^\| `([a-z][\w.*[\]]*)` +\|([^|]*)\|/gm)].map(([, key, cell]) => [key, cell]),
  );

  test('has a row for every key, and for no other', () => {
    expect([...rows.keys()].sort()).toEqual(keys.map(([key]) => key).sort());
  });

  test('gives the true defaults', () => {
    const simple = keys.filter(
      ([, fallback]) => fallback !== undefined && fallback !== '' && typeof fallback !== 'object',
    );
    expect(simple.map(([key]) => [key, rows.get(key)?.trim()])).toEqual(simple.map(([key, it]) => [key, `\`${it}\``]));
  });
});

test.for([
  [' #alerts\n', 'alerts'],
  ['C012AB3CD', 'C012AB3CD'],
  ['\n', undefined],
])('SLACK_CHANNEL=%j is the channel %s', ([given, channel]) => {
  expect(slackChannel({ SLACK_CHANNEL: given })).toBe(channel);
});
