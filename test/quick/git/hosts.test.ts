import { beforeAll, describe, expect, test } from 'vitest';
import { git } from '../../../dev/git/person.ts';
import { startGitStandIn } from '../../../dev/git/stand-in.ts';
import { startGitea } from '../../../dev/lab/gitea.ts';
import { checkGit } from '../../../src/app/doctor/git.ts';
import { hostOf } from '../../../src/git/hosts/index.ts';
import { branchOf, makeCommit, pushCommit } from '../../../src/git/own-branch.ts';
import { remoteAt } from '../../../src/git/remote.ts';
import { inWorkspace } from '../../../src/git/workspace.ts';
import { gitConfigSchema } from '../../../src/policy/git-config.ts';
import { eventually } from '../../support/eventually.ts';
import { checkoutsOf, failureOf, pullsOf, repositoryOn, settingsOf } from './support.ts';

const KEY = 'shop/web raise-memory 1';
const BRANCH = branchOf(KEY);

describe.for([
  { name: 'Gitea under a sub-path', start: () => startGitea({ subPath: '/code' }), owner: 'shop' },
  { name: 'GitHub Enterprise', start: () => startGitStandIn('github'), owner: 'shop' },
  { name: 'GitLab with subgroups', start: () => startGitStandIn('gitlab', { subPath: '/lab' }), owner: 'shop/eu' },
])('$name', ({ start, owner }) => {
  let host;
  let pulls;
  beforeAll(async () => {
    host = await start();
    pulls = pullsOf(host);
    return host.stop;
  });
  const repository = () => repositoryOn(host, { owner });
  const remoteOn = (url) => remoteAt(settingsOf(host), url);
  async function opened() {
    const made = await repository();
    return { ...made, pull: await pulls.open(KEY, made.change, 'Why') };
  }
  const doctor = async (url, env = host.env) => {
    const config = gitConfigSchema.parse({ repositories: [{ ...host.config.repositories[0], url }] });
    const checks = await checkGit(config, { PATH: process.env.PATH, ...env });
    return checks.slice(3).filter(({ verdict }) => verdict !== 'note');
  };

  test('three at once open one pull request, with the one line, and it is followed to its merge', async () => {
    const { project, url, change } = await repository();
    const ssh = `git@127.0.0.1:${project}.git`;
    expect(await checkoutsOf(host).checkout(ssh, 'HEAD')).toMatchObject({ commit: change.baseCommit, branch: 'main' });
    const [pull, ...others] = await Promise.all(
      [url, url, ssh].map((repository) => pullsOf(host).open(KEY, { ...change, repository }, 'Why')),
    );
    expect(others.map(({ number }) => number)).toEqual([pull.number, pull.number]);
    expect(await host.pulls(project)).toMatchObject([
      {
        number: pull.number,
        url: pull.url,
        title: change.title,
        body: 'Why',
        state: 'open',
        head: BRANCH,
        base: 'main',
      },
    ]);
    expect((await host.diff(project, BRANCH)).match(/^[-+]\w.*/gm)).toEqual(['-memory: 64Mi', '+memory: 128Mi']);
    expect(await host.branches(project)).toEqual({ main: change.baseCommit, [BRANCH]: expect.any(String) });
    expect(await pulls.read(pull)).toEqual({ state: 'open', baseMoved: false, edited: false });

    await host.merge(project, pull.number);
    expect(await pulls.read(pull)).toEqual({ state: 'merged' });
    const later = await host.commit(project, { 'README.md': 'Later\n' });
    expect(await pulls.open(KEY, change, 'Why')).toMatchObject({ number: pull.number });
    expect(await pulls.replace(pull, { ...change, baseCommit: later })).toEqual(pull);
    expect(await host.pulls(project)).toMatchObject([{ state: 'merged' }]);
    expect(await host.branches(project)).toEqual({ main: later });
  });

  test.for(['squash', 'rebase'])('a %s is a merge, whether or not the host names its commit', async (how) => {
    const { project, pull } = await opened();
    await host.merge(project, pull.number, how);
    expect(await pulls.read(pull)).toEqual({ state: 'merged' });
  });

  test('a crash after the push is taken over, on a branch with a slash', async () => {
    const { project, url, change: onMain } = await repository();
    const change = {
      ...onMain,
      branch: 'env/prod',
      baseCommit: await host.commit(project, {}, { branch: 'env/prod' }),
    };
    await inWorkspace(remoteOn(url), async (it) => pushCommit(it, KEY, (await makeCommit(it, KEY, change)).commit));
    const pull = await pullsOf(host, { limits: { headStart: 0 } }).open(KEY, change, 'Why');
    expect(await pulls.open(KEY, change, 'Why')).toEqual(pull);
    expect(await host.pulls(project)).toMatchObject([{ base: 'env/prod' }]);
    expect((await host.branches(project))[BRANCH]).toBe(pull.commit);
  });

  test('its commit is replaced when the base moves, and never once a person has pushed', async () => {
    const { project, change, pull } = await opened();
    const baseCommit = await host.commit(project, { 'README.md': 'Moved\n' });
    expect(await pulls.read(pull)).toEqual({ state: 'open', baseMoved: true, edited: false });
    const replaced = await pulls.replace(pull, { ...change, baseCommit });
    expect(replaced).toMatchObject({ number: pull.number, baseCommit, commit: (await host.branches(project))[BRANCH] });
    expect(await host.read(project, 'README.md', BRANCH)).toBe('Moved\n');
    // As after a crash that lost the result.
    expect(await pulls.read(pull)).toEqual({ state: 'open', baseMoved: false, edited: false });
    expect(await pulls.replace(pull, { ...change, baseCommit })).toEqual(replaced);

    const theirs = await host.commit(project, { 'apps/web.yaml': 'memory: 1Gi\n' }, { branch: BRANCH });
    expect(await pulls.read(replaced)).toMatchObject({ state: 'open', edited: true });
    expect(await failureOf(pulls.replace(replaced, change))).toMatchObject({
      problem: 'foreign-branch',
      canRetry: false,
    });
    expect((await host.branches(project))[BRANCH]).toBe(theirs);
  });

  test('one that a person has pointed at another branch is found, and left alone', async () => {
    const { project, change, pull } = await opened();
    await host.commit(project, {}, { branch: 'staging' });
    await eventually(async () => host.retarget(project, pull.number, 'staging'));
    expect(await pulls.read(pull)).toMatchObject({ state: 'open', edited: true });
    expect(await pulls.open(KEY, change, 'Why')).toMatchObject({ number: pull.number });
    expect(await failureOf(pulls.replace(pull, change))).toMatchObject({ problem: 'foreign-branch' });
  });

  test('it comments once, sets the body and closes, and text gives no command', async () => {
    const { project, change, pull } = await opened();
    await Promise.all([1, 2].map(() => pulls.commentOnce(pull, 'ended', 'It has ended.\n/close')));
    await pulls.commentOnce(pull, 'ended', 'In other words.');
    await pulls.commentOnce(pull, 'back', 'It is back.');
    expect((await host.comments(project, pull.number)).map((text) => text.split('\n')[0])).toEqual([
      'It has ended.',
      'It is back.',
    ]);
    await pulls.setBody(pull, `Anew\n/close\n${'long line\n'.repeat(20_000)}`);
    expect(await host.pulls(project)).toMatchObject([
      { state: 'open', body: expect.stringMatching(/^Anew.*too long\.$/s) },
    ]);
    await hostOf(remoteOn(pull.repository)).close(pull.number);
    expect(await pulls.read(pull)).toEqual({ state: 'closed' });
    expect(await pulls.open(KEY, change, 'Why')).toMatchObject({ number: pull.number });
  });

  test("a person's branch of the same name is never pushed to", async () => {
    const { project, change } = await repository();
    const theirs = await host.commit(project, { 'notes.md': 'Mine\n' }, { branch: BRANCH });
    expect(await failureOf(pulls.open(KEY, change, 'Why'))).toMatchObject({ problem: 'foreign-branch' });
    expect(await host.inClone(project, (clone) => git(clone, 'rev-parse', 'HEAD'), BRANCH)).toBe(theirs);
    expect(await host.pulls(project)).toEqual([]);
  });

  test.for([
    ['archived', /is archived/, (project) => host.archive(project)],
    ['forbidden', /lacks a right on shop/, (project) => host.makeReadOnly(project)],
    ['moved', /follows no redirect/, (project) => host.rename(project, `new-${project.split('/').at(-1)}`)],
  ])('a repository that is %s says so, and so does doctor', async ([problem, message, spoil]) => {
    const { project, url, change } = await repository();
    await spoil(project);
    const error = await failureOf(pulls.open(KEY, change, 'Why'));
    expect([error.problem, error.message, error.canRetry]).toEqual([problem, expect.stringMatching(message), false]);
    expect(await doctor(url)).toMatchObject([{ verdict: 'failure', text: expect.stringMatching(message) }]);
  });

  test('a protected branch, a wrong token, a wrong name and an outage each have their line', async () => {
    const { project, url, change } = await repository();
    const told = async (options?, changed = change) => {
      const errors = [
        await failureOf(pullsOf(host, options).open(KEY, changed, 'Why')),
        (await failureOf(checkoutsOf(host, options).checkout(changed.repository, 'main'))).cause,
      ];
      return errors.map(({ problem, canRetry }) => `${problem} ${canRetry}`);
    };
    await host.protect(project, 'podmedic/*');
    const refusal = await failureOf(pulls.open(KEY, change, 'Why'));
    expect([refusal.message, refusal.problem]).toEqual([expect.stringContaining('podmedic/*'), 'protected-branch']);

    const options = { env: { [host.config.repositories[0].tokenEnv]: '0123456789'.repeat(4) } };
    expect(await told(options)).toEqual(Array(2).fill('token-refused false'));
    expect(await doctor(url, options.env)).toMatchObject([{ text: expect.stringContaining('refused the token') }]);
    expect(await told({}, { ...change, repository: `${host.url}/${owner}/none` })).toEqual(
      Array(2).fill('not-found false'),
    );
    await host.goDown();
    const whileDown = await told().finally(host.recover);
    expect(whileDown).toEqual(Array(2).fill('down true'));
  });

  test('doctor checks each repository of a pattern, and writes nothing', async () => {
    const group = owner.replace('shop', 'checked');
    const [good, archived] = [await repositoryOn(host, { owner: group }), await repositoryOn(host, { owner: group })];
    await host.archive(archived.project);
    expect(await doctor(`${host.url}/${group}/*`)).toMatchObject([
      { verdict: 'ok', text: `${host.url}/${good.project} can be read and pushed to` },
      { verdict: 'warning', text: expect.stringContaining(`${archived.project} is archived`) },
    ]);
    expect(await doctor(`${host.url}/nobody/*`)).toMatchObject([{ verdict: 'warning' }]);
    expect(Object.keys(await host.branches(good.project))).toEqual(['main']);
  });
});
