import { parseImage } from '../../../src/objects/image.ts';

const DOCKER_HUB = 'docker.io';

export interface Reference {
  registry: string;
  /** With its registry, as the runtime resolves it: "docker.io/library/nginx". */
  repository: string;
  /** The digest if there is one, else the tag. Undefined means "latest". */
  version?: string;
}

export function parseReference(image: string): Reference {
  const { name, tag, digest } = parseImage(image);
  const [first = '', ...rest] = name.split('/');
  const hasHost = rest.length > 0 && (/[.:]/.test(first) || first === 'localhost');
  const registry = hasHost ? first : DOCKER_HUB;
  const path = hasHost ? rest : [first, ...rest];
  const library = registry === DOCKER_HUB && path.length === 1 ? ['library'] : [];
  const version = digest ?? (tag || undefined);
  return { registry, repository: [registry, ...library, ...path].join('/'), version };
}

/** Docker Hub's official images are all public, so a refusal there means that the name is wrong. */
export function isOfficialName(image: string): boolean {
  return parseReference(image).repository.startsWith(`${DOCKER_HUB}/library/`);
}

const FLAWS: [RegExp, string][] = [
  [/\$[{(A-Za-z]|\{\{|<[^>]*>|%!/, 'a placeholder in it was never filled in'],
  [/^https?:\/\//, 'it must not start with http:// or https://'],
  [/\s/, 'it contains a space or a line break'],
  [/["']/, 'it contains a quotation mark'],
  [/[:@]$/, 'its tag is empty'],
  [/^[/:]|\/[/:]/, 'a part of its path is empty'],
  [/:sha256:/, 'a digest follows @, not a colon'],
  [/:[^/@]*:/, 'it has two tags'],
  [/:[^/]*\+/, 'a tag cannot contain +'],
  [/\/.*:.*\/|^[^/]*:\d*[^\d/][^/]*\//, 'a tag cannot contain a slash'],
  [/\/[^:@]*[A-Z]|^[^.:@]*[A-Z][^.:@]*(?:[/:@]|$)/, 'only its tag may have capital letters'],
  [/@(?!sha256:[0-9a-f]{64}$)/, 'its digest is not sha256: and 64 hexadecimal digits'],
];

/** What makes a name invalid, when it is one of the usual slips. */
export function flawOf(image: string): string | undefined {
  return FLAWS.find(([pattern]) => pattern.test(image.slice(0, 500)))?.[1];
}
