import { randomUUID } from 'node:crypto';
import { rm, writeFile } from 'node:fs/promises';
import { userInfo } from 'node:os';
import { dirname, join } from 'node:path';
import { execa } from 'execa';
import { type Files, personAt } from '../git/person.ts';
import { type Daemon, startDaemon } from './daemon.ts';
import { freePort } from './free-port.ts';
import { GO_SETTINGS } from './go-settings.ts';
import { newFolder } from './paths.ts';
import { program } from './programs.ts';

interface Pull {
  number: number;
  html_url: string;
  title: string;
  body: string;
  state: string;
  merged: boolean;
  merge_commit_sha: string;
  head: { label: string };
  base: { ref: string };
}

export type Gitea = Awaited<ReturnType<typeof startGitea>>;

const settings = (folder: string, port: number, url: string) => `
RUN_USER = ${userInfo().username}
I_AM_BEING_UNSAFE_RUNNING_AS_ROOT = true
WORK_PATH = ${folder}
[server]
HTTP_ADDR = 127.0.0.1
HTTP_PORT = ${port}
ROOT_URL = ${url}/
LOCAL_ROOT_URL = ${url}/
USE_SUB_URL_PATH = ${new URL(url).pathname !== '/'}
DISABLE_SSH = true
OFFLINE_MODE = true
[database]
DB_TYPE = sqlite3
SQLITE_JOURNAL_MODE = WAL
SQLITE_TIMEOUT = 60000
[security]
INSTALL_LOCK = true
PASSWORD_HASH_ALGO = pbkdf2_v1
[service]
DISABLE_REGISTRATION = true
[cron.update_checker]
ENABLED = false
[actions]
ENABLED = false
[oauth2]
ENABLED = false
[log]
LEVEL = Warn
`;

/**
 * A real Gitea on a free loopback port. The helpers act as its administrator, `maintainer`, and the token is that of
 * `podmedic`, who may write to each repository that they make. A project is named as `shop/web`.
 */
export async function startGitea({ subPath = '' } = {}) {
  const [file, port, folder] = [await program('gitea'), await freePort(), newFolder('gitea')];
  const url = `http://127.0.0.1:${port}${subPath}`;
  const password = randomUUID();
  const flags = ['--config', join(folder, 'app.ini'), '--work-path', folder];
  const env = { PATH: `${dirname(await program('git'))}:${process.env.PATH}`, HOME: folder, ...GO_SETTINGS };
  const run = async (...args: string[]) => (await execa(file, [...flags, ...args], { env, extendEnv: false })).stdout;
  async function addUser(name: string, scopes: string, ...more: string[]) {
    const account = ['--username', name, '--email', `${name}@example.com`, '--password', password];
    const token = ['--must-change-password=false', '--access-token', '--access-token-scopes', scopes];
    return /\b[\da-f]{40}\b/.exec(await run('admin', 'user', 'create', ...account, ...token, ...more))?.[0] ?? '';
  }
  await writeFile(join(folder, 'app.ini'), settings(folder, port, url));
  await run('migrate');
  const adminToken = await addUser('maintainer', 'all', '--admin');
  const token = await addUser('podmedic', 'write:repository,write:issue');

  let server: Daemon;
  async function start() {
    server = startDaemon(file, [...flags, 'web'], { env });
    await server.until(async () => (await fetch(`${url}/api/v1/version`)).ok);
  }
  await start();

  async function api<T>(method: string, path: string, body?: object): Promise<T> {
    const headers = { authorization: `token ${adminToken}`, 'content-type': 'application/json' };
    const response = await fetch(`${url}/api/v1${path}`, { method, headers, body: body && JSON.stringify(body) });
    const text = await response.text();
    if (!response.ok) throw new Error(`Gitea answered ${method} ${path} with ${response.status}: ${text}`);
    return text ? JSON.parse(text) : (undefined as T);
  }
  const person = personAt((project) => `${url.replace('//', `//maintainer:${adminToken}@`)}/${project}.git`);
  const owners = new Map<string, Promise<unknown>>();

  return {
    ...person,
    url,
    token,
    /** Signs in either user. */
    password,
    /** podmedic's `git` section for all its repositories, and the environment that goes with it. */
    config: { repositories: [{ url: `${url}/*/*`, host: 'gitea' as const, tokenEnv: 'GITEA_TOKEN' }] },
    env: { GITEA_TOKEN: token },
    api,
    /** Gives its URL. Its branch is `main`. */
    async createRepository(project: string, files: Files, { isPublic = false } = {}): Promise<string> {
      const [owner = '', name] = project.split('/');
      if (!owners.has(owner)) owners.set(owner, api('POST', '/orgs', { username: owner }));
      await owners.get(owner);
      await api('POST', `/orgs/${owner}/repos`, { name, private: !isPublic, default_branch: 'main' });
      await api('PUT', `/repos/${project}/collaborators/podmedic`, { permission: 'write' });
      await person.commit(project, files);
      // It learns of a push a moment later, and takes no pull request until then.
      await server.until(async () => !(await api<{ empty: boolean }>('GET', `/repos/${project}`)).empty);
      return `${url}/${project}.git`;
    },
    /** Oldest first. */
    pulls: async (project: string) =>
      (await api<Pull[]>('GET', `/repos/${project}/pulls?state=all&sort=oldest&limit=50`)).map((pull) => ({
        number: pull.number,
        url: pull.html_url,
        title: pull.title,
        body: pull.body,
        state: pull.merged ? 'merged' : pull.state,
        head: pull.head.label,
        base: pull.base.ref,
      })),
    comments: async (project: string, number: number) =>
      (await api<{ body: string }[]>('GET', `/repos/${project}/issues/${number}/comments`)).map(({ body }) => body),
    /** Deletes its branch too, and gives the new commit of the base. */
    async merge(project: string, number: number, how: 'merge' | 'squash' | 'rebase' = 'merge'): Promise<string> {
      const path = `/repos/${project}/pulls/${number}`;
      // It refuses while it is still checking for conflicts.
      await server.until(() =>
        api('POST', `${path}/merge`, { Do: how, delete_branch_after_merge: true }).then(() => true),
      );
      return (await api<Pull>('GET', path)).merge_commit_sha;
    },
    close: (project: string, number: number) => api('PATCH', `/repos/${project}/pulls/${number}`, { state: 'closed' }),
    retarget: (project: string, number: number, base: string) =>
      api('PATCH', `/repos/${project}/pulls/${number}`, { base }),
    archive: (project: string) => api('PATCH', `/repos/${project}`, { archived: true }),
    makeReadOnly: (project: string) => api('PUT', `/repos/${project}/collaborators/podmedic`, { permission: 'read' }),
    protect: (project: string, glob: string) =>
      api('POST', `/repos/${project}/branch_protections`, { rule_name: glob }),
    rename: (project: string, name: string) => api('PATCH', `/repos/${project}`, { name }),
    goDown: () => server.stop('SIGKILL'),
    recover: start,
    async stop() {
      await server.stop('SIGKILL');
      await rm(folder, { recursive: true, force: true, maxRetries: 3 });
    },
  };
}
