import { readFile, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { parse, stringify } from 'yaml';
import { DAY } from '../../src/text/duration.ts';
import { startDaemon } from './daemon.ts';
import { freePort } from './free-port.ts';
import { CACHE, newFolder, ROOT } from './paths.ts';
import { program } from './programs.ts';

export interface AlertmanagerOptions {
  /** podmedic's `/alertmanager`. */
  webhookUrl: string;
  token: string;
  /** More settings for the receiver that the documented route leaves as it was, such as `slack_configs`. */
  ownReceiver?: object;
}

type Pairs = Record<string, string>;

/** The manual's configuration, with the address, the token's file and the waits changed, and nothing else. */
async function documentedConfig(tokenFile: string, { webhookUrl, ownReceiver }: AlertmanagerOptions): Promise<string> {
  const page = await readFile(join(ROOT, 'docs/alertmanager.md'), 'utf8');
  const { route, receivers } = parse(/^```yaml\n(route:.*?)^```/ms.exec(page)?.[1] ?? '');
  const [own, { webhook_configs: webhooks }] = receivers;
  Object.assign(own, ownReceiver);
  webhooks[0].url = webhookUrl;
  webhooks[0].http_config.authorization.credentials_file = tokenFile;
  return stringify({ route: { ...route, group_wait: '0s', group_interval: '1s' }, receivers });
}

/** Debian's build reads its templates from /usr/share, so an unpacked one gets a view of its own in which they are there. */
async function command(): Promise<[string, ...string[]]> {
  const file = await program('prometheus-alertmanager');
  if (!file.startsWith(CACHE)) return [file];
  const script = 'mount --bind "$0" /usr/share && exec "$@"';
  return ['unshare', '--map-root-user', '--mount', 'sh', '-c', script, join(file, '../../usr/share'), file];
}

/** A real Alertmanager, on loopback and with no peers. */
export async function startAlertmanager(options: AlertmanagerOptions) {
  const home = newFolder('alertmanager');
  const [configFile, tokenFile] = [join(home, 'alertmanager.yaml'), join(home, 'token')];
  await writeFile(tokenFile, options.token);
  await writeFile(configFile, await documentedConfig(tokenFile, options));
  const address = `127.0.0.1:${await freePort()}`;
  const url = `http://${address}`;
  const flags = {
    'config.file': configFile,
    'storage.path': home,
    'web.listen-address': address,
    'web.external-url': url,
    'cluster.listen-address': '',
  };
  const [file, ...args] = await command();
  const daemon = startDaemon(file, [...args, ...Object.entries(flags).map(([name, value]) => `--${name}=${value}`)], {
    env: { PATH: process.env.PATH },
  });
  await daemon.until(async () => (await fetch(`${url}/-/ready`)).ok);

  /** As Prometheus does. */
  async function post(alert: object): Promise<void> {
    const body = JSON.stringify([{ generatorURL: 'http://prometheus.lab.test/graph', ...alert }]);
    const response = await fetch(`${url}/api/v2/alerts`, {
      method: 'POST',
      headers: { 'content-type': 'application/json' },
      body,
    });
    if (!response.ok) throw new Error(`Alertmanager refused the alert: ${await response.text()}`);
  }

  const fired = new Map<string, object>();
  return {
    url,
    output: daemon.output,
    /** It fires for a day, or until it is resolved. */
    fire(labels: Pairs, annotations: Pairs = {}): Promise<void> {
      const alert = { labels, annotations, startsAt: new Date() };
      fired.set(JSON.stringify(labels), alert);
      return post({ ...alert, endsAt: new Date(Date.now() + DAY) });
    },
    resolve: (labels: Pairs) => post({ labels, ...fired.get(JSON.stringify(labels)), endsAt: new Date() }),
    async stop() {
      await daemon.stop();
      await rm(home, { recursive: true, force: true });
    },
  };
}
