import { randomBytes } from 'node:crypto';
import { existsSync, mkdirSync, readdirSync, readFileSync, readlinkSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect, test, vi } from 'vitest';
import { git } from '../../../dev/git/person.ts';
import { startGitStandIn } from '../../../dev/git/stand-in.ts';
import { cleanUp, stoppedAtEnd } from '../../support/clean-up.ts';
import { tempFile, tempFolder } from '../../support/cli.ts';
import { eventually } from '../../support/eventually.ts';
import { checkoutsOf, failureOf, pullsOf, repositoryOn } from './support.ts';

let host;
let url;
let commits;
beforeAll(async () => {
  host = await startGitStandIn('github');
  const { project, change } = await repositoryOn(host);
  url = change.repository;
  commits = { first: change.baseCommit, prod: await host.commit(project, { env: 'prod' }, { branch: 'env/prod' }) };
  await host.inClone(project, async (clone) => {
    await git(clone, 'tag', '-a', '-m', 'One', 'v1');
    await git(clone, 'push', 'origin', 'v1', 'HEAD:refs/tags/both', 'HEAD:refs/heads/both');
  });
  commits.main = await host.commit(project, { 'README.md': 'Later\n' });
  return host.stop;
});

function useEnv(name, value) {
  vi.stubEnv(name, value);
  cleanUp(vi.unstubAllEnvs);
  return value;
}

test.for([
  ['HEAD', 'main', 'main'],
  ['', 'main', 'main'],
  ['env/prod', 'prod', 'env/prod'],
  ['refs/heads/both', 'first', 'both'],
  ['v1', 'first', undefined],
  ['refs/tags/v1', 'first', undefined],
])('the revision %j', async ([revision, commit, branch]) => {
  const checkout = await checkoutsOf(host).checkout(url, revision);
  expect([checkout.commit, checkout.branch]).toEqual([commits[commit], branch]);
});

test('an earlier commit is no branch, and has its own files', async () => {
  const { folder, branch } = await checkoutsOf(host).checkout(url, commits.first);
  expect([branch, readFileSync(join(folder, 'README.md'), 'utf8')]).toEqual([undefined, 'Shop\n']);
});

test.for([
  ['prod', 'has no branch or tag prod'],
  ['both', 'both a branch and a tag'],
  ['1.*', 'no branch, tag or commit'],
  ['--quiet', 'no branch, tag or commit'],
  ['main:other', 'no branch, tag or commit'],
  ['a'.repeat(40), 'does not have that commit'],
])('the revision %j is refused', async ([revision, words]) => {
  const error = await failureOf(checkoutsOf(host).checkout(url, revision));
  expect([error.kind, error.message]).toEqual(['broken', expect.stringContaining(words)]);
});

test('one commit is fetched once, and nothing is left, not even of a process that was killed', async () => {
  const temporary = useEnv('TMPDIR', tempFolder());
  const abandoned = join(temporary, 'podmedic-checkout-old');
  mkdirSync(abandoned);
  utimesSync(abandoned, 0, 0);
  const checkouts = checkoutsOf(host);
  const [one, other] = await Promise.all([
    checkouts.checkout(url, 'main'),
    checkouts.checkout(url.slice(0, -4), 'HEAD'),
  ]);
  expect(other).toEqual(one);
  const asked = host.requests().length;
  expect(await checkouts.checkout(url, 'main')).toBe(one);
  expect(host.requests()).toHaveLength(asked);
  await failureOf(checkouts.checkout(url, 'none'));
  await checkouts.close();
  await eventually(() => expect(readdirSync(temporary)).toEqual([]));
});

