import type { ClusterView } from '../../../src/diagnosis/cluster-view.ts';
import type { Proposal } from '../../../src/diagnosis/proposal.ts';
import { type ObjectRef, refTo } from '../../../src/objects/ref.ts';
import { unique } from '../../../src/text/words.ts';
import type { Placed } from '../../container/support/stops.ts';
import { configMapsIn, filesOf, mountsOf } from './mounts.ts';

export function configMapRef(name: string, { pod }: Placed): ObjectRef {
  return refTo('ConfigMap', name, pod.metadata.namespace);
}

/** Every file that a ConfigMap gives the container. The text is not masked. */
export function configFilesOf(container: Placed, view: ClusterView) {
  const valuesIn = (name: string) => view.configValues(name, container.pod.metadata.namespace ?? '').value ?? {};
  return mountsOf(container)
    .flatMap((mount) => filesOf(mount, (name) => Object.keys(valuesIn(name))))
    .map((file) => ({ ...file, text: valuesIn(file.configMap)[file.key] ?? '' }));
}

/** For when the error doesn't say which ConfigMap is at fault. Only one that was edited before the onset is offered. */
export function restoreAny(container: Placed): Proposal[] {
  const { env = [], envFrom = [] } = container.spec;
  const names = [
    ...mountsOf(container).flatMap(configMapsIn),
    ...envFrom.map(({ configMapRef }) => configMapRef),
    ...env.map(({ valueFrom }) => valueFrom?.configMapKeyRef),
  ].flatMap((source) => source?.name ?? []);
  return unique(names).map((configMap) => ({ kind: 'restore-config', configMap }));
}
