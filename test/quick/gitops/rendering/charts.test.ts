import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { execa } from 'execa';
import { beforeAll, describe, expect, test } from 'vitest';
import { freePort } from '../../../../dev/lab/free-port.ts';
import { program } from '../../../../dev/lab/programs.ts';
import { cleanUp } from '../../../support/clean-up.ts';
import { eventually } from '../../../support/eventually.ts';
import {
  application,
  chartFiles,
  fetcherFor,
  fluxSource,
  folderWith,
  helmRelease,
  packed,
  renderersOnPath,
  seenBy,
  serve,
} from './fixtures.ts';

const VERSIONS = ['1.0.0', '1.1.0+build', '1.2.0-rc.1', '2.0.0'];
const LOGIN = { username: 'reader', passwordEnv: 'CHART_PASSWORD' };
const ENVIRONMENT = { CHART_PASSWORD: 'sesame' };
const BASIC = `Basic ${btoa('reader:sesame')}`;
const redirect = (location) => (_, response) => response.writeHead(302, { location }).end();
const obstacle = (kind, words) => ({ kind, message: expect.stringContaining(words) });

let folder;
const helm = (...args) => execa('helm', args, { cwd: folder, env: { HOME: folder } });
const archiveOf = (version) => readFileSync(join(folder, `web-${version}.tgz`));

beforeAll(async () => {
  await renderersOnPath();
  folder = folderWith({
    ...chartFiles('web/', { body: '{{ .Chart.Version }}' }),
    ...chartFiles('webs/', { name: 'webs', version: '1.9.0' }),
  });
  for (const version of VERSIONS) await helm('package', 'web', '--version', version);
  await helm('package', 'webs');
  await helm('repo', 'index', '.');
  await helm('repo', 'index', 'web', '--json', '--merge', 'index.yaml');
});

describe('an HTTP repository', () => {
  const repository = (index = 'index.yaml') =>
    serve({
      '/stable/index.yaml': readFileSync(join(folder, index)),
      ...Object.fromEntries(VERSIONS.map((version) => [`/stable/web-${version}.tgz`, archiveOf(version)])),
    });
  const web = ({ url }, version = '1.0.0') => ({ repository: `${url}/stable`, name: 'web', version });

  test.each(['index.yaml', 'web/index.yaml'])("gives each version by Helm's own %s", async (index) => {
    const server = await repository(index);
    const fetch = fetcherFor([`${server.url}/stable`]);
    const found = [];
    for (const version of ['1.0.0', 'v1.0.0', '1.x', '>=1.0.0, <1.1.0', '1.2.0-rc.1', '*'])
      found.push((await fetch(web(server, version))).version);
    expect(found).toEqual(['1.0.0', '1.0.0', '1.1.0+build', '1.0.0', '1.2.0-rc.1', '2.0.0']);
    await expect(fetch(web(server, '3.0.0'))).rejects.toMatchObject(
      obstacle('broken', 'no chart web of version "3.0.0"'),
    );
  });

  test('serves an Application the version that is deployed', async () => {
    const server = await repository();
    const deployer = application(
      { repoURL: `${server.url}/stable/`, chart: 'web', targetRevision: '*' },
      { status: { history: [{ revision: '1.0.0' }] } },
    );
    expect(await seenBy(deployer, {}, { charts: [`${server.url}/*`] })).toBe('1.0.0');
  });

  test('is asked once, and its password follows no redirect to another entry', async () => {
    const [server, mirror] = [await repository(), await repository()];
    server.routes['/stable/web-1.0.0.tgz'] = redirect(`${mirror.url}/stable/web-1.0.0.tgz?signed=1`);
    const fetch = fetcherFor([{ url: server.url, ...LOGIN }, mirror.url], ENVIRONMENT);
    expect(await fetch(web(server))).toBe(await fetch(web(server)));
    expect([...server.requests, ...mirror.requests].map(({ authorization }) => authorization)).toEqual([
      BASIC,
      BASIC,
      undefined,
    ]);
  });

  test("leads to no place that isn't listed", async () => {
    const [server, other] = [await repository(), await repository()];
    const indexOf = (url) => ({ entries: { web: [{ version: '1.0.0', urls: [url] }] } });
    const indexes = [
      redirect(`${other.url}/stable/index.yaml`),
      indexOf(`${other.url}/stable/web-1.0.0.tgz`),
      indexOf('../private/web.tgz'),
      indexOf(`file://${folder}/web-1.0.0.tgz`),
    ];
    const fetch = fetcherFor([`${server.url}/stable`]);
    for (const index of indexes) {
      server.routes['/stable/index.yaml'] = index;
      await expect(fetch(web(server))).rejects.toMatchObject(obstacle('refused', 'not listed in git.charts'));
    }
    await expect(fetch(web(other))).rejects.toMatchObject({ kind: 'refused' });
    expect(other.requests).toEqual([]);
    expect(server.requests.map(({ path }) => path)).toEqual(indexes.map(() => '/stable/index.yaml'));
  });

  const answering = (status) => (_, response) => response.writeHead(status).end();
  test.each([
    ['a refusal', answering(401), 'refused', 'login'],
    ['a rate limit', answering(429), 'outage', '429'],
    ['a lost connection', (request) => request.destroy(), 'outage', "can't be reached"],
    ['a circle', redirect('web-1.0.0.tgz'), 'broken', 'redirects'],
    ['other bytes', 'other', 'broken', 'digest'],
    ['too much', (_, response) => response.end(Buffer.alloc(21_000_000)), 'limit', '20 MB'],
  ])('that answers with %s gives a reason', async (_, route, kind, words) => {
    const server = await repository();
    server.routes['/stable/web-1.0.0.tgz'] = route;
    await expect(fetcherFor([server.url])(web(server))).rejects.toMatchObject(obstacle(kind, words));
  });

  test.each([
    ['climbs out', () => packed({ 'web/../../it': '' }), 'refused'],
    ['has an absolute path', () => packed({ '/web/it': '' }), 'refused'],
    ['has a link', () => packed({ 'web/it': { link: '../..' } }), 'refused'],
    ['swells', () => gzipSync(Buffer.alloc(51_000_000)), 'limit'],
    ['is a page', () => '<html>', 'broken'],
    ['is cut short', () => gzipSync(Buffer.alloc(700, 'a')), 'broken'],
  ])('whose archive %s is refused', async (_, archive, kind) => {
    const index = { entries: { web: [{ version: '1.0.0', urls: ['web.tgz'] }] } };
    const server = await serve({ '/stable/index.yaml': index, '/stable/web.tgz': await archive() });
    await expect(fetcherFor([server.url])(web(server))).rejects.toMatchObject({ kind });
  });
});

