#!/usr/bin/env node
import { basename } from 'node:path';
import { Argument, type Command, CommanderError, Option, program } from 'commander';
import { version } from '../../package.json' with { type: 'json' };
import { redact } from '../../src/redact/redact.ts';
import { messageOf } from '../../src/text/errors.ts';
import { oneLine } from '../../src/text/words.ts';
import { EXIT } from './output.ts';

const NAME = basename(process.argv[1] ?? '') === 'kubectl-medic' ? 'kubectl medic' : 'podmedic';

// Each command is imported when it runs, so that none pays for another's libraries.
program
  .name(NAME)
  .description('Names the cause of a Kubernetes failure, in a terminal or in Slack.')
  .version(version)
  .exitOverride()
  .showHelpAfterError('Add --help to see what it takes.')
  .addHelpText('after', '\nexplain, why and scan exit 0 with no finding, 1 with findings and 2 on an error.');

const examples = (...lines: string[]) =>
  `\nExamples:\n${lines.map((line) => `  ${line.replace('podmedic', NAME)}`).join('\n')}`;

function diagnosing(name: string): Command {
  return program
    .command(name)
    .option('--json', 'print the findings as JSON')
    .option('--modes <folder>', 'a folder of your own failure modes');
}

function onCluster(command: Command): Command {
  return command
    .option('-n, --namespace <namespace>', 'the namespace to look in')
    .option('--kubeconfig <file>', 'the kubeconfig to use')
    .option('--context <name>', 'the context to use');
}

function looking(name: string): Command {
  return onCluster(program.command(name))
    .option('--since <duration>', 'only the last 10m, 1h30m or 2d')
    .option('--since-time <time>', 'only from this time on, such as 2026-03-01T12:00:00Z')
    .option('--json', 'print JSON');
}

const collect = (value: string, earlier: string[] = []) => [...earlier, value];

diagnosing('explain')
  .description('diagnose pasted output: describe, events, logs, YAML or a whole forum post')
  .argument('[file]', 'a file, or - for standard input', '-')
  .addHelpText('after', examples('kubectl describe pod web-0 | podmedic explain', 'podmedic explain kubelet.log'))
  .action(async (file, flags) => (await import('./explain.ts')).explain(file, flags));

onCluster(diagnosing('why'))
  .description('diagnose one pod, workload, node, claim or Service')
  .argument('<object>', 'NAME or KIND/NAME')
  .addHelpText('after', examples('podmedic why cache -n shop', 'podmedic why node/worker-3 --json'))
  .action(async (object, flags) => (await import('./why.ts')).why(object, flags));

onCluster(diagnosing('scan'))
  .description('diagnose everything that is failing, in every namespace or in one')
  .addHelpText('after', examples('podmedic scan', 'podmedic scan -n shop --json'))
  .action(async (flags) => (await import('./scan.ts')).scan(flags));

looking('logs')
  .description("print a workload's or a pod's log, masked, with repeats folded and the error picked out")
  .argument('<object>', 'NAME or KIND/NAME')
  .argument('[container]', 'the same as -c')
  .option('-c, --container <name>', 'only this container')
  .option('-p, --previous', 'the run before the last restart')
  .option('--tail <lines>', 'only so many of the last lines')
  .option('-g, --grep <text>', 'only lines with this text, in any case; a|b for either', collect)
  .addOption(new Option('--filter <text>').argParser(collect).hideHelp())
  .option('--exclude <text>', 'only lines without this text', collect)
  .option('--all-pods', 'the pods that are well too')
  .option('--all-containers', 'the containers that are well or have finished too')
  .option('--timestamps', 'begin each line with its time')
  .addOption(new Option('-f, --follow').hideHelp())
  .addHelpText('after', examples('podmedic logs cache -n shop', 'podmedic logs deploy/api -c app -p --grep timeout'))
  .action(async (object, container, { filter = [], grep = [], ...flags }) =>
    (await import('./look.ts')).logs(object, container, { ...flags, grep: [...grep, ...filter] }),
  );

