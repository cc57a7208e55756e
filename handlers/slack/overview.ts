import type { Router } from '../../src/app/commands/router.ts';
import type { Asker } from '../../src/app/state/calls.ts';
import type { Message } from '../../src/render/slack/blocks.ts';
import { InputError } from '../../src/text/errors.ts';
import { fromEach } from './answering.ts';
import type { Arguments } from './command-line.ts';

const IN_NAMESPACE = { scan: 'scan', status: 'statusIn', audit: 'auditIn' } as const;

/** For the commands that take one namespace at most, as `NAME`, `namespace NAME` or `-n NAME`. */
export function overview(verb: keyof typeof IN_NAMESPACE) {
  return async (router: Router, asker: Asker, args: Arguments): Promise<Message> => {
    const words = args.words
      .join(' ')
      .toLowerCase()
      .replace(/^(?:in |(?:ns|namespace)[ /])/, '');
    const namespace = args.namespace ?? words;
    if (/[ /]/.test(words) || (words && words !== namespace)) {
      throw new InputError(
        `\`${verb}\` takes one namespace and nothing else, as in \`${verb} shop\`. For one object, use \`why NAME\`.`,
      );
    }
    const ask = (cluster: string) =>
      namespace || verb === 'scan'
        ? router.ask(cluster, IN_NAMESPACE[verb], asker, { namespace: namespace || undefined })
        : router.ask(cluster, verb, asker, undefined);
    const clusters = await router.clusters(args.cluster);
    return fromEach(router, clusters, ask).catch((error) => {
      if (!(error instanceof InputError) || !clusters.includes(words)) throw error;
      throw new InputError(`${error.message} For the cluster, write \`${verb} --cluster ${words}\`.`);
    });
  };
}
