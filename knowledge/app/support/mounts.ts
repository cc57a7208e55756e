import { posix } from 'node:path';
import { CLUSTER_CERTIFICATE } from '../../../src/objects/config-uses.ts';
import type { PodSpec } from '../../../src/objects/kinds.ts';
import type { Placed } from '../../container/support/stops.ts';

type Volume = NonNullable<PodSpec['volumes']>[number];

export interface Mount {
  at: string;
  subPath?: string;
  readOnly: boolean;
  volume: Volume;
}

export function mountsOf({ pod, spec }: Placed): Mount[] {
  return (spec.volumeMounts ?? []).map(({ name, mountPath, subPath, readOnly }) => {
    const volume = pod.spec?.volumes?.find((each) => each.name === name) ?? { name };
    const isReadOnly =
      readOnly || volume.persistentVolumeClaim?.readOnly || volume.nfs?.readOnly || volume.csi?.readOnly;
    return { at: posix.resolve('/', mountPath), subPath, readOnly: !!isReadOnly, volume };
  });
}

/** Undefined for a relative path, unless the spec says where the program starts. */
export function absolutePath(path: string | undefined, { spec }: Placed): string | undefined {
  if (path?.startsWith('/')) return posix.resolve(path);
  return path && spec.workingDir ? posix.resolve('/', spec.workingDir, path) : undefined;
}

/** The deepest mount that holds the path. Undefined means the image's own files. */
export function mountOver(path: string, container: Placed): Mount | undefined {
  return mountsOf(container)
    .filter(({ at }) => path === at || path.startsWith(`${at}/`))
    .sort((a, b) => b.at.length - a.at.length)[0];
}

/** The kubelet writes these volumes, and the program never can. */
export function isProjected({ configMap, secret, projected, downwardAPI }: Volume): boolean {
  return !!(configMap ?? secret ?? projected ?? downwardAPI);
}

export function claimsOf(container: Placed): Mount[] {
  return mountsOf(container).filter(({ volume }) => volume.persistentVolumeClaim);
}

export function describeMount({ at, volume }: Mount): string {
  const { name, configMap, secret, persistentVolumeClaim, emptyDir, hostPath } = volume;
  const source =
    (configMap && `the ConfigMap ${configMap.name}`) ??
    (secret && `the Secret ${secret.secretName}`) ??
    (persistentVolumeClaim && `the claim ${persistentVolumeClaim.claimName}`) ??
    (hostPath && `the node's folder ${hostPath.path}`) ??
    `the ${emptyDir ? 'emptyDir' : 'volume'} ${name}`;
  return `${source}, mounted at ${at}`;
}

export function configMapsIn({ volume: { configMap, projected } }: Mount) {
  const sources = [configMap, ...(projected?.sources ?? []).map((source) => source.configMap)];
  return sources.flatMap((source) =>
    source?.name && source.name !== CLUSTER_CERTIFICATE ? { name: source.name, items: source.items } : [],
  );
}

/** Each key of a mounted ConfigMap, with the path at which the program finds it. */
export function filesOf(mount: Mount, keysOf: (configMap: string) => string[]) {
  return configMapsIn(mount).flatMap(({ name, items }) =>
    (items ?? keysOf(name).map((key) => ({ key, path: key })))
      .filter(({ path }) => !mount.subPath || path === mount.subPath)
      .map(({ key, path }) => ({ configMap: name, key, path: mount.subPath ? mount.at : posix.join(mount.at, path) })),
  );
}