describe('an OCI registry', () => {
  let host;
  const web = (version, at = host) => ({ repository: `oci://${at}/charts`, name: 'web', version });

  beforeAll(async () => {
    host = `127.0.0.1:${await freePort()}`;
    const home = folderWith({ 'config.yaml': { version: 0.1, storage: { inmemory: {} }, http: { addr: host } } });
    const registry = execa(await program('docker-registry'), ['serve', 'config.yaml'], { cwd: home, reject: false });
    cleanUp(() => registry.kill() && registry);
    await eventually(async () => (await fetch(`http://${host}/v2/`)).ok);
    for (const version of VERSIONS) await helm('push', `web-${version}.tgz`, `oci://${host}/charts`, '--plain-http');
  });

  /** The registry behind a token service, which Debian doesn't package. */
  async function guarded(realm = (url) => `${url}/token`) {
    const handler = async (request, response) => {
      const { authorization, accept } = request.headers;
      if (request.url.startsWith('/token'))
        return response.writeHead(authorization === BASIC ? 200 : 401).end('{"token":"pass"}');
      const challenge = { 'www-authenticate': `Bearer realm="${realm(front.url)}",service="charts"` };
      if (authorization !== 'Bearer pass') return response.writeHead(401, challenge).end();
      const answer = await fetch(`http://${host}${request.url}`, { headers: { accept } });
      response.writeHead(answer.status).end(Buffer.from(await answer.arrayBuffer()));
    };
    const front = await serve(new Proxy({}, { get: (own, path) => own[path] ?? handler }));
    return front;
  }
  const blobOf = (version) =>
    `/v2/charts/web/blobs/sha256:${createHash('sha256').update(archiveOf(version)).digest('hex')}`;

  test('serves Argo CD and Flux by tag, range and digest', async () => {
    const charts = [`oci://${host}/charts/*`];
    const argo = (targetRevision) =>
      seenBy(application({ repoURL: `${host}/charts`, chart: 'web', targetRevision }), {}, { charts });
    expect([await argo('1.0.0'), await argo('1.x')]).toEqual(['1.0.0', '1.1.0+build']);
    const accept = 'application/vnd.oci.image.manifest.v1+json';
    const { headers } = await fetch(`http://${host}/v2/charts/web/manifests/2.0.0`, { headers: { accept } });
    const source = fluxSource('OCIRepository', {
      url: `oci://${host}/charts/web`,
      ref: { digest: headers.get('docker-content-digest') },
    });
    expect(
      await seenBy(
        helmRelease({ chartRef: { kind: 'OCIRepository', name: 'shop' } }),
        {},
        { charts, objects: [source] },
      ),
    ).toBe('2.0.0');
  });

  test('gives a reason for a chart that is absent or not listed', async () => {
    const fetch = fetcherFor([`oci://${host}/charts/*`]);
    await expect(fetch(web('9.0.0'))).rejects.toMatchObject(obstacle('broken', '404'));
    await expect(fetch({ ...web('1.0.0'), name: '../private/web' })).rejects.toMatchObject({ kind: 'refused' });
    await expect(fetch({ ...web('1.0.0'), repository: `oci://${host}/private` })).rejects.toMatchObject({
      kind: 'refused',
    });
  });

  test('trades the login for a token, which a listed store of blobs never sees', async () => {
    const [front, store] = [await guarded(), await serve({ '/blob': archiveOf('1.0.0') })];
    front.routes[blobOf('1.0.0')] = redirect(`${store.url}/blob`);
    const rule = { url: `oci://${front.host}/charts`, ...LOGIN };
    await expect(fetcherFor([rule], ENVIRONMENT)(web('1.0.0', front.host))).rejects.toMatchObject(
      obstacle('refused', store.url),
    );
    expect((await fetcherFor([rule, store.url], ENVIRONMENT)(web('1.0.0', front.host))).files.has('Chart.yaml')).toBe(
      true,
    );
    expect(store.requests).toEqual([{ path: '/blob', authorization: undefined }]);
    expect(front.requests[1].path).toBe('/token?service=charts&scope=repository%3Acharts%2Fweb%3Apull');
  });

  test("can't send the login to another host's token service", async () => {
    const other = await serve();
    const front = await guarded(() => `${other.url}/token`);
    const fetch = fetcherFor([{ url: `oci://${front.host}/charts`, ...LOGIN }], ENVIRONMENT);
    await expect(fetch(web('1.0.0', front.host))).rejects.toMatchObject(
      obstacle('refused', `${other.url}/token is not listed`),
    );
    expect(other.requests).toEqual([]);
  });
});
