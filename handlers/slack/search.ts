import { standsForAlerts } from '../../src/alerts/alert.ts';
import type { Router } from '../../src/app/commands/router.ts';
import type { Asker } from '../../src/app/state/calls.ts';
import { topicOfThread } from '../../src/app/state/threads.ts';
import { describeObject } from '../../src/render/phrases.ts';
import type { Address } from '../../src/render/slack/answers.ts';
import { type Message, say } from '../../src/render/slack/blocks.ts';
import { InputError, messageOf } from '../../src/text/errors.ts';
import type { Arguments } from './command-line.ts';

export interface Search {
  target: string;
  /** The exact matches, or else those that hold the words. */
  matches: Address[];
  isExact: boolean;
  near: Address[];
  /** Of that very name, outside the namespace that was given. */
  elsewhere: Address[];
  /** The clusters on which the word names a namespace. */
  namespaceOn: string[];
  remembered?: Message;
  /** A note on the clusters that could not be searched. */
  gaps: Message[];
}

/** In a card's thread, a command that names nothing is about that card's subject. */
async function searchThread(router: Router, asker: Asker, args: Arguments): Promise<Search | undefined> {
  const topic = await topicOfThread(router.dependencies, asker);
  if (!topic) return undefined;
  const { cluster, ref } = topic;
  if ((args.cluster ?? cluster) !== cluster || (args.namespace ?? ref.namespace) !== ref.namespace)
    throw new InputError(
      `This thread is about ${describeObject(ref)} on ${cluster}. For anything else, give its name.`,
    );
  const nothing = { near: [], elsewhere: [], namespaceOn: [], gaps: [] };
  return { ...nothing, target: ref.name, matches: [{ cluster, ref }], isExact: true };
}

export async function searchClusters(router: Router, asker: Asker, args: Arguments): Promise<Search> {
  const search = await searchWithAlerts(router, asker, args);
  const matches = search.matches.filter(({ ref }) => !standsForAlerts(ref));
  if (search.matches.length && !matches.length)
    throw new InputError(
      'That alert is about no object in a cluster, and its card has all that is known. Name a workload.',
    );
  return { ...search, matches };
}

/** An alert that is about no object can be named too, as `alert/NAME`. */
export async function searchWithAlerts(router: Router, asker: Asker, args: Arguments): Promise<Search> {
  const { words, namespace, cluster } = args;
  const inThread = !words.length && (await searchThread(router, asker, args));
  if (inThread) return inThread;
  if (!words.length || words.length > 2)
    throw new InputError('Name one object, such as `cache`, `deploy/cache` or `cache -n shop`.');
  const target = words.join('/').toLowerCase();
  const clusters = await router.clusters(cluster);
  const results = await Promise.allSettled(
    clusters.map((name) => router.ask(name, 'find', asker, { words: target, namespace })),
  );
  const failures = results.flatMap((result, at) =>
    result.status === 'rejected' ? [{ name: clusters[at], error: result.reason }] : [],
  );
  if (failures.length === clusters.length) throw failures[0]?.error;

  const found = results.flatMap((result, at) =>
    result.status === 'fulfilled' ? [{ ...result.value, cluster: clusters[at] ?? '' }] : [],
  );
  const all = (kind: 'exact' | 'partial' | 'near' | 'elsewhere') =>
    found.flatMap((it) => (it[kind] ?? []).map((ref) => ({ cluster: it.cluster, ref })));
  const isExact = all('exact').length > 0;
  return {
    target,
    isExact,
    matches: all(isExact ? 'exact' : 'partial'),
    near: all('near'),
    elsewhere: all('elsewhere'),
    namespaceOn: found.filter(({ isNamespace }) => isNamespace).map((it) => it.cluster),
    remembered: found.find(({ remembered }) => remembered)?.remembered,
    gaps: failures
      .filter(({ error }) => !(error instanceof InputError))
      .map(({ name, error }) => say(`${name} was not searched: ${messageOf(error)}`)),
  };
}

export const nothingCalled = (target: string) => `Nothing that can be asked about here is called "${target}".`;

export const severalCalled = (target: string, choice: string) =>
  `Several objects are called "${target}": add its kind, \`-n\` or \`--cluster\` to pick ${choice}.`;
