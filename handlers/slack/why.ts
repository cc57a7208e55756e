import type { Router } from '../../src/app/commands/router.ts';
import type { Asker } from '../../src/app/state/calls.ts';
import { renderPicker } from '../../src/render/slack/answers.ts';
import { combine, type Message, say } from '../../src/render/slack/blocks.ts';
import { fromEach } from './answering.ts';
import type { Arguments } from './command-line.ts';
import { overview } from './overview.ts';
import { nothingCalled, searchClusters } from './search.ts';

export async function why(router: Router, asker: Asker, args: Arguments): Promise<Message> {
  if (!args.words.length && args.namespace) return overview('scan')(router, asker, args);
  const search = await searchClusters(router, asker, args);
  const { target, matches, isExact, near, elsewhere, namespaceOn, remembered, gaps } = search;
  const [only, another] = matches;
  const answer = async () => {
    if (remembered && !isExact) return remembered;
    if (namespaceOn.length && !isExact)
      return fromEach(router, namespaceOn, (cluster) => router.ask(cluster, 'scan', asker, { namespace: target }));
    if (another) return renderPicker(`Several objects match "${target}". Which one?`, matches);
    if (only) return router.ask(only.cluster, 'why', asker, { ref: only.ref });
    if (elsewhere.length) return renderPicker(`"${target}" is not in that namespace, but it is here:`, elsewhere);
    const nothing = nothingCalled(target);
    return near.length
      ? renderPicker(`${nothing} Did you mean one of these?`, near)
      : say(`${nothing} Try a part of its name, or \`scan\` for all that is failing.`);
  };
  return combine([await answer(), ...gaps]);
}
