import { randomUUID } from 'node:crypto';
import { rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { stringify } from 'yaml';
import { makeCertificate } from './certificate.ts';
import { type Daemon, startDaemon } from './daemon.ts';
import { freePort } from './free-port.ts';
import { GO_SETTINGS } from './go-settings.ts';
import { kubectlFor } from './kubectl.ts';
import { newFolder } from './paths.ts';
import { type ProgramName, program } from './programs.ts';

const RESOURCES = { cpu: '4', memory: '16Gi', pods: '240' };
/** With no node at all, every pod would fail to schedule for that one reason. */
const PAPER_NODE = {
  apiVersion: 'v1',
  kind: 'Node',
  metadata: { name: 'node-1', labels: { 'kubernetes.io/hostname': 'node-1', 'kubernetes.io/os': 'linux' } },
  status: {
    capacity: RESOURCES,
    allocatable: RESOURCES,
    conditions: [{ type: 'Ready', status: 'True', reason: 'KubeletReady' }],
  },
};

/** etcd, the API server, the controller manager and the scheduler, on loopback, as any user. No pod ever runs. */
export async function startControlPlane() {
  const folder = newFolder('control-plane');
  const freeUrl = async (scheme: string) => new URL(`${scheme}://127.0.0.1:${await freePort()}`);
  const [server, etcd, peer] = [await freeUrl('https'), await freeUrl('http'), await freeUrl('http')];
  const { cert, key } = await makeCertificate(folder);
  const kubeconfig = await writeCredentials(folder, server.origin, cert);
  const kubectl = kubectlFor(kubeconfig);

  const daemons: Daemon[] = [];
  async function start(name: ProgramName, flags: Record<string, string>) {
    const args = Object.entries(flags).map(([flag, value]) => `--${flag}=${value}`);
    const daemon = startDaemon(await program(name), args, { cwd: folder, env: { ...process.env, ...GO_SETTINGS } });
    daemons.push(daemon);
    return daemon;
  }

  let apiServer: Daemon;
  async function startApiServer() {
    apiServer = await start('kube-apiserver', {
      'etcd-servers': etcd.origin,
      'bind-address': server.hostname,
      'advertise-address': server.hostname,
      'secure-port': server.port,
      'endpoint-reconciler-type': 'none',
      'tls-cert-file': cert,
      'tls-private-key-file': key,
      'token-auth-file': 'tokens.csv',
      'authorization-mode': 'Node,RBAC',
      'allow-privileged': 'true',
      'service-cluster-ip-range': '10.96.0.0/16',
      'service-account-key-file': key,
      'service-account-signing-key-file': key,
      'service-account-issuer': 'https://kubernetes.default.svc',
    });
    await apiServer.until(() => kubectl.run(['get', '--raw', '/readyz']));
  }

  async function stop() {
    await Promise.all(daemons.map((daemon) => daemon.stop('SIGKILL')));
    await rm(folder, { recursive: true, force: true });
  }

  try {
    await start('etcd', {
      'data-dir': 'etcd',
      'unsafe-no-fsync': 'true',
      'listen-client-urls': etcd.origin,
      'advertise-client-urls': etcd.origin,
      'listen-peer-urls': peer.origin,
    });
    await startApiServer();
    const common = { kubeconfig, 'leader-elect': 'false', 'secure-port': '0' };
    await start('kube-scheduler', common);
    const controllers = await start('kube-controller-manager', {
      ...common,
      'root-ca-file': cert,
      'service-account-private-key-file': key,
      'flex-volume-plugin-dir': 'flex',
      'node-monitor-grace-period': '24h',
    });
    await kubectl.apply(PAPER_NODE);
    await controllers.until(() => kubectl.run(['get', 'serviceaccount', 'default']));
    await controllers.until(async () => !(await kubectl.run(['get', 'node/node-1', '-o', 'jsonpath={.spec.taints}'])));
  } catch (error) {
    await stop();
    throw error;
  }
  return { kubeconfig, kubectl, stop, startApiServer, stopApiServer: () => apiServer.stop('SIGKILL') };
}

async function writeCredentials(folder: string, server: string, cert: string): Promise<string> {
  const token = randomUUID();
  const config = {
    apiVersion: 'v1',
    kind: 'Config',
    clusters: [{ name: 'lab', cluster: { server, 'certificate-authority': cert } }],
    users: [{ name: 'admin', user: { token } }],
    contexts: [{ name: 'lab', context: { cluster: 'lab', user: 'admin' } }],
    'current-context': 'lab',
  };
  await writeFile(join(folder, 'tokens.csv'), `${token},admin,admin,system:masters\n`);
  await writeFile(join(folder, 'kubeconfig'), stringify(config));
  return join(folder, 'kubeconfig');
}
