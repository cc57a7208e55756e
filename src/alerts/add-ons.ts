import { knownKinds } from '../kinds/registry.ts';
import type { ObjectRef } from '../objects/ref.ts';
import { refTo } from '../objects/ref.ts';
import type { Labels } from '../objects/selectors.ts';

const MOST_DASHES = 8;
const SERVICE_ADDRESS = /^(?:[a-z]+:\/\/)?([a-z\d-]+)\.([a-z\d-]+)\.svc(?:[.:/]|$)/;

/** The Service that a proxy or a probe has called, where a label spells out its namespace too. */
export function servicesCalled(labels: Labels, job: string): ObjectRef[] {
  const probed = /blackbox|probe/i.test(`${job} ${labels.alertname}`) ? labels.instance : undefined;
  const meshed = labels.destination_workload_namespace || labels.destination_service_namespace;
  const [, name, namespace] = SERVICE_ADDRESS.exec((!meshed && labels.destination_service) || probed || '') ?? [];
  return name ? [refTo('Service', name, namespace)] : servicesOfTraefik(labels.service ?? '');
}

/** Traefik joins a Service's namespace, name and port with dashes, which each of them may hold too. */
function servicesOfTraefik(label: string): ObjectRef[] {
  const parts = /^([a-z\d-]+)@kubernetes(?:crd)?$/.exec(label)?.[1]?.split('-') ?? [];
  return [parts.slice(0, -1), parts.slice(0, -2)].flatMap((words) =>
    words
      .slice(1, MOST_DASHES)
      .map((_, at) => refTo('Service', words.slice(at + 1).join('-'), words.slice(0, at + 1).join('-'))),
  );
}

/** As kube-state-metrics tells of custom resources, and as Flux, Argo CD and cert-manager do of their own. */
export function customObject(namespace: string, labels: Labels, job: string): ObjectRef[] {
  const { name, customresource_group: group, customresource_version: version = 'v1' } = labels;
  if (!name) return [];
  const kind = labels.customresource_kind ?? labels.kind ?? impliedKind(labels, job);
  const apiVersion = group
    ? `${group}/${version}`
    : knownKinds().find((known) => known.kind === kind && known.namespaced)?.apiVersion;
  return kind && apiVersion && /^[a-z\d][a-z\d.-]*\/v\w+$/.test(apiVersion)
    ? [{ apiVersion, kind, namespace, name }]
    : [];
}

function impliedKind({ alertname, sync_status, health_status = '' }: Labels, job: string): string | undefined {
  const origin = `${job} ${alertname}`;
  if (/cert-?manager|certificate/i.test(origin)) return 'Certificate';
  const hasArgoState = sync_status || /^(Degraded|Progressing|Missing|Suspended)$/.test(health_status);
  return hasArgoState || /argo-?cd|argoapp/i.test(origin) ? 'Application' : undefined;
}
