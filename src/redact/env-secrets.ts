import { unescape as unescapeQuery } from 'node:querystring';
import type { PodSpec } from '../objects/kinds.ts';
import { containersOf } from '../objects/pods.ts';
import { oneLine, unique } from '../text/words.ts';
import { isStandIn } from './mask.ts';
import { isSecretUnder } from './secret-names.ts';

// Passwords that are also everyday words of an error message or of a workload's name.
const EVERYDAY =
  /^(?:password|secret|default|postgres(?:ql)?|mariadb|mongodb|rabbitmq|elastic|grafana|keycloak|example|enabled|disabled|required|optional|kubernetes|database|service|internal|external|production|staging|development)$/i;

/** Literal env values and arguments that are secret, so that they can be masked where a program prints them bare. */
export function secretsIn(specs: (PodSpec | undefined)[]): string[] {
  const containers = specs.flatMap((spec) => containersOf({ spec }).map((container) => container.spec));
  const values = containers.flatMap(({ env = [], command = [], args = [] }) => [
    ...env.flatMap(({ name, value = '' }) => [...(isSecretUnder(name, value) ? [value] : []), ...secretsWithin(value)]),
    ...secretsWithin([...command, ...args].join(' ')),
  ]);
  const names = new Set(specs.flatMap(namesIn));
  const worthMasking = (value: string) =>
    value.length >= 6 &&
    !isStandIn(value) &&
    !EVERYDAY.test(value) &&
    !names.has(value) &&
    !/^(?:\/[a-z0-9._-]+)+$/.test(value);
  return unique(
    values
      .map((value) => value.trim())
      .filter(worthMasking)
      .flatMap(spellings),
  );
}

const LISTED_VARIABLE = /\b([A-Z][A-Z0-9_]{2,80})(?:=|: {1,80}|"?,?\s{1,80}"?value"?: ?)["']?([^\s"']{8,200})/g;
const MOST_LISTED = 20;

/** The same for the env lists of a paste. A value that could be a word or an object's name is left out. */
export function secretsListedIn(text: string): string[] {
  const secrets = new Set<string>();
  for (const [, name = '', value = ''] of text.matchAll(LISTED_VARIABLE)) {
    if (/\d/.test(value) && /[^a-z0-9./-]/.test(value) && isSecretUnder(name, value) && !isStandIn(value))
      secrets.add(value);
    if (secrets.size === MOST_LISTED) break;
  }
  return [...secrets];
}

function secretsWithin(text: string): string[] {
  const inUrls = [...text.matchAll(/:\/\/[^\s:/@]{0,200}:([^\s]{1,256})@(?!sha\d)/g)].map(
    ([, password = '']) => password,
  );
  const named =
    /(?<![\w.-])(?:([\w.-]{2,100})=|(--[\w.-]{2,100}) (?!-))(?=(?:"([^"]{1,500})"|'([^']{1,500})'|([^\s;&]{1,500})))/g;
  const assigned = [...text.matchAll(named)].flatMap(([, name, flag, ...values]) => {
    const value = values.find(Boolean) ?? '';
    return isSecretUnder(name ?? flag ?? '', value) ? [value] : [];
  });
  return [...inUrls, ...inUrls.map((password) => unescapeQuery(password)), ...assigned];
}

/** A finding must still be able to say which container, image, Secret or volume it is about. */
function namesIn(spec: PodSpec | undefined): string[] {
  const named = /"(?:name|secretName|claimName|serviceAccountName|image)":"([^"]+)"/g;
  return [...JSON.stringify(spec ?? {}).matchAll(named)].flatMap(([, name = '']) => [name, ...name.split(/[/:]/)]);
}

function spellings(secret: string): string[] {
  return [
    secret,
    oneLine(secret),
    JSON.stringify(secret).slice(1, -1),
    new URLSearchParams({ secret }).toString().slice('secret='.length),
  ];
}
