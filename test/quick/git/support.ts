import { openCheckouts } from '../../../src/git/checkouts.ts';
import { GIT_LIMITS } from '../../../src/git/limits.ts';
import { pullRequests } from '../../../src/git/pull-requests.ts';
import { gitConfigSchema } from '../../../src/policy/git-config.ts';
import { cleanUp } from '../../support/clean-up.ts';

export const FILES = { 'apps/web.yaml': 'memory: 64Mi\n', 'README.md': 'Shop\n' };

export const settingsOf = (host, { env = {}, limits = {}, config = host.config } = {}) => ({
  config: gitConfigSchema.parse(config),
  environment: { ...host.env, ...env },
  limits: { ...GIT_LIMITS, ...limits },
});

export const pullsOf = (host, options?) => pullRequests(settingsOf(host, options));

export function checkoutsOf(host, options?) {
  const checkouts = openCheckouts(settingsOf(host, options));
  cleanUp(checkouts.close);
  return checkouts;
}

let made = 0;

/** A new repository, and a change to it. */
export async function repositoryOn(host, { owner = 'shop', files = FILES } = {}) {
  const project = `${owner}/web-${++made}`;
  const url = await host.createRepository(project, files);
  const change = {
    repository: url,
    branch: 'main',
    baseCommit: (await host.branches(project)).main,
    files: [{ path: 'apps/web.yaml', text: 'memory: 128Mi\n' }],
    title: 'Raise the memory limit of web',
  };
  return { project, url, change };
}

export const failureOf = (promise) =>
  promise.then(
    (value) => Promise.reject(new Error(`it gave ${JSON.stringify(value)}`)),
    (error) => error,
  );
