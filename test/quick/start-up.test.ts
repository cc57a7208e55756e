import { Redis } from 'ioredis';
import { beforeAll, expect, test } from 'vitest';
import { freePort } from '../../dev/lab/free-port.ts';
import { ALERTS, podmedic, SCOPES, startRedis, startSlack, tempFile } from '../support/index.ts';

let slack: Awaited<ReturnType<typeof startSlack>>;
let redis: Awaited<ReturnType<typeof startRedis>>;
let closedPort: number;
beforeAll(async () => {
  [slack, redis, closedPort] = await Promise.all([startSlack(), startRedis({ password: 'right-word' }), freePort()]);
});

const kubeconfigWith = (cluster: object, user: object = { token: 'a-token' }) =>
  tempFile(
    'kubeconfig',
    JSON.stringify({
      clusters: [{ name: 'shop', cluster: { server: `https://127.0.0.1:${closedPort}`, ...cluster } }],
      users: [{ name: 'shop', user }],
      contexts: [{ name: 'shop', context: { cluster: 'shop', user: 'shop' } }],
      'current-context': 'shop',
    }),
  );

async function refusalOf(changes: NodeJS.ProcessEnv): Promise<string> {
  const env = {
    KUBECONFIG: kubeconfigWith({}),
    REDIS_URL: redis.url,
    SLACK_API_URL: slack.apiUrl,
    SLACK_BOT_TOKEN: slack.botToken,
    SLACK_APP_TOKEN: slack.appToken,
    SLACK_CHANNEL: ALERTS,
    ...changes,
  };
  const { exitCode, stdout, stderr } = await podmedic(['run'], { env });
  expect({ exitCode, stdout, lines: stderr.split('\n').length }).toEqual({ exitCode: 2, stdout: '', lines: 1 });
  expect(stderr).not.toMatch(/-word|xoxb-\w|xapp-\w/);
  return stderr;
}

const CASES: [string, () => NodeJS.ProcessEnv | Promise<NodeJS.ProcessEnv>, RegExp][] = [
  ['no bot token', () => ({ SLACK_BOT_TOKEN: undefined }), /SLACK_BOT_TOKEN is not set/],
  ['a wrong bot token', () => ({ SLACK_BOT_TOKEN: 'xoxb-wrong' }), /SLACK_BOT_TOKEN was refused.*invalid_auth/],
  ['a wrong app token', () => ({ SLACK_APP_TOKEN: 'xapp-wrong' }), /SLACK_APP_TOKEN was refused.*invalid_auth/],
  [
    'a token that may not post',
    async () => ({ SLACK_API_URL: (await startSlack({ scopes: SCOPES.slice(1) })).apiUrl }),
    /SLACK_BOT_TOKEN lacks the scope chat:write/,
  ],
  ['no Slack', () => ({ SLACK_API_URL: `http://127.0.0.1:${closedPort}/` }), /SLACK_API_URL .* cannot be reached/],
  ['an unknown channel name', () => ({ SLACK_CHANNEL: '#alrets' }), /SLACK_CHANNEL is "alrets".*no such channel/],
  ['an unknown channel id', () => ({ SLACK_CHANNEL: 'C0NOSUCH' }), /SLACK_CHANNEL is "C0NOSUCH".*no such channel/],
  [
    'an archived channel',
    () => ({ SLACK_CHANNEL: slack.addChannel('old', { is_archived: true }) }),
    /SLACK_CHANNEL.*archived/,
  ],
  ['a bad proxy', () => ({ HTTPS_PROXY: 'not a url' }), /HTTPS_PROXY/],
  ['a bad port', () => ({ PORT: 'eighty' }), /PORT is "eighty"/],
  ['a mistyped key', () => ({ PODMEDIC_CONFIG: tempFile('a.yaml', 'wiats: {}') }), /a\.yaml:1: .*did you mean "waits"/],
  ['no Redis', () => ({ REDIS_URL: `redis://127.0.0.1:${closedPort}` }), /REDIS_URL .*ECONNREFUSED/],
  ['a wrong password', () => ({ REDIS_URL: redis.url.replace('right', 'wrong') }), /REDIS_URL .*WRONGPASS/],
  ['no password', () => ({ REDIS_URL: redis.url.replace(':right-word@', '') }), /REDIS_URL .*NOAUTH/],
  ['a bare % in the password', () => ({ REDIS_URL: redis.url.replace('right', '100%') }), /REDIS_URL .*%25/],
  [
    'an unknown authority',
    async () => ({ REDIS_URL: (await startRedis({ tls: true })).url }),
    /REDIS_URL .*certificate/,
  ],
  [
    'a replica',
    async () => ({ REDIS_URL: (await startRedis({ args: ['--replicaof', '127.0.0.1', `${closedPort}`] })).url }),
    /REDIS_URL .*replica/,
  ],
  ['no redis-server', () => ({ REDIS_URL: undefined, PATH: '/nowhere' }), /REDIS_URL is not set.*redis-server/],
  ['no kubeconfig', () => ({ KUBECONFIG: '/nowhere/config' }), /kubeconfig \/nowhere\/config does not exist/],
  ['an empty kubeconfig', () => ({ KUBECONFIG: tempFile('empty', '') }), /kubeconfig .*holds no clusters/],
  ['a server that is no URL', () => ({ KUBECONFIG: kubeconfigWith({ server: 'shop' }) }), /kubeconfig .*no https URL/],
  [
    'a missing authority',
    () => ({ KUBECONFIG: kubeconfigWith({ 'certificate-authority': '/nowhere/ca' }) }),
    /kubeconfig.*\/nowhere\/ca/,
  ],
  ['no API server', () => ({}), /cluster shop of the kubeconfig.*ECONNREFUSED/],
  [
    'another kind of server',
    () => ({ KUBECONFIG: kubeconfigWith({ server: slack.url }) }),
    /kubeconfig.*not as an API server/,
  ],
];

test.for(CASES)('%s stops start-up with one line that names it', async ([, changes, line]) => {
  expect(await refusalOf(await changes())).toMatch(line);
});

test('a Redis in an unknown format is refused and left as it is', async () => {
  const { url } = await startRedis();
  const client = new Redis(url);
  await client.set('podmedic:format', '99');
  expect(await refusalOf({ REDIS_URL: url })).toMatch(/REDIS_URL .*format 99/);
  expect([await client.keys('*'), await client.get('podmedic:format')]).toEqual([['podmedic:format'], '99']);
  client.disconnect();
});
