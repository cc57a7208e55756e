import type { Router } from '../../src/app/commands/router.ts';
import type { Asker } from '../../src/app/state/calls.ts';
import type { Message } from '../../src/render/slack/blocks.ts';
import { renderHelp } from '../../src/render/slack/help.ts';
import { InputError } from '../../src/text/errors.ts';
import { nearMatches } from '../../src/text/near-match.ts';
import { type Arguments, parseArguments, splitVerb } from './command-line.ts';
import { explain } from './explain.ts';
import { isLook, LOOKS, look } from './look.ts';
import { mute, unmute } from './mute.ts';
import { overview } from './overview.ts';
import { brake } from './pause.ts';
import { request, withNumberAsWord } from './request.ts';
import { why } from './why.ts';

type Command = (router: Router, asker: Asker, args: Arguments) => Promise<Message>;

const COMMANDS = new Map<string, Command>([
  ['why', why],
  ['mute', mute],
  ['unmute', unmute],
  ['scan', overview('scan')],
  ['status', overview('status')],
  ['audit', overview('audit')],
  ['restart', request('restart')],
  ['rollback', request('rollback')],
  ['scale', request('scale')],
  ['run', request('run')],
  ['pause', brake('pause')],
  ['resume', brake('resume')],
]);

/** What other tools call the same things. By its spelling alone, "unpause" would lead to its opposite. */
const OTHER_WORDS = {
  resume: ['unpause', 'unfreeze', 'continue', 'start', 'enable'],
  pause: ['stop', 'freeze', 'disable'],
  mute: ['silence', 'snooze', 'ignore'],
  unmute: ['unsilence', 'unsnooze', 'unignore'],
  why: ['describe', 'diagnose', 'debug', 'check', 'get'],
  status: ['list', 'incidents', 'mutes'],
  audit: ['history'],
  restart: ['bounce', 'reboot', 'redeploy'],
  rollback: ['roll', 'revert', 'undo'],
  run: ['trigger'],
  logs: ['tail', 'grep', 'output'],
  changes: ['diff', 'changed', 'changelog'],
};

function commandMeant(verb: string): string {
  const meanings = new Map([
    ...[...COMMANDS.keys(), ...LOOKS, 'explain', 'help'].map((name) => [name, name] as const),
    ...Object.entries(OTHER_WORDS).flatMap(([name, words]) => words.map((word) => [word, name] as const)),
  ]);
  // Between "mute" and "unmute", the one that begins as the typo does.
  const near = nearMatches(verb, meanings.keys());
  return meanings.get(verb) ?? meanings.get(near.find((word) => word[0] === verb[0]) ?? near[0] ?? '') ?? 'help';
}

/** What was typed after the slash command, or after a mention. */
export async function runCommand(
  router: Router,
  asker: Asker,
  text: string,
  snippet?: () => Promise<string | undefined>,
): Promise<Message> {
  const { verb, rest } = splitVerb(text);
  const { command } = router.dependencies.config.slack;
  if (!verb || verb === 'help') return renderHelp(command);
  if (verb === 'explain') return explain(router, asker, rest, snippet);
  if (isLook(verb)) return look(router, asker, verb, rest);
  const run = COMMANDS.get(verb);
  if (run) return run(router, asker, parseArguments(withNumberAsWord(verb, rest)));
  throw new InputError(`There is no command "${verb.slice(0, 50)}". Try \`${command} ${commandMeant(verb)}\`.`);
}