const HISTORIES = {
  events: 'list the events of a workload with its pods, of any other object, or of a namespace',
  changes: 'list what changed in a workload and what it uses, or in a namespace; by default in the last day',
};
for (const name of ['events', 'changes'] as const)
  looking(name)
    .description(HISTORIES[name])
    .argument('[object]', 'NAME, KIND/NAME or a namespace')
    .argument('[duration]', 'the same as --since')
    .addHelpText('after', examples(`podmedic ${name} cache -n shop`, `podmedic ${name} shop 2h --json`))
    .action(async (object, duration, flags) => (await import('./look.ts')).history(name, object, duration, flags));

program
  .command('run')
  .description('run the bot; its settings come from the environment and the file that PODMEDIC_CONFIG names')
  .option('--dry-run', 'need no Slack: print what would be posted, and end with counts by mode and namespace')
  .addOption(new Option('--for <duration>', 'end a dry run after this long').implies({ dryRun: true }))
  .addHelpText('after', examples('podmedic run', 'podmedic run --dry-run --for 1h'))
  .action(async (flags) => {
    (await import('../jobs/memory.ts')).keepMemorySmall();
    return flags.dryRun ? (await import('./dry-run.ts')).dryRun(flags) : (await import('./run.ts')).run();
  });

program
  .command('doctor')
  .description('check everything that `run` needs, and say how to mend what is wrong; exits 1 if something is')
  .option('--post', 'send a sample card to the default channel')
  .option('--as <user>', 'show what the person with this Slack user id may approve')
  .option('-n, --namespace <namespace>', 'show where its alerts go, who may ask about it and who may approve in it')
  .addHelpText('after', examples('podmedic doctor --post', 'podmedic doctor --as U012AB3CD', 'podmedic doctor -n shop'))
  .action(async (flags) => (await import('./doctor.ts')).doctor(flags));

program
  .command('manifest')
  .description('print the manifest from which Slack creates the app')
  .option('--name <name>', "the app's name", 'podmedic')
  .option('--command <command>', 'the slash command', '/medic')
  .option('--with <extras>', 'optional scopes, separated by commas: history, files, usergroups, email or all')
  .option('--url <url>', "the bot's public address, for HTTP mode in place of Socket Mode")
  .addHelpText(
    'after',
    examples('podmedic manifest --with history,files', 'podmedic manifest --name Medic --command /k8s'),
  )
  .action(async (flags) => (await import('./manifest.ts')).manifest(flags));

program
  .command('audit')
  .description('export the trail of fixes and refusals from Redis, as one JSON object a line')
  .option('--since <duration>', 'how far back to go', '90d')
  .option('--cluster <name>', 'only this cluster')
  .option('-n, --namespace <namespace>', 'only this namespace')
  .addHelpText('after', examples('podmedic audit --since 7d -n shop'))
  .action(async (flags) => (await import('./audit.ts')).audit(flags));

program
  .command('modes')
  .description('list the failure modes, show one, or check them by running their examples')
  .addArgument(new Argument('[action]').choices(['list', 'show', 'check']).default('list'))
  .argument('[id]', 'the mode to show or check, or an area such as storage')
  .option('--json', 'print JSON')
  .option('--modes <folder>', 'a folder of your own failure modes')
  .addHelpText('after', examples('podmedic modes show container.oom-killed', 'podmedic modes check --modes ./modes'))
  .action(async (action, id, flags) => (await import('./modes.ts')).modes(action, id, flags));

// A reader such as `head` may leave early.
process.stdout.on('error', () => process.exit());

program.parseAsync().catch((error) => {
  if (error instanceof CommanderError) process.exit(error.exitCode ? EXIT.error : EXIT.clean);
  console.error(`podmedic: ${oneLine(redact(messageOf(error)))}`);
  process.exit(EXIT.error);
});
