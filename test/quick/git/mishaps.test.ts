import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { inspect } from 'node:util';
import { beforeEach, expect, test } from 'vitest';
import { startGitStandIn } from '../../../dev/git/stand-in.ts';
import { program } from '../../../dev/lab/programs.ts';
import { checkGit } from '../../../src/app/doctor/git.ts';
import { branchOf } from '../../../src/git/own-branch.ts';
import { gitConfigSchema } from '../../../src/policy/git-config.ts';
import { stoppedAtEnd } from '../../support/clean-up.ts';
import { tempFolder } from '../../support/cli.ts';
import { checkoutsOf, failureOf, pullsOf, repositoryOn } from './support.ts';

const KEY = 'key';
let host;
let project;
let change;
beforeEach(async () => {
  host = await startGitStandIn('github');
  ({ project, change } = await repositoryOn(host, { owner: 'certificates' }));
  return host.stop;
});

const open = (options?, changed = change) =>
  pullsOf(host, { limits: { headStart: 0 }, ...options }).open(KEY, changed, 'Why');
const formsOf = (token) => [token, Buffer.from(`x-access-token:${token}`).toString('base64')];

function interceptOnce(pattern, handler) {
  host.intercept((request, response, next) => {
    if (!pattern.test(`${request.method} ${request.url}`)) return next();
    host.intercept();
    return handler(request, response, next);
  });
}

test.for([/^POST .*\/pulls$/, /^POST .*git-receive-pack$/])(
  'a lost answer to %s gives one pull request',
  async (call) => {
    interceptOnce(call, (request, response, next) => {
      response.end = () => request.socket.destroy();
      next();
    });
    const { commit } = await open();
    expect(await host.pulls(project)).toMatchObject([{ state: 'open' }]);
    expect((await host.branches(project))[branchOf(KEY)]).toBe(commit);
  },
);

test('after a failure between the push and the pull request, the next attempt has the newest change', async () => {
  interceptOnce(/^POST .*\/pulls$/, (_request, response) => response.status(502).send('<h1>Bad gateway</h1>'));
  expect(await failureOf(open())).toMatchObject({ canRetry: true, message: expect.stringContaining('(HTTP 502)') });
  await open({}, { ...change, files: [{ path: 'apps/web.yaml', text: 'memory: 256Mi\n' }] });
  expect(await host.read(project, 'apps/web.yaml', branchOf(KEY))).toBe('memory: 256Mi\n');
  expect(await host.pulls(project)).toHaveLength(1);
});

test('an opener that stalls and is overtaken adds no second one', async () => {
  let other;
  interceptOnce(/^POST .*\/pulls$/, async (_request, _response, next) => {
    other = await open();
    next();
  });
  const pull = await open();
  expect([pull.number, (await host.pulls(project)).length]).toEqual([other.number, 1]);
  expect(await pullsOf(host).read(pull)).toEqual({ state: 'open', baseMoved: false, edited: false });
});

test('where the host lets a stalled opener through, that closes its own', async () => {
  interceptOnce(/^POST .*\/pulls$/, async (_request, _response, next) => {
    host.retarget(project, (await open()).number, 'other');
    next();
  });
  expect((await open()).number).toBe(1);
  expect(await host.pulls(project)).toMatchObject([{ state: 'open' }, { state: 'closed' }]);
});

test('doctor notices a token that may do less than its user', async () => {
  interceptOnce(/git-receive-pack$/, (_request, response) => response.status(403).type('text/plain').send('No write'));
  const config = gitConfigSchema.parse(host.config);
  expect(await checkGit(config, { ...host.env, PATH: process.env.PATH })).toContainEqual(
    expect.objectContaining({ verdict: 'failure', text: expect.stringContaining('lacks a right on') }),
  );
});

test.for(['amends', 'pushes at the last moment'])('a person who %s keeps their commit', async (how) => {
  const pull = await open();
  const baseCommit = await host.commit(project, { 'README.md': 'Moved\n' });
  let theirs;
  const push = async () => {
    theirs = await host.commit(project, { 'a.md': 'Mine\n' }, { branch: branchOf(KEY), amend: how === 'amends' });
  };
  if (how === 'amends') await push();
  else interceptOnce(/^POST .*git-receive-pack$/, (_request, _response, next) => push().then(next));
  await failureOf(pullsOf(host).replace(pull, { ...change, baseCommit }));
  expect((await host.branches(project))[branchOf(KEY)]).toBe(theirs);
  expect(await pullsOf(host).read(pull)).toMatchObject({ edited: true });
});

