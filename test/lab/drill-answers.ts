import pLimit from 'p-limit';
import { expect } from 'vitest';
import { eventually, lab, missingMentions, podmedic } from '../support/index.ts';

export const PATIENCE = { timeout: 420_000, interval: 1000 };
export const commandsAtOnce = pLimit(2);

/** Asks `why` until it names the drill's cause. `expectOfRun` checks more of the same run. */
export function expectAnswer(drill, expectOfRun?) {
  const args = ['why', drill.object, '-n', drill.namespace, '--json', '--kubeconfig', lab().kubeconfig];
  const ask = async () => {
    const run = await commandsAtOnce(() => podmedic(args));
    expectOfRun?.(run);
    const [{ id = 'none', title, cause, evidence = [], next = [] } = {}] = JSON.parse(run.stdout).findings;
    expect(id).toBeOneOf(drill.expected);
    expect(missingMentions(drill, [title, cause, ...evidence, ...next].join('\n'))).toEqual([]);
    if (drill.hides) expect(run.stdout).not.toContain(drill.hides);
  };
  return eventually(ask, { ...PATIENCE, interval: 15_000 });
}
