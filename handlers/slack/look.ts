import { z } from 'zod';
import type { LookRequest } from '../../src/app/commands/look.ts';
import type { Router } from '../../src/app/commands/router.ts';
import type { Asker } from '../../src/app/state/calls.ts';
import { type LogQuery, logQueryOf } from '../../src/look/log-query.ts';
import { resourceOf } from '../../src/objects/kinds.ts';
import { type Address, renderPicker } from '../../src/render/slack/answers.ts';
import { combine, fitsInOne, type Message, say } from '../../src/render/slack/blocks.ts';
import { InputError } from '../../src/text/errors.ts';
import { capitalise } from '../../src/text/words.ts';
import { fromEach } from './answering.ts';
import type { Arguments } from './command-line.ts';
import { type Look, parseLookLine } from './look-line.ts';
import { nothingCalled, type Search, searchClusters } from './search.ts';

const time = z.number().min(0).max(8e15);

/** What a button's value holds beside its address. */
export const lookSchema = z.object({
  query: z
    .object({
      container: z.string().max(63),
      allContainers: z.boolean(),
      allPods: z.boolean(),
      previous: z.boolean(),
      timestamps: z.boolean(),
      since: z.union([z.object({ last: z.number() }), z.object({ at: time })]),
      tail: z.int().positive(),
      filters: z.array(z.object({ texts: z.array(z.string()), isInverted: z.boolean().optional() })),
    })
    .partial()
    .optional(),
  from: z.int().min(0).optional(),
  page: z.object({ until: time, shown: z.array(z.tuple([z.string(), z.int().min(0)])).max(10) }).optional(),
}) satisfies z.ZodType<Omit<LookRequest, 'ref'>>;

export const LOOKS = ['logs', 'events', 'changes'];
export const isLook = (verb: string): verb is Look => LOOKS.includes(verb);

/** `changes -n shop`, `changes namespace shop` or `changes ns/shop`. */
function namespaceIn({ words, namespace }: Arguments): string | undefined {
  if (!words.length) return namespace;
  const named = /^(?:ns|namespaces?)\/([^/]+)$/.exec(words.join('/').toLowerCase())?.[1];
  if (named && named !== (namespace ?? named))
    throw new InputError(`That names both ${named} and ${namespace}. Give one namespace.`);
  return named;
}

/** As in `kubectl logs POD CONTAINER`, where two words are no kind and name. */
async function searchWithContainer(router: Router, asker: Asker, args: Arguments) {
  const asOne = searchClusters(router, asker, args);
  if ((await asOne.catch(() => undefined))?.isExact) return { search: await asOne };
  const search = await searchClusters(router, asker, { ...args, words: args.words.slice(0, -1) }).catch(
    () => undefined,
  );
  return search?.isExact ? { search, container: args.words.at(-1) } : { search: await asOne };
}

/** `logs`, `events` and `changes`. */
export async function look(router: Router, asker: Asker, verb: Look, line: string): Promise<Message> {
  const { args, flags } = parseLookLine(verb, line, !!asker.thread);
  let query: LogQuery = logQueryOf(flags);
  const ask = ({ cluster, ref }: Address) => router.ask(cluster, verb, asker, { ref, query });
  const picker = (question: string, choices: Address[]) =>
    renderPicker(question, choices, { action: verb, label: capitalise(verb), query });
  const ofNamespace = async (name: string, clusters: string[]) => {
    if (verb === 'logs')
      throw new InputError(`"${name}" is a namespace. Name a workload or a pod, as in \`logs NAME -n ${name}\`.`);
    const ref = { apiVersion: resourceOf('Namespace').apiVersion, kind: 'Namespace', name };
    const answers = new Map<string, Message>();
    const whole = await fromEach(router, clusters, async (cluster) => {
      const answer = await ask({ cluster, ref });
      answers.set(cluster, answer);
      return answer;
    });
    if (answers.size < 2 || fitsInOne([...answers.values()])) return whole;
    return picker(
      'That is too much for one message. On which cluster?',
      [...answers.keys()].sort().map((cluster) => ({ cluster, ref })),
    );
  };

  const namespace = verb === 'logs' && !args.words.length ? undefined : namespaceIn(args);
  if (namespace) return ofNamespace(namespace, await router.clusters(args.cluster));
  const mayEndInContainer = verb === 'logs' && args.words.length > 1 && !flags.container;
  const { search, container }: { search: Search; container?: string } = mayEndInContainer
    ? await searchWithContainer(router, asker, args)
    : { search: await searchClusters(router, asker, args) };
  if (container) query = logQueryOf({ ...flags, container });

  const { target, matches, isExact, near, elsewhere, namespaceOn, remembered, gaps } = search;
  const [only, another] = matches;
  const answer = async () => {
    if (namespaceOn.length && !isExact) return ofNamespace(target, namespaceOn);
    // A pod that is gone must not be answered by another whose name holds its own.
    const isGone = remembered && !isExact;
    if (another && !isGone) return picker(`Several objects match "${target}". Which one?`, matches);
    if (only && !isGone) return ask(only);
    if (elsewhere.length) return picker(`"${target}" is not in that namespace, but it is here:`, elsewhere);
    const nothing = remembered
      ? `"${target}" is gone, and Kubernetes keeps no log of a deleted pod. \`why ${target}\` has what was last seen of it.`
      : nothingCalled(target);
    const owners = near.filter(({ ref }) => target.split('/').at(-1)?.startsWith(`${ref.name}-`));
    if (owners.length)
      return picker(`${nothing} If it was a pod, its workload has the events and the later logs:`, owners);
    if (near.length) return picker(`${nothing} Did you mean one of these?`, near);
    return say(
      `${nothing} ${verb === 'logs' ? 'To search a log, write `--grep TEXT`.' : 'Try a part of its name, or its namespace.'}`,
    );
  };
  return combine([await answer(), ...gaps]);
}
