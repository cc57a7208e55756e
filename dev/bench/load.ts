import { createInterface } from 'node:readline';
import type { KubeClient } from '../../src/kube/client.ts';
import type { Pod } from '../../src/objects/kinds.ts';

const AT_ONCE = 32;
const MERGE = 'application/merge-patch+json';

/** As fast as the API server takes them. */
export async function inParallel(times: number, request: (index: number) => Promise<unknown>): Promise<void> {
  let next = 0;
  const worker = async () => {
    while (next < times) await request(next++);
  };
  await Promise.all(Array.from({ length: AT_ONCE }, worker));
}

const containerAsking = (cpu: string) => ({
  name: 'app',
  image: 'lab.test/busybox:1',
  resources: { requests: { cpu } },
});

export class Load {
  constructor(private readonly api: KubeClient) {}

  private create<T>(path: string, body: object): Promise<T> {
    return this.api.request<T>({ method: 'POST', path, body });
  }

  async namespace(name: string): Promise<void> {
    await this.create('/api/v1/namespaces', { metadata: { name } });
    // The controller makes it too, but pods are refused until one of us has.
    await this.create(`/api/v1/namespaces/${name}/serviceaccounts`, { metadata: { name: 'default' } }).catch(() => {});
  }

  deployment(namespace: string, name: string, replicas: number, cpu: string) {
    const labels = { app: name };
    const template = { metadata: { labels }, spec: { containers: [containerAsking(cpu)] } };
    const spec = { replicas, selector: { matchLabels: labels }, template };
    return this.create(`/apis/apps/v1/namespaces/${namespace}/deployments`, { metadata: { name }, spec });
  }

  placedPod(namespace: string, name: string, nodeName: string) {
    const spec = { nodeName, containers: [containerAsking('10m')] };
    return this.create<Pod>(`/api/v1/namespaces/${namespace}/pods`, { metadata: { name }, spec });
  }

  /** Plays the kubelet's part. */
  report({ metadata: { namespace, name } }: Pod, waitingFor?: { reason: string; message: string }) {
    const state = waitingFor ? { waiting: waitingFor } : { running: {} };
    const status = {
      phase: waitingFor ? 'Pending' : 'Running',
      conditions: [{ type: 'Ready', status: waitingFor ? 'False' : 'True', lastTransitionTime: new Date() }],
      containerStatuses: [
        { name: 'app', image: 'lab.test/busybox:1', imageID: '', ready: !waitingFor, restartCount: 0, state },
      ],
    };
    const path = `/api/v1/namespaces/${namespace}/pods/${name}/status`;
    return this.api.request({ method: 'PATCH', path, body: { status }, contentType: MERGE });
  }

  warning({ metadata: { namespace, name, uid } }: Pod, index: number, reason: string, message: string) {
    const now = new Date();
    return this.create(`/api/v1/namespaces/${namespace}/events`, {
      metadata: { name: `${name}.${index}` },
      involvedObject: { apiVersion: 'v1', kind: 'Pod', namespace, name, uid },
      ...{ type: 'Warning', reason, message, count: 1, firstTimestamp: now, lastTimestamp: now },
    });
  }

  async pods(namespace: string): Promise<Pod[]> {
    const pods: Pod[] = [];
    await this.api.eachPage<Pod>({ path: `/api/v1/namespaces/${namespace}/pods` }, (page) => pods.push(...page));
    return pods;
  }

  /** Resolves once it is watching, with the time at which the Deployment's spec is first changed. */
  async watchForWrite(namespace: string, name: string): Promise<{ writtenAt: Promise<number> }> {
    const query = { watch: true, fieldSelector: `metadata.name=${name}` };
    const response = await this.api.open({ path: `/apis/apps/v1/namespaces/${namespace}/deployments`, query });
    const untilWritten = async () => {
      for await (const line of createInterface(response)) if (JSON.parse(line).object.metadata.generation > 1) break;
      response.destroy();
      return Date.now();
    };
    return { writtenAt: untilWritten() };
  }
}