test.for(['github', 'gitlab'])(
  "on %s, a fork's pull request is not ours, and a rate limit has its time",
  async (kind) => {
    const other = stoppedAtEnd(await startGitStandIn(kind));
    const made = await repositoryOn(other);
    const pulls = pullsOf(other);
    other.openFromFork(made.project, branchOf(KEY));
    const pull = await pulls.open(KEY, made.change, 'Why');
    expect(pull.number).toBe(2);

    const comments = await other.comments(made.project, 2);
    comments.push(...Array(120).fill('Before'));
    await pulls.commentOnce(pull, 'ended', 'Ended');
    comments.push(...Array(120).fill('After'));
    await pulls.commentOnce(pull, 'ended', 'Ended');
    expect(comments).toHaveLength(241);

    other.rateLimit(600);
    const error = await failureOf(pulls.read(pull));
    expect(error).toMatchObject({
      problem: 'rate-limited',
      canRetry: true,
      message: expect.stringContaining('10 minutes'),
    });
    expect(error.retryAfter / 60_000).toBeCloseTo(10, 0);
  },
);

test.for([
  [429, 'rate-limited'],
  [503, 'down'],
])('git reads the status %i as %s', async ([status, problem]) => {
  host.intercept((_request, response) => response.status(status).end());
  expect((await failureOf(checkoutsOf(host).checkout(change.repository, 'main'))).cause.problem).toBe(problem);
});

test("an outage is one whatever the repository's name", async () => {
  await host.goDown();
  expect((await failureOf(checkoutsOf(host).checkout(change.repository, 'main'))).kind).toBe('outage');
});

test('a page that is not the API is named as such', async () => {
  host.intercept((_request, response) => response.send('<h1>Sign in</h1>'));
  expect((await failureOf(open())).message).toContain('check host and apiUrl');
});

test('no other server is contacted, by a URL or by a redirect', async () => {
  const other = stoppedAtEnd(await startGitStandIn('github'));
  const unlisted = `${other.url.replace('//', '//ci:hunter2@')}/${project}`;
  expect(await failureOf(open({}, { ...change, repository: unlisted }))).toMatchObject({
    problem: 'not-listed',
    message: expect.not.stringContaining('hunter2'),
  });
  host.intercept((request, response) => response.redirect(307, other.url + request.url));
  expect((await failureOf(open())).problem).toBe('moved');
  expect((await failureOf(checkoutsOf(host).checkout(change.repository, 'main'))).cause.problem).toBe('moved');
  expect(other.requests()).toEqual([]);
});

test('the token is in no error, even if the host repeats it', async () => {
  host.intercept((request, response) => {
    const message = `No use for ${request.get('authorization').split(' ')[1]} here`;
    response
      .status(403)
      .type('text/plain')
      .send(request.url.includes('/api/') ? JSON.stringify({ message }) : message);
  });
  for (const attempt of [open, () => checkoutsOf(host).checkout(change.repository, 'main')]) {
    const shown = inspect(await failureOf(attempt()), { depth: 9, showHidden: true });
    expect(shown).toContain('No use for [masked]');
    for (const form of formsOf(host.token)) expect(shown).not.toContain(form);
  }
});

test("the token is on no command line and in no file, and git gets none of podmedic's other secrets", async () => {
  const folder = tempFolder();
  const log = join(folder, 'log');
  const spy = `#!/bin/sh\n{ echo "$@" "$SLACK_BOT_TOKEN"; grep -rh '' "$HOME"; } >> ${log}\nexec ${await program('git')} "$@"\n`;
  writeFileSync(join(folder, 'git'), spy, { mode: 0o755 });
  await open({ env: { PATH: `${folder}:${process.env.PATH}`, SLACK_BOT_TOKEN: 'xoxb-1' } });
  const seen = readFileSync(log, 'utf8');
  expect(seen).toMatch(/push .*repositoryformatversion/s);
  for (const secret of [...formsOf(host.token), 'xoxb-1']) expect(seen).not.toContain(secret);
});

test('a change of what is no plain file, or of nothing, opens nothing', async () => {
  for (const path of ['../a.yaml', '.git/config', 'apps', '/a.yaml', 'README.md/a.yaml'])
    expect((await failureOf(open({}, { ...change, files: [{ path, text: '' }] }))).problem, path).toBe('refused');
  expect((await failureOf(open({}, { ...change, files: [] }))).message).toContain('already has this change');
  expect(Object.keys(await host.branches(project))).toEqual(['main']);
});
