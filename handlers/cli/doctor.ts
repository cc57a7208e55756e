import { pino } from 'pino';
import { describeApprover } from '../../src/app/doctor/approver.ts';
import { type Check, failure, note, ok } from '../../src/app/doctor/check.ts';
import { checkCluster } from '../../src/app/doctor/cluster.ts';
import { checkGit } from '../../src/app/doctor/git.ts';
import { checkNamespace, checkTeams } from '../../src/app/doctor/namespace.ts';
import { checkRedis } from '../../src/app/doctor/redis.ts';
import { postSample } from '../../src/app/doctor/sample.ts';
import { checkSlack, type SlackLine } from '../../src/app/doctor/slack.ts';
import { type NamedCluster, nameClusters } from '../../src/app/lifecycle/clusters.ts';
import { type Config, USER_ID } from '../../src/policy/config.ts';
import { redact } from '../../src/redact/redact.ts';
import { listeningPort, logLevel, slackChannel } from '../../src/settings/environment.ts';
import { loadConfig } from '../../src/settings/load.ts';
import { useProxySettings } from '../../src/slack/http.ts';
import { InputError } from '../../src/text/errors.ts';
import { count, unique } from '../../src/text/words.ts';
import { knownModes } from './knowledge.ts';
import { EXIT, paint } from './output.ts';

const MARKS = {
  ok: paint('green', 'ok  '),
  note: paint('dim', 'note'),
  warning: paint('yellow', 'warn'),
  failure: paint('red', 'FAIL'),
};

interface Flags {
  post?: boolean;
  as?: string;
  namespace?: string;
}

type Show = (heading: string, checks: Check[]) => void;

export async function doctor(flags: Flags): Promise<void> {
  if (flags.as !== undefined && !USER_ID.test(flags.as)) {
    throw new InputError(
      `--as takes a Slack user id such as U012AB3CD ("Copy member ID" in a profile), not "${flags.as}"`,
    );
  }
  if (flags.namespace !== undefined && !/^[a-z0-9][a-z0-9-]{0,62}$/.test(flags.namespace))
    throw new InputError(`--namespace takes the name of one namespace, not "${flags.namespace}"`);
  const verdicts: Check['verdict'][] = [];
  await examine(flags, (heading, checks) => {
    verdicts.push(...checks.map(({ verdict }) => verdict));
    console.log(`${paint('bold', heading)}\n${checks.map(render).join('\n')}\n`);
  });
  const total = (verdict: Check['verdict']) => count(verdicts.filter((each) => each === verdict).length, verdict);
  console.log(`${total('failure')}, ${total('warning')}.`);
  process.exitCode = verdicts.includes('failure') ? EXIT.findings : EXIT.clean;
}

function render({ verdict, text, remedy }: Check): string {
  return `  ${MARKS[verdict]}  ${redact(text)}${remedy ? `\n${remedy.replace(/^/gm, '        ')}` : ''}`;
}

/** Goes on after a failure, so that one run shows all there is to mend. Only the config is needed by all the rest. */
async function examine(flags: Flags, show: Show): Promise<void> {
  const { env } = process;
  const loaded = await load(env).catch((error) =>
    show('Config', [failure(error, 'Correct that, and run this again.')]),
  );
  if (!loaded) return;
  const { config, modes } = loaded;
  const canFix = config.fixes.enabled && config.fixes.approvers.length > 0;
  show('Config', [
    ok(
      `${env.PODMEDIC_CONFIG ? `${env.PODMEDIC_CONFIG} is valid` : 'the defaults'}, with ${count(modes.length, 'failure mode')}`,
    ),
    ...(canFix
      ? []
      : [note(`${config.fixes.enabled ? 'nobody approves fixes' : 'fixes are off'}, so cards show commands instead`)]),
    ...checkTeams(config),
  ]);

  let clusters: NamedCluster[] = [];
  try {
    clusters = nameClusters(config);
  } catch (error) {
    show('Cluster', [failure(error, 'Set KUBECONFIG, or correct clusters in the config file.')]);
  }
  for (const cluster of clusters) show(`Cluster ${cluster.name}`, await checkCluster(config, cluster));
  show('Redis', await checkRedis(env));

  useProxySettings();
  if (config.git.repositories.length) show('Git', await checkGit(config.git, env));
  const { checks, line } = await checkSlack(env, config, pino({ enabled: false }));
  if (line && flags.post) checks.push(await postSample(line, modes, clusters[0]?.name ?? 'default'));
  show('Slack', checks);
  if (line && flags.as) await showApprover(line, config, clusters, flags.as, show);
  if (flags.namespace) await showNamespace(config, clusters, flags.namespace, show);
}

async function load(env: NodeJS.ProcessEnv) {
  listeningPort(env);
  logLevel(env);
  const config = loadConfig(env);
  return { config, modes: await knownModes(config.modes) };
}

async function showNamespace(config: Config, clusters: NamedCluster[], name: string, show: Show) {
  const defaultChannel = slackChannel(process.env) || 'SLACK_CHANNEL';
  for (const cluster of clusters) {
    const policy = { ...config, cluster: cluster.name, defaultChannel };
    show(`Namespace ${name} on ${cluster.name}`, await checkNamespace(policy, cluster, name));
  }
}

async function showApprover(
  { chat, settings }: SlackLine,
  config: Config,
  clusters: NamedCluster[],
  id: string,
  show: Show,
) {
  try {
    const person = await chat.person(id, unique(config.fixes.approvers.flatMap(({ groups }) => groups)));
    const policies = clusters.map(({ name }) => ({ ...config, cluster: name, defaultChannel: settings.channel }));
    show(
      `${redact(person.name)} (${id})`,
      policies.flatMap((policy) => describeApprover(policy, person)),
    );
  } catch (error) {
    show(id, [failure(error, 'Check the id, and that the app has the scope users:read.')]);
  }
}
