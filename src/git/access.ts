import { chartFetcher } from '../gitops/charts/fetch.ts';
import type { Sources } from '../gitops/sources.ts';
import type { GitConfig } from '../policy/git-config.ts';
import { chartAccess } from './chart-access.ts';
import { openCheckouts } from './checkouts.ts';
import { GIT_LIMITS } from './limits.ts';
import type { PullRequests } from './pull-request.ts';
import { pullRequests } from './pull-requests.ts';
import { remoteAt } from './remote.ts';
import { resolveRevision } from './revisions.ts';
import { inWorkspace } from './workspace.ts';

/** What the use cases need of Git hosts and chart repositories. */
export interface GitAccess {
  /** Whatever was checked out is removed when the work ends. */
  withSources<T>(work: (sources: Sources) => Promise<T>): Promise<T>;
  /** Fetches no file. */
  commitOf(url: string, revision: string): Promise<string>;
  pullRequests: PullRequests;
}

/** One for each config, as it keeps the charts that were fetched under that. */
export function gitAccessFor(environment: NodeJS.ProcessEnv): (config: GitConfig) => GitAccess {
  const made = new WeakMap<GitConfig, GitAccess>();
  return (config) => {
    const access = made.get(config) ?? accessGit(config, environment);
    made.set(config, access);
    return access;
  };
}

function accessGit(config: GitConfig, environment: NodeJS.ProcessEnv): GitAccess {
  const settings = { config, environment, limits: GIT_LIMITS };
  const chart = chartFetcher(chartAccess(config, environment));
  return {
    pullRequests: pullRequests(settings),
    async withSources(work) {
      const { checkout, close } = openCheckouts(settings);
      return work({ checkout, chart }).finally(close);
    },
    async commitOf(url, revision) {
      const remote = remoteAt(settings, url);
      return (await inWorkspace(remote, (workspace) => resolveRevision(workspace, revision))).commit;
    },
  };
}
