import type { Router } from '../../src/app/commands/router.ts';
import type { Asker } from '../../src/app/state/calls.ts';
import { topicOfThread } from '../../src/app/state/threads.ts';
import { hasKind } from '../../src/objects/kinds.ts';
import { KINDS_FOR, MOST_REPLICAS, type Wish } from '../../src/remedy/requested/wish.ts';
import { describeObject } from '../../src/render/phrases.ts';
import type { Address } from '../../src/render/slack/answers.ts';
import type { Message } from '../../src/render/slack/blocks.ts';
import { InputError } from '../../src/text/errors.ts';
import { listOf, truncate, unique } from '../../src/text/words.ts';
import type { Arguments } from './command-line.ts';
import { nothingCalled, searchClusters, severalCalled } from './search.ts';

type Verb = Wish['kind'];

const USAGE: Record<Verb, string> = {
  restart: 'Name one workload, as in `restart web` or `restart deploy/web -n shop`.',
  rollback: 'Name one workload, as in `rollback web`, or `rollback web to 4` for a certain revision.',
  scale: `Name one workload and a whole number of replicas from 0 to ${MOST_REPLICAS}, as in \`scale web 3\`.`,
  run: 'Name one CronJob, as in `run nightly-report`. podmedic runs no commands.',
};

const unclear = (verb: Verb, why = '') =>
  new InputError(`Nothing was requested${why && `, as ${why}`}. ${USAGE[verb]}`);

const NUMBER_OPTIONS = new Map([
  ['scale', /(?<!\S)(?:(?:--|[—–])replicas(?:=|\s+)|replicas=)(\S+)/],
  ['rollback', /(?<!\S)(?:--|[—–])to-revision(?:=|\s+)(\S+)/],
]);

/** `--replicas=3` and `--to-revision=4`, as kubectl takes them, become `to 3` and `to 4` at the end. */
export function withNumberAsWord(verb: string, line: string): string {
  const [option, number] = NUMBER_OPTIONS.get(verb)?.exec(line) ?? [];
  return option ? `${line.replace(option, '')} to ${number}` : line;
}

/** The wish, and the words that are left to name its workload. */
function parseWish(verb: Verb, all: string[]): { wish: Wish; words: string[] } {
  if (verb === 'restart' || verb === 'run')
    return { wish: { kind: verb }, words: all.at(-1) === 'now' ? all.slice(0, -1) : all };
  const said = verb === 'scale' && /^replicas?$/.test(all.at(-1) ?? '') ? all.slice(0, -1) : all;
  const last = said.at(-1) ?? '';
  const words = said.slice(0, -1);
  for (const filler of ['revision', 'to']) if (words.at(-1) === filler) words.pop();
  const number = /^\d+$/.test(last) ? Number(last) : undefined;
  if (verb === 'rollback') {
    if (number === undefined && words.length === Math.max(0, said.length - 1))
      return { wish: { kind: verb }, words: said };
    if (!number) throw unclear(verb, `"${truncate(last, 30)}" is no revision's number`);
    return { wish: { kind: verb, revision: number }, words };
  }
  if (number === undefined)
    throw unclear(verb, words.length ? `"${truncate(last, 30)}" is no number of replicas` : 'the number is missing');
  if (number > MOST_REPLICAS) throw unclear(verb, `${truncate(last, 30)} replicas are too many`);
  return { wish: { kind: verb, replicas: number }, words };
}

/** Only a whole name will do, and only one that no other cluster could have meant. */
async function onlyWorkload(router: Router, asker: Asker, verb: Verb, args: Arguments): Promise<Address> {
  const { matches, isExact, target, near, elsewhere, gaps } = await searchClusters(router, asker, args);
  if (gaps.length)
    throw new InputError(
      `Nothing was requested. ${gaps[0]?.text.replace(/\.?$/, '.')} Add \`--cluster NAME\` to pick a cluster.`,
    );
  const fitting = matches.filter(({ ref }) => KINDS_FOR[verb].some((kind) => hasKind(ref, kind)));
  const candidates = fitting.length ? fitting : matches;
  const [only, another] = candidates;
  if (isExact && only && !another) return only;
  const names = (addresses: Address[]) =>
    listOf(unique(addresses.map(({ ref, cluster }) => `${describeObject(ref)} on ${cluster}`)), 5, 'or');
  if (isExact) throw new InputError(severalCalled(target, names(candidates)));
  const meant = [...elsewhere, ...matches, ...near];
  const hint = meant.length ? `Did you mean ${names(meant)}?` : USAGE[verb];
  throw new InputError(`${nothingCalled(target)} ${hint}`);
}

export function request(verb: Verb) {
  return async (router: Router, asker: Asker, args: Arguments): Promise<Message> => {
    const { wish, words } = parseWish(verb, args.words);
    if (words.length > 2 || (!words.length && !(await topicOfThread(router.dependencies, asker)))) throw unclear(verb);
    const { cluster, ref } = await onlyWorkload(router, asker, verb, { ...args, words }).catch((error) => {
      // The second word may be one too many, and not the name after a kind.
      if (words.length < 2 || !(error instanceof InputError) || error.message.includes(USAGE[verb])) throw error;
      throw new InputError(`${error.message.replace(/(?<![.?])$/, '.')} ${USAGE[verb]}`);
    });
    return router.ask(cluster, 'request', asker, { ref, wish });
  };
}
