import type { Router } from '../../src/app/commands/router.ts';
import type { Asker } from '../../src/app/state/calls.ts';
import type { Message } from '../../src/render/slack/blocks.ts';
import { InputError } from '../../src/text/errors.ts';
import { fromEach } from './answering.ts';
import type { Arguments } from './command-line.ts';

/** The brake has no scope below the cluster and no end, so a word that asks for either is refused. */
export function brake(verb: 'pause' | 'resume') {
  return async (router: Router, asker: Asker, { words, namespace, cluster }: Arguments): Promise<Message> => {
    const clusters = await router.clusters(cluster);
    if (words.length || namespace) {
      const named = cluster ?? words.find((word) => clusters.includes(word));
      const bare = named ? `${verb} --cluster ${named}` : verb;
      throw new InputError(
        verb === 'pause'
          ? `Nothing was paused: \`pause\` stops all fixes on a whole cluster until \`resume\`, and takes no name or time. If you mean that, write \`${bare}\`. To silence alerts, use \`mute NAME 1h\`.`
          : `Nothing was resumed: \`resume\` allows fixes on a whole cluster again, and takes no name or time. If you mean that, write \`${bare}\`. To end a mute, use \`unmute NAME\`.`,
      );
    }
    return fromEach(router, clusters, (name) => router.ask(name, 'setPause', asker, { isPaused: verb === 'pause' }));
  };
}
