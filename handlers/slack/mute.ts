import type { Router } from '../../src/app/commands/router.ts';
import type { Asker } from '../../src/app/state/calls.ts';
import type { MuteScope } from '../../src/incident/mutes.ts';
import { describeObject } from '../../src/render/phrases.ts';
import type { Address } from '../../src/render/slack/answers.ts';
import type { Message } from '../../src/render/slack/blocks.ts';
import { DAY, parseDuration } from '../../src/text/duration.ts';
import { InputError } from '../../src/text/errors.ts';
import { listOf, unique } from '../../src/text/words.ts';
import { fromEach } from './answering.ts';
import type { Arguments } from './command-line.ts';
import { nothingCalled, searchWithAlerts, severalCalled } from './search.ts';

const LONGEST_MUTE = 30 * DAY;
const USAGE = {
  mute: 'Say what and for how long: `mute cache 2h`, `mute namespace shop 1d`, `mute mode probe.readiness 1d -n shop` or `mute cluster 1h`.',
  unmute:
    'Say what, and no time: `unmute cache`, `unmute namespace shop`, `unmute mode probe.readiness -n shop` or `unmute cluster`. `status` lists the mutes.',
};

type Verb = keyof typeof USAGE;

/** The time at the end of the words, and the words before it. */
function splitDuration(words: string[]): { duration?: number; words: string[] } {
  // "2 hours" is two words.
  const length = /^[\d.]+$/.test(words.at(-2) ?? '') && /^\D+$/.test(words.at(-1) ?? '') ? 2 : 1;
  const duration = parseDuration(words.slice(-length).join(''));
  return duration ? { duration, words: words.slice(0, -length).filter((word) => word !== 'for') } : { words };
}

export async function mute(router: Router, asker: Asker, args: Arguments): Promise<Message> {
  const { duration, words } = splitDuration(args.words);
  if (duration && duration > LONGEST_MUTE) throw new InputError('A mute lasts 30 days at most. Give a shorter time.');
  if (words.length > 1 && (!duration || splitDuration(words).duration)) throw new InputError(USAGE.mute);
  // The name is looked up first, so that one answer tells of a typo and of the missing time.
  const { clusters, scope } = await targetOf(router, asker, 'mute', { ...args, words });
  if (!duration) throw new InputError(USAGE.mute);
  return fromEach(router, clusters, (cluster) => router.ask(cluster, 'mute', asker, { scope, duration }));
}

export async function unmute(router: Router, asker: Asker, args: Arguments): Promise<Message> {
  if (args.words.length > 1 && splitDuration(args.words).duration) throw new InputError(USAGE.unmute);
  const { clusters, scope } = await targetOf(router, asker, 'unmute', args);
  return fromEach(router, clusters, (cluster) => router.ask(cluster, 'mute', asker, { scope }));
}

/** What is to be muted, and where. A word left over would make the mute wider or other than was meant. */
async function targetOf(router: Router, asker: Asker, verb: Verb, args: Arguments) {
  const [kind = '', name, ...extra] = args.words.join('/').split('/');
  const refuseIf = (isUnclear: unknown) => {
    if (isUnclear) throw new InputError(`Nothing was changed, as that names more than one thing. ${USAGE[verb]}`);
  };
  const onClusters = async (scope: MuteScope, named = args.cluster) => {
    refuseIf(extra.length);
    const clusters = await router.clusters(named);
    if (!scope.namespace && !scope.mode && clusters.length > 1)
      throw new InputError(`Name the cluster, as in \`${verb} cluster NAME${verb === 'mute' ? ' 1h' : ''}\`.`);
    return { clusters, scope };
  };
  if (kind === 'cluster') {
    refuseIf(args.namespace || (name && name !== (args.cluster ?? name)));
    return onClusters({}, name ?? args.cluster);
  }
  if (name && (kind === 'namespace' || kind === 'ns')) {
    refuseIf(name !== (args.namespace ?? name));
    return onClusters({ namespace: name });
  }
  if (name && kind === 'mode') return onClusters({ mode: name, namespace: args.namespace });
  if (!kind && args.namespace) return onClusters({ namespace: args.namespace });
  if (!kind && !asker.thread) throw new InputError(USAGE[verb]);
  const { cluster, ref } = await onlyObject(router, asker, verb, args);
  return { clusters: [cluster], scope: { object: ref } };
}

async function onlyObject(router: Router, asker: Asker, verb: Verb, args: Arguments): Promise<Address> {
  const { matches, isExact, target, near, elsewhere, namespaceOn } = await searchWithAlerts(router, asker, args);
  const [only, another] = matches;
  const names = (addresses: Address[]) => listOf(unique(addresses.map(({ ref }) => describeObject(ref))), 3, 'or');
  if (only && isExact && !another) return only;
  if (isExact) throw new InputError(severalCalled(target, names(matches)));
  if (namespaceOn.length)
    throw new InputError(
      `"${target}" is a namespace. For all of it, write \`${verb} namespace ${target}${verb === 'mute' ? ' 1h' : ''}\`.`,
    );
  const meant = [...elsewhere, ...near, ...matches];
  const hint = meant.length ? ` Did you mean ${names(meant)}?` : '';
  throw new InputError(`${nothingCalled(target)}${hint} ${USAGE[verb]}`);
}