test("files are as committed, and neither the repository's settings nor the user's count", async () => {
  const other = stoppedAtEnd(await startGitStandIn('github'));
  const files = { 'a.yaml': '\ufeffid: $Id$\r\nb: 1\n', link: { linkTo: 'a.yaml' }, 'run.sh': 'one\n' };
  const { project, change } = await repositoryOn(host, { files });
  await host.inClone(project, async (clone) => {
    await git(clone, 'update-index', '--add', '--cacheinfo', `160000,${commits.first},vendor`);
    await git(clone, 'update-index', '--chmod=+x', 'run.sh');
    await git(clone, 'commit', '-m', 'Add a submodule');
    await git(clone, 'push');
  });
  const baseCommit = await host.commit(project, {
    '.gitmodules': `[submodule "vendor"]\npath = vendor\nurl = ${other.url}/shop/vendor.git\n`,
    '.gitattributes': '*.sh eol=crlf\n*.yaml ident filter=lfs\n',
  });
  const settings = tempFile('.gitconfig', `[url "${other.url}"]\ninsteadOf = ${host.url}\n`);
  const env = { GIT_CONFIG_GLOBAL: useEnv('GIT_CONFIG_GLOBAL', settings), HOME: useEnv('HOME', join(settings, '..')) };

  const { folder } = await checkoutsOf(host, { env }).checkout(change.repository, 'main');
  expect(readdirSync(folder, { recursive: true }).sort()).toEqual([
    '.gitattributes',
    '.gitmodules',
    'a.yaml',
    'link',
    'run.sh',
    'vendor',
  ]);
  expect(['a.yaml', 'run.sh'].map((name) => readFileSync(join(folder, name), 'utf8'))).toEqual([
    files['a.yaml'],
    'one\n',
  ]);
  expect(readlinkSync(join(folder, 'link'))).toBe('a.yaml');
  expect(existsSync(join(folder, '../git'))).toBe(false);

  const edits = [
    { path: 'a.yaml', text: files['a.yaml'].replace('1', '2') },
    { path: 'run.sh', text: 'two\n' },
    { path: 'new/é, [b].yaml', text: 'no line break' },
  ];
  const { commit } = await pullsOf(host, { env }).open('key', { ...change, baseCommit, files: edits }, '');
  const after = await checkoutsOf(host).checkout(change.repository, commit);
  expect(edits.map(({ path }) => ({ path, text: readFileSync(join(after.folder, path), 'utf8') }))).toEqual(edits);
  expect(await host.diff(project, Object.keys(await host.branches(project))[1])).not.toContain('old mode');
  expect(other.requests()).toEqual([]);
});

test.for([
  [{ download: 100_000 }, 'downloads'],
  [{ bytes: 500_000 }, 'checks out'],
  [{ files: 2 }, 'checks out'],
  [{ checkouts: 0 }, 'repositories and revisions'],
])('past the limit %j it is refused', async ([limits, words]) => {
  const large = await repositoryOn(host, { files: { noise: randomBytes(200_000), 'a/zeros': Buffer.alloc(1e6) } });
  const error = await failureOf(checkoutsOf(host, { limits }).checkout(large.url, 'main'));
  expect([error.kind, error.message]).toEqual(['limit', expect.stringContaining(words)]);
});

test('proofs share the disk, and one that finds no room can be tried again', async () => {
  const [first, second, third] = [1, 2, 3].map(() => checkoutsOf(host, { limits: { bytesInAll: 30 } }));
  await first.checkout(url, 'main');
  expect((await failureOf(second.checkout(url, 'main'))).kind).toBe('outage');
  await first.close();
  expect((await third.checkout(url, 'main')).commit).toBe(commits.main);
});

test('a host that never answers is given up on, and its connection closed', async () => {
  const silent = stoppedAtEnd(await startGitStandIn('github'));
  let open = 0;
  silent.intercept((request) => {
    open++;
    request.socket.on('close', () => open--);
  });
  const error = await failureOf(
    checkoutsOf(silent, { limits: { run: 1000 } }).checkout(`${silent.url}/a/b`, commits.first),
  );
  expect([error.kind, error.message]).toEqual(['outage', expect.stringContaining('took over 1 second')]);
  await eventually(() => open === 0);
});

test('a private authority is trusted only once it is named', async () => {
  const secure = stoppedAtEnd(await startGitStandIn('gitlab', { tls: true }));
  const { url, change } = await repositoryOn(secure);
  expect((await failureOf(checkoutsOf(secure).checkout(url, 'main'))).cause.problem).toBe('untrusted');
  expect((await failureOf(pullsOf(secure).open('key', change, ''))).problem).toBe('untrusted');
  const env = { NODE_EXTRA_CA_CERTS: secure.caFile };
  expect(await checkoutsOf(secure, { env }).checkout(url, 'main')).toMatchObject({ commit: change.baseCommit });
});

test('git goes by the proxy that the rest of podmedic uses', async () => {
  const proxy = stoppedAtEnd(await startGitStandIn('github'));
  await failureOf(checkoutsOf(host, { env: { HTTP_PROXY: proxy.url } }).checkout(url, 'main'));
  expect(proxy.requests()).toEqual([`GET ${url}/info/refs?service=git-upload-pack`]);
  await checkoutsOf(host, { env: { HTTP_PROXY: proxy.url, NO_PROXY: '127.0.0.1' } }).checkout(url, 'main');
  expect(proxy.requests()).toHaveLength(1);
});

test.for([
  [() => ({ GIT_TOKEN: '' }), 'GIT_TOKEN is not set'],
  [() => ({ GIT_TOKEN: 'one\ntwo' }), 'GIT_TOKEN holds more than a token'],
  [() => ({ PATH: tempFolder() }), 'git is not on PATH'],
])('what is missing is named: %$', async ([env, words]) => {
  expect((await failureOf(checkoutsOf(host, { env: env() }).checkout(url, 'main'))).message).toContain(words);
});
