import { parseImage } from '../../objects/image.ts';
import type { Values } from '../recipe.ts';
import { fieldsOf, isValues, textOf } from '../yaml/data.ts';

const PROBE = {
  timeoutSeconds: 1,
  periodSeconds: 10,
  successThreshold: 1,
  failureThreshold: 3,
  initialDelaySeconds: 0,
};
const CONTAINER = {
  terminationMessagePath: '/dev/termination-log',
  terminationMessagePolicy: 'File',
  stdin: false,
  tty: false,
};
const FILES = { defaultMode: 420 };

/** By the name of the field that holds them. */
const DEFAULTS = new Map<string, Values>(
  Object.entries({
    spec: {
      dnsPolicy: 'ClusterFirst',
      restartPolicy: 'Always',
      schedulerName: 'default-scheduler',
      terminationGracePeriodSeconds: 30,
      serviceAccountName: 'default',
      hostNetwork: false,
      volumeMode: 'Filesystem',
    },
    ...{ containers: CONTAINER, initContainers: CONTAINER },
    ...{ livenessProbe: PROBE, readinessProbe: PROBE, startupProbe: PROBE },
    ...{ configMap: FILES, secret: FILES, projected: FILES, downwardAPI: FILES },
    httpGet: { scheme: 'HTTP', path: '/' },
    grpc: { service: '' },
    ports: { protocol: 'TCP' },
    env: { value: '' },
    volumeMounts: { readOnly: false, subPath: '' },
    emptyDir: { medium: '' },
    persistentVolumeClaim: { readOnly: false },
    serviceAccountToken: { expirationSeconds: 3600 },
    fieldRef: { apiVersion: 'v1' },
    resourceFieldRef: { divisor: '0' },
    hostPath: { type: '' },
    roleRef: { apiGroup: 'rbac.authorization.k8s.io' },
  }),
);

/** What the API server puts in a field that is left out. `within` names the holder, or the list that it is in. */
export function defaultOf(within: string, holder: Values, key: string): unknown {
  if (within === 'data') return undefined;
  if (key === 'targetPort') return holder.port;
  if (key === 'serviceAccount') return holder.serviceAccountName;
  if (key === 'imagePullPolicy') {
    const { tag, digest } = parseImage(textOf(holder.image));
    return tag === 'latest' || (!tag && !digest) ? 'Always' : 'IfNotPresent';
  }
  return DEFAULTS.get(within)?.[key];
}

/** An empty map or list says nothing, but for those few whose presence is the setting. */
export function isBlank(key: string, value: unknown): boolean {
  if (value === undefined || value === null) return true;
  if (Array.isArray(value)) return !value.length;
  if (!isValues(value) || /^(emptyDir|(label|namespace|pod)Selector)$/.test(key)) return false;
  return Object.entries(value).every(([inner, item]) => isBlank(inner, item));
}

/** As a person would write it. */
export function withoutDefaults(within: string, value: unknown): unknown {
  if (Array.isArray(value)) return value.map((item) => withoutDefaults(within, item));
  if (!isValues(value)) return value;
  const entries = Object.entries(value)
    .filter(([key, item]) => !isBlank(key, item) && item !== defaultOf(within, fieldsOf(value), key))
    .map(([key, item]) => [key, withoutDefaults(key, item)]);
  return Object.fromEntries(entries);
}
