import { z } from 'zod';
import { jsonIn } from '../http-body.ts';
import { Obstacle } from '../obstacle.ts';
import { quoted } from '../paths.ts';
import type { ChartRef } from '../recipe.ts';
import { bestVersion, isExact } from '../recipes/versions.ts';
import { listOf, text } from '../shapes.ts';
import {
  type Answer,
  type ChartAccess,
  contentOf,
  download,
  type Gate,
  headersFor,
  LARGEST_CHART,
  urlOf,
} from './download.ts';

const MANIFEST = 'application/vnd.oci.image.manifest.v1+json';
const CHART_LAYERS = ['application/vnd.cncf.helm.chart.content.v1.tar+gzip', 'application/tar+gzip'];
const LARGEST_JSON = 4_000_000;
const MOST_PAGES = 50;
const DIGEST = /^sha256:[\da-f]{64}$/;
const manifestShape = z.object({
  layers: listOf(z.object({ mediaType: z.string(), digest: z.string().regex(DIGEST) })),
});

export const referenceOf = ({ repository, name }: ChartRef) => `${repository.replace(/\/+$/, '')}/${name}`;

export async function fromRegistry(ref: ChartRef, access: ChartAccess) {
  const registry = new Registry(referenceOf(ref), access);
  const isTag = isExact(ref.version) || /^[a-uw-z][\w.-]*$/i.test(ref.version);
  const version = ref.digest || isTag ? ref.version : bestVersion(await registry.versions(), ref.version);
  if (!version) throw new Obstacle('broken', `${referenceOf(ref)} has no version ${quoted(ref.version)}`);
  if (ref.digest && !DIGEST.test(ref.digest)) throw new Obstacle('broken', `${quoted(ref.digest)} is not a digest`);

  // A tag can't hold a plus.
  const answer = await registry.get(
    `manifests/${ref.digest ?? encodeURIComponent(version.replaceAll('+', '_'))}`,
    LARGEST_JSON,
  );
  const layer = jsonOf(manifestShape, answer, ref.digest).layers.find(({ mediaType }) =>
    CHART_LAYERS.includes(mediaType),
  );
  if (!layer) throw new Obstacle('unsupported', `${referenceOf(ref)} is not a Helm chart`);
  return { version, archive: contentOf(await registry.get(`blobs/${layer.digest}`, LARGEST_CHART), layer.digest) };
}

function jsonOf<T>(shape: z.ZodType<T>, answer: Answer, digest?: string): T {
  const parsed = shape.safeParse(jsonIn(contentOf(answer, digest).toString()));
  if (!parsed.success) throw new Obstacle('broken', `the answer of ${answer.url.host} is not a registry's`);
  return parsed.data;
}

/** One repository of an OCI registry. */
class Registry {
  readonly #reference: string;
  readonly #access: ChartAccess;
  readonly #name: string;
  readonly #base: URL;
  #authorization: Record<string, string> | undefined;

  constructor(reference: string, access: ChartAccess) {
    const { host, pathname } = urlOf(reference.replace(/^oci:/, 'https:'));
    this.#reference = reference;
    this.#access = access;
    this.#name = pathname.slice(1);
    this.#base = urlOf(`https://${host === 'docker.io' ? 'registry-1.docker.io' : host}/v2/${this.#name}/`);
  }

  async get(path: string, largest: number): Promise<Answer> {
    const answer = await this.#ask(path, largest);
    if (answer.status !== 401 || this.#authorization || !this.#isOwn(answer.url)) return answer;
    this.#authorization = await this.#signIn(answer.headers.get('www-authenticate') ?? '');
    return this.#ask(path, largest);
  }

  async versions(): Promise<string[]> {
    const tags: string[] = [];
    let page: string | undefined = 'tags/list';
    for (let count = 0; page; count++) {
      if (count === MOST_PAGES) throw new Obstacle('limit', `${this.#reference} has over ${MOST_PAGES} pages of tags`);
      const answer = await this.get(page, LARGEST_JSON);
      for (const tag of jsonOf(z.object({ tags: listOf(z.string()) }), answer).tags)
        tags.push(tag.replaceAll('_', '+'));
      page = /<([^>]+)>;\s*rel="?next/.exec(answer.headers.get('link') ?? '')?.[1];
    }
    return tags;
  }

  #isOwn = (url: URL) => url.href.startsWith(this.#base.href);

  async #ask(path: string, largest: number): Promise<Answer> {
    const gate: Gate = (url) =>
      this.#isOwn(url) ? { accept: MANIFEST, ...this.#authorization } : headersFor(this.#access(url.href));
    try {
      return await download(urlOf(path, this.#base), gate, largest);
    } catch (error) {
      // As for Docker and Helm, a registry on this machine need not speak TLS.
      const isLocal = /^(localhost|127(\.\d+){3}|\[::1\])$/.test(this.#base.hostname);
      const isPlain = error instanceof Obstacle && /wrong version number|packet length too long/.test(error.message);
      if (!isLocal || !isPlain || this.#base.protocol === 'http:') throw error;
      this.#base.protocol = 'http:';
      return this.#ask(path, largest);
    }
  }

  async #signIn(challenge: string): Promise<Record<string, string>> {
    const own = headersFor(this.#access(this.#reference)) ?? {};
    if (!/^bearer /i.test(challenge)) return own;
    const said = (key: string) => new RegExp(`\\b${key}="([^"]*)"`, 'i').exec(challenge)?.[1] ?? '';
    const realm = urlOf(said('realm'));
    if (said('service')) realm.searchParams.set('service', said('service'));
    realm.searchParams.set('scope', `repository:${this.#name}:pull`);
    // A token service on another host must be listed itself, and gets the login of its own entry.
    const gate: Gate = (url) =>
      url.href === realm.href && url.origin === this.#base.origin ? own : headersFor(this.#access(url.href));
    const answer = jsonOf(z.object({ token: text, access_token: text }), await download(realm, gate, LARGEST_JSON));
    const token = answer.token ?? answer.access_token ?? '';
    if (!/^[\x21-\x7e]+$/.test(token)) throw new Obstacle('broken', `${realm.host} gave no token`);
    return { authorization: `Bearer ${token}` };
  }
}
