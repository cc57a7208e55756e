import type { ClusterView } from '../../../src/diagnosis/cluster-view.ts';
import { ownerOf } from '../../../src/network/backends.ts';
import { type ClusterDns, clusterDns, judgeLookUp } from '../../../src/network/cluster-dns.ts';
import { usesClusterDns } from '../../../src/network/resolve.ts';
import { timeOf } from '../../../src/objects/kinds.ts';
import { refOf, refTo } from '../../../src/objects/ref.ts';
import { HOUR } from '../../../src/text/duration.ts';
import { count } from '../../../src/text/words.ts';
import { judgeBlock } from './blocked.ts';
import type { Judgement, Scene } from './trace.ts';
import { judgeRecovered, judgeUnavailable } from './unavailable.ts';

const ID = 'network.dns-down';

/** Whether the pod can ask cluster DNS at all, whatever the name. */
export function judgeResolver(scene: Scene): Judgement | undefined {
  const { view, call } = scene;
  const { pod } = call.container;
  // That answer came from a resolver, so one was reached.
  if (call.failure === 'no-such-name' || !usesClusterDns(pod)) return undefined;
  const dns = clusterDns(view);
  if (dns && !dns.serving.length) {
    const { cause, ...found } = judgeUnavailable(scene, dns.service, dns.pods);
    return { ...found, id: ID, cause: `Cluster DNS is down. ${cause}`, discreetly: 'Cluster DNS is down.' };
  }
  const { block } = judgeLookUp(view, pod, dns);
  if (block) return judgeBlock(scene, block, 'cluster DNS, so no name resolves');
  const recovered = call.isLookUp && dns && judgeRecovered(scene, 'Cluster DNS', dns.serving);
  return recovered ? { ...recovered, id: ID, discreetly: recovered.cause } : undefined;
}

/** The resolver's pods are ready, and it fails all the same. `what` says how that shows. */
export function judgeAiling({ view, call }: Scene, what: string): Judgement {
  const dns = usesClusterDns(call.container.pod) ? clusterDns(view) : undefined;
  const base = { id: ID, confidence: 'likely', isExplained: false } as const;
  if (!dns) return { ...base, cause: what };
  const checked = `Cluster DNS has ${count(dns.serving.length, 'ready pod')}, and no NetworkPolicy that podmedic can see stands before it.`;
  const configMap = editedConfig(view, dns, call.at);
  const [pod] = dns.serving;
  if (!configMap || !pod) return { ...base, cause: `${what} ${checked}` };
  const edit = `its ConfigMap ${configMap} was edited before look-ups began to fail.`;
  return {
    ...base,
    isExplained: true,
    about: pod.metadata.namespace,
    cause: `${what} Cluster DNS is ready, but ${edit}`,
    discreetly: what,
    causedBy: refOf(ownerOf(view, pod)),
    atRoot: {
      wording: { title: 'Cluster DNS has stopped resolving names' },
      cause: `Cluster DNS is ready, but names that should resolve don't, and ${edit}`,
      evidence: [],
      proposals: [{ kind: 'restore-config', configMap }],
    },
  };
}

/** An edit counts while it is fresh, or while the pods that first read it are. */
function editedConfig(view: ClusterView, { serving: [pod] }: ClusterDns, failedAt: number): string | undefined {
  const { namespace, creationTimestamp } = pod?.metadata ?? {};
  const born = timeOf(creationTimestamp) ?? 0;
  const isFresh = (at: number) => at < failedAt && view.now - Math.max(at, born) < HOUR;
  return (pod?.spec?.volumes ?? [])
    .flatMap(({ configMap }) => configMap?.name ?? [])
    .find((name) =>
      view
        .changes(refTo('ConfigMap', name, namespace))
        .value?.some(({ action, at }) => action === 'changed' && isFresh(at)),
    );
}
