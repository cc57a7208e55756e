import { existsSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { delimiter, dirname, join, resolve } from 'node:path';
import { execa } from 'execa';
import which from 'which';
import { startDaemon } from './daemon.ts';
import { freePort } from './free-port.ts';
import { GO_SETTINGS } from './go-settings.ts';
import { newFolder } from './paths.ts';
import { appsImage, nodeTools, program } from './programs.ts';

const SCRIPT = join(import.meta.dirname, 'cluster');
const PROGRAMS = [
  'etcd',
  'kube-apiserver',
  'kube-controller-manager',
  'kube-scheduler',
  'kube-proxy',
  'kubelet',
  'kubectl',
] as const;

/** Why this machine can't run the lab's kubelet, or nothing if it can. */
export async function whyNoKubelet(): Promise<string | undefined> {
  if (process.getuid?.() !== 0) return 'a kubelet needs root';
  if (!existsSync('/sys/fs/cgroup/memory/memory.limit_in_bytes')) return "the lab's kubelet needs Linux with cgroup v1";
  if (!which.sync('apt-get', { nothrow: true })) return "the lab's kubelet needs Debian's packages";
  const { failed } = await execa('unshare', ['--net', '--mount', '--cgroup', 'true'], { reject: false });
  return failed ? "the lab's kubelet needs the right to make namespaces" : undefined;
}

/** A one-node cluster in which pods really run, with Services, cluster DNS and NetworkPolicies. */
export async function startFullCluster() {
  const folders = new Set<string>();
  for (const name of [...PROGRAMS, 'openssl'] as const) folders.add(dirname(await program(name)));
  // The kubelet's folder leads, so that a version that was asked for wins over one on PATH.
  const PATH = [dirname(await program('kubelet')), process.env.PATH, ...folders, dirname(process.execPath)].join(
    delimiter,
  );
  const env = { ...process.env, ...GO_SETTINGS, PATH, APPS: await appsImage() };
  const tools = await nodeTools();
  const folder = newFolder('lab');
  const cluster = startDaemon(SCRIPT, ['run', tools, folder, String(await freePort())], { env });
  async function stop() {
    await cluster.stop();
    await rm(folder, { recursive: true, force: true });
  }

  try {
    await cluster.until(() => /^ready$/m.test(cluster.output()));
  } catch (error) {
    // The folder stays if the error points to the logs in it.
    if (!cluster.output().includes(folder)) await stop();
    throw error;
  }
  return { kubeconfig: join(folder, 'kubeconfig'), stop };
}

export const isFullCluster = (kubeconfig: string) => existsSync(join(dirname(kubeconfig), 'kubelet.yaml'));

/** Loads an image archive, in the format of `docker save` or OCI, into the node's containerd. */
export async function importImage(kubeconfig: string, archive: string): Promise<void> {
  await execa(SCRIPT, ['import', await nodeTools(), resolve(dirname(kubeconfig)), resolve(archive)]);
}
