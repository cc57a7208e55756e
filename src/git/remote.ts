import { shownUrl } from '../policy/git-address.ts';
import type { GitConfig, RepositoryRule } from '../policy/git-config.ts';
import { type Repository, repositoryAt } from '../policy/repositories.ts';
import { redact } from '../redact/redact.ts';
import { oneLine, truncate } from '../text/words.ts';
import { GitError } from './errors.ts';
import type { GitLimits } from './limits.ts';

export interface GitSettings {
  config: GitConfig;
  environment: NodeJS.ProcessEnv;
  limits: GitLimits;
}

/** A listed repository, and what it takes to reach it. The token is not a field, so that no log can print it. */
export interface Remote extends Repository {
  limits: GitLimits;
  variable(name: string): string | undefined;
}

export function remoteOf(repository: Repository, { environment, limits }: GitSettings): Remote {
  return { ...repository, limits, variable: (name) => environment[name]?.trim() || undefined };
}

export function remoteAt(settings: GitSettings, url: string): Remote {
  const repository = repositoryAt(settings.config, url);
  if (repository) return remoteOf(repository, settings);
  throw new GitError('not-listed', `${redact(shownUrl(url))} is not among git.repositories in podmedic's config`);
}

export function tokenOf({ rule, variable }: Remote): string {
  const token = variable(rule.tokenEnv);
  if (token && /^[!-~]+$/.test(token)) return token;
  const fault = token ? 'holds more than a token' : 'is not set';
  throw new GitError('no-token', `${rule.tokenEnv} ${fault}: set it to the token for ${rule.url}`);
}

/** The hosts go by the token, and take any name beside it. These are the names that their manuals use. */
const USERS: Record<RepositoryRule['host'], string> = { github: 'x-access-token', gitlab: 'oauth2', gitea: 'podmedic' };

export const basicCredentials = (remote: Remote) =>
  Buffer.from(`${USERS[remote.rule.host]}:${tokenOf(remote)}`).toString('base64');

/** What a host or git said, fit for a card. A proxy's error page may repeat the request's headers. */
export function quote(remote: Remote, said: string): string {
  return truncate(oneLine(redact(said.slice(0, 4000), [basicCredentials(remote), tokenOf(remote)])), 300);
}
