import { readChangesTo } from '../../src/app/diagnosing/changes.ts';
import { readEvents, readLogs, subjectOf } from '../../src/app/diagnosing/look.ts';
import { parseTarget, requireNamespace } from '../../src/app/diagnosing/search.ts';
import { type LogFlags, logQueryOf, parsePeriod, sinceOf } from '../../src/look/log-query.ts';
import { hasKind, resourceOf } from '../../src/objects/kinds.ts';
import { changesToJson, eventsToJson, logsToJson } from '../../src/render/look-json.ts';
import { changesAsText, eventsAsText, logsAsText } from '../../src/render/look-terminal.ts';
import { InputError } from '../../src/text/errors.ts';
import { type ClusterFlags, openCluster } from './cluster.ts';
import { locate } from './locate.ts';
import { EXIT, paint } from './output.ts';

type Flags = ClusterFlags & LogFlags;

/** With no object, it is the namespace that `-n` or the context gives. */
async function open(words: string | undefined, flags: Flags) {
  const { reader, contextNamespace } = await openCluster(flags);
  const ref = words
    ? await locate(reader, await parseTarget(reader, words, flags.namespace), contextNamespace)
    : { ...resourceOf('Namespace'), name: flags.namespace ?? contextNamespace };
  if (!hasKind(ref, 'Namespace')) return { reader, ref, subject: await subjectOf(reader, ref) };
  await requireNamespace(reader, ref.name);
  return { reader, ref };
}

const print = ({ json }: Flags, asJson: () => unknown, asText: () => string) =>
  console.log(json ? JSON.stringify(asJson(), null, 2) : asText());

export async function logs(words: string, container: string | undefined, flags: Flags): Promise<void> {
  if (container && flags.container) throw new InputError('give the container once, after the name or with -c');
  const query = logQueryOf({ ...flags, container: container ?? flags.container });
  const { reader, ref, subject } = await open(words, flags);
  if (!subject)
    throw new InputError(`"${ref.name}" is a namespace; name a workload or a pod, as in: logs NAME -n ${ref.name}`);
  const read = await readLogs(reader, subject, ref, query);
  print(
    flags,
    () => logsToJson(read),
    () => logsAsText(read, paint),
  );
  if (read.runs.length && read.runs.every(({ unread }) => unread)) process.exitCode = EXIT.error;
}

/** `events` and `changes`, whose object and time may each be left out. */
export async function history(
  verb: 'events' | 'changes',
  first: string | undefined,
  second: string | undefined,
  flags: Flags,
) {
  const [words, duration] = !second && first && parsePeriod(first) ? [undefined, first] : [first, second];
  if (duration && flags.since) throw new InputError('give the time once, after the name or with --since');
  const since = sinceOf({ ...flags, since: duration ?? flags.since });
  const { reader, ref, subject } = await open(words, flags);
  if (verb === 'events') {
    const events = await readEvents(reader, subject, ref, since);
    return print(
      flags,
      () => eventsToJson(events),
      () => eventsAsText(events, paint),
    );
  }
  const changes = await readChangesTo(reader, subject, ref, since);
  print(
    flags,
    () => changesToJson(changes),
    () => changesAsText(changes, paint),
  );
}
