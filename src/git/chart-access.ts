import type { ChartAccess } from '../gitops/charts/download.ts';
import { Obstacle } from '../gitops/obstacle.ts';
import type { GitConfig } from '../policy/git-config.ts';
import { chartRuleFor } from '../policy/repositories.ts';

/** For a URL: undefined unless git.charts lists it, else the credentials of its entry, if that has any. */
export function chartAccess(config: GitConfig, environment: NodeJS.ProcessEnv): ChartAccess {
  return (url) => {
    const rule = chartRuleFor(config, url);
    if (!rule?.passwordEnv) return rule && {};
    const password = environment[rule.passwordEnv]?.trim();
    if (!password)
      throw new Obstacle('refused', `${rule.passwordEnv} is not set: set it to the password for ${rule.url}`);
    return { username: rule.username ?? 'podmedic', password };
  };
}
