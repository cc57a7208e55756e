import { type Kind, type KubeObject, resourceOf } from './kinds.ts';

export interface ObjectName {
  kind: string;
  namespace?: string;
  name: string;
}

export interface ObjectRef extends ObjectName {
  apiVersion: string;
}

export function refOf({ apiVersion, kind, metadata: { namespace, name } }: KubeObject): ObjectRef {
  return { apiVersion, kind, namespace, name };
}

export function refTo(kind: Kind, name: string, namespace?: string): ObjectRef {
  return { apiVersion: resourceOf(kind).apiVersion, kind, namespace, name };
}

export function controllerOf({ metadata }: KubeObject): (ObjectRef & { uid: string }) | undefined {
  const owner = metadata.ownerReferences?.find(({ controller }) => controller);
  // A static pod's mirror names its node as controller, but the node is not its workload.
  if (!owner || owner.kind === 'Node') return undefined;
  const { apiVersion, kind, name, uid } = owner;
  return { apiVersion, kind, namespace: metadata.namespace, name, uid };
}

/** "deployment/cache", as kubectl takes it. */
export function shortName({ kind, name }: ObjectName): string {
  return `${kind.toLowerCase()}/${name}`;
}

/** Without its group, which an Event may leave out. Two kinds of one name share it. */
export function nameKeyOf(object: ObjectName): string {
  return `${object.namespace ?? ''}/${shortName(object)}`;
}

/** Unique within a cluster: operators reuse the names of kinds, so a custom kind's key holds its group. */
export function keyOf(ref: ObjectRef): string {
  const [, group = ''] = /^(.*)\//.exec(ref.apiVersion) ?? [];
  const isCustom = group.includes('.') && !group.endsWith('.k8s.io');
  return nameKeyOf(isCustom ? { ...ref, kind: `${ref.kind}.${group}` } : ref);
}

export function uniqueRefs(refs: ObjectRef[]): ObjectRef[] {
  return [...new Map(refs.map((ref) => [keyOf(ref), ref])).values()];
}
