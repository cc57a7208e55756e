import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { readFile, rm, writeFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { createServer as createTlsServer } from 'node:https';
import { join } from 'node:path';
import express, { type RequestHandler } from 'express';
import { makeCertificate } from '../lab/certificate.ts';
import { freePort } from '../lab/free-port.ts';
import { newFolder } from '../lab/paths.ts';
import { github } from './github.ts';
import { gitlab } from './gitlab.ts';
import { addPull, projectNamed, type Site } from './model.ts';
import { type Files, git, personAt } from './person.ts';
import { smartHttp } from './smart-http.ts';

/** GitHub or GitLab on a loopback port, with real git beneath its API. It has the helpers of `startGitea`, and more. */
export async function startGitStandIn(host: 'github' | 'gitlab', { subPath = '', tls = false } = {}) {
  const flavour = { github, gitlab }[host];
  const [port, folder] = [await freePort(), newFolder(host)];
  const url = `${tls ? 'https' : 'http'}://127.0.0.1:${port}${subPath}`;
  const site: Site = { url, token: randomUUID(), projects: [] };
  const requests: string[] = [];
  let interceptor: RequestHandler | undefined;

  const app = express().use((request, response, next) => {
    requests.push(`${request.method} ${request.url}`);
    return interceptor ? interceptor(request, response, next) : next();
  });
  app.use(subPath + flavour.apiPath, flavour.api(site)).use(subPath || '/', smartHttp(site, flavour));
  const files = tls ? await makeCertificate(folder) : undefined;
  const server = files
    ? createTlsServer({ cert: await readFile(files.cert), key: await readFile(files.key) }, app)
    : createServer(app);
  const recover = () => once(server.listen(port, '127.0.0.1'), 'listening');
  const goDown = () => new Promise((closed) => server.close(closed).closeAllConnections());
  await recover();

  function projectOf(name: string) {
    const project = projectNamed(site, name);
    if (!project) throw new Error(`there is no project ${name}`);
    return project;
  }
  function pullOf(name: string, number: number) {
    const pull = projectOf(name).pulls[number - 1];
    if (!pull) throw new Error(`${name} has no pull request ${number}`);
    return pull;
  }
  const person = personAt((name) => projectOf(name).folder);
  const apiUrl = subPath ? url + flavour.apiPath : undefined;

  return {
    ...person,
    url,
    token: site.token,
    config: { repositories: [{ url: `${url}/*`, host, tokenEnv: 'GIT_TOKEN', apiUrl }] },
    env: { GIT_TOKEN: site.token },
    /** With TLS: the authority that a client must trust. */
    caFile: files?.cert,
    async createRepository(name: string, content: Files): Promise<string> {
      const id = site.projects.length + 1;
      const bare = join(folder, `${id}.git`);
      site.projects.push({ id, name, folder: bare, isArchived: false, isReadOnly: false, pulls: [] });
      await git(folder, 'init', '--quiet', '--bare', '--initial-branch=main', bare);
      await git(bare, 'config', 'uploadpack.allowFilter', 'true');
      await person.commit(name, content);
      return `${url}/${name}.git`;
    },
    pulls: async (name: string) =>
      projectOf(name).pulls.map((pull) => ({ ...pull, url: flavour.pullUrl(site, projectOf(name), pull.number) })),
    comments: async (name: string, number: number) => pullOf(name, number).comments,
    merge: (name: string, number: number, how: 'merge' | 'squash' | 'rebase' = 'merge') =>
      person.inClone(name, async (clone) => {
        const pull = pullOf(name, number);
        const [head, base] = [`origin/${pull.head}`, `origin/${pull.base}`];
        await git(clone, 'checkout', '--quiet', '--detach', base);
        if (how === 'rebase') await git(clone, 'rebase', '--quiet', '--force-rebase', base, head);
        else await git(clone, 'merge', '--quiet', '--no-edit', how === 'merge' ? '--no-ff' : '--squash', head);
        if (how === 'squash') await git(clone, 'commit', '--quiet', '-m', pull.title);
        await git(clone, 'push', '--quiet', 'origin', `HEAD:refs/heads/${pull.base}`, `:${pull.head}`);
        pull.state = 'merged';
      }),
    close: (name: string, number: number) => Object.assign(pullOf(name, number), { state: 'closed' }),
    retarget: (name: string, number: number, base: string) => Object.assign(pullOf(name, number), { base }),
    archive: (name: string) => Object.assign(projectOf(name), { isArchived: true }),
    makeReadOnly: (name: string) => Object.assign(projectOf(name), { isReadOnly: true }),
    rename: (name: string, last: string) =>
      Object.assign(projectOf(name), { formerName: name, name: name.replace(/[^/]+$/, last) }),
    protect(name: string, glob: string) {
      const refuse = `case $ref in refs/heads/${glob}) echo "${flavour.says.protected}"; exit 1;; esac`;
      const hook = `#!/bin/sh\nwhile read old new ref; do ${refuse}; done\n`;
      return writeFile(join(projectOf(name).folder, 'hooks/pre-receive'), hook, { mode: 0o755 });
    },
    openFromFork: (name: string, head: string) =>
      addPull(projectOf(name), { title: 'From a fork', body: '', head, base: 'main', isFromFork: true }),
    rateLimit: (seconds?: number) => Object.assign(site, { rateLimitedFor: seconds }),
    /** Sees each request first, until it is called with nothing. */
    intercept(handler?: RequestHandler) {
      interceptor = handler;
    },
    requests: () => requests,
    goDown,
    recover,
    async stop() {
      await goDown();
      await rm(folder, { recursive: true, force: true, maxRetries: 3 });
    },
  };
}
