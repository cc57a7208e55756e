import type { ClusterView } from '../diagnosis/cluster-view.ts';
import { settingsOf, type Variable } from '../diagnosis/settings.ts';
import { CLUSTER_CERTIFICATE } from '../objects/config-uses.ts';
import type { Container, Pod } from '../objects/kinds.ts';
import { type HostAndPort, hostsIn } from './hosts-in.ts';

interface Placed {
  pod: Pod;
  spec: Container;
}

/** A host that a container's spec names, and where. */
export interface Configured extends HostAndPort {
  /** "DATABASE_URL", "its command" or "the key nginx.conf of the ConfigMap edge". */
  where: string;
  variable?: string;
  configMap?: string;
  key?: string;
}

const NAMES_A_HOST =
  /(?:HOST(?:NAME)?S?|ADDR(?:ESS)?(?:ES)?|SERVERS?|ENDPOINTS?|BROKERS?|SERVICE|UPSTREAM|BACKEND|TARGET|UR[LI])$/i;
/** Where the program itself listens, or is reached from outside. */
const NOT_DIALLED =
  /LISTEN|BIND|ADVERTIS|ALLOWED|PUBLIC|EXTERNAL_UR|ORIGIN|CORS|NO_PROXY|REDIRECT|CALLBACK|ROOT_URL|SITE_URL|HOMEPAGE|DOCS?_/i;
const BARE_HOST = /^[a-z\d](?:[a-z\d.-]{0,251}[a-z\d])?$/i;

/** `sought` is a host that is known to have been called, which then counts under any variable's name. */
export function configuredHosts(container: Placed, view: ClusterView, sought?: string): Configured[] {
  const { variables: given, words } = settingsOf(container, view);
  const expand = (text: string) =>
    text.replace(/\$[({]?(\w+)[)}]?/g, (reference, name) => given.find((it) => it.name === name)?.value ?? reference);
  const variables = given.map((it) => ({ ...it, value: it.value && expand(it.value) }));
  const line = expand(words.join(' '));
  const inCommand = [...hostsIn(line), ...(holds(line, sought) ? [{ host: sought }] : [])];
  const inVariables = variables.flatMap((variable) => inVariable(variable, variables, sought));
  return [
    // The command line may add the port to a variable that is only a host.
    ...inVariables.map((it) => ({ ...it, port: it.port ?? inCommand.find(({ host }) => host === it.host)?.port })),
    ...inCommand.map((it) => ({ ...it, where: 'its command' })),
    ...inFiles(container, view, sought),
  ].filter(({ host }) => host !== '0.0.0.0' || host === sought);
}

/** A variable from a Secret may name a host that podmedic cannot see. */
export function mayHideHosts(container: Placed, view: ClusterView): boolean {
  const isHidden = ({ name, secret }: Variable) => secret && /HOST|ADDR|UR[LI]|DSN|CONN/i.test(name);
  const { variables, unread } = settingsOf(container, view);
  return variables.some(isHidden) || unread.length > 0;
}

function inVariable({ name, value = '', configMap, key }: Variable, all: Variable[], sought?: string): Configured[] {
  const isBare = BARE_HOST.test(value) && !/^(\d+|true|false)$/.test(value) && NAMES_A_HOST.test(name);
  // DB_NAME may hold the same word as DB_HOST.
  const isSought = value === sought && !/NAME|USER|DATABASE$|_DB$/i.test(name);
  const found: HostAndPort[] = isBare || isSought ? [{ host: value }] : hostsIn(value);
  const stem = name.replace(NAMES_A_HOST, '').toUpperCase();
  const beside = Number(all.find((it) => it.name.toUpperCase() === `${stem}PORT`)?.value) || undefined;
  const where = configMap ? `${name} in the ConfigMap ${configMap}` : name;
  return found
    .filter(({ host }) => host === sought || !NOT_DIALLED.test(name))
    .map((it) => ({ ...it, port: it.port ?? beside, where, variable: name, configMap, key }));
}

function inFiles({ pod, spec }: Placed, view: ClusterView, sought?: string): Configured[] {
  const mounted = (pod.spec?.volumes ?? []).filter(({ name }) => spec.volumeMounts?.some((it) => it.name === name));
  const names = mounted
    .flatMap(({ configMap, projected }) => [configMap, ...(projected?.sources ?? []).map((it) => it.configMap)])
    .flatMap((source) => (source?.name && source.name !== CLUSTER_CERTIFICATE ? [source.name] : []));
  return names.flatMap((configMap) =>
    Object.entries(view.configValues(configMap, pod.metadata.namespace ?? '').value ?? {}).flatMap(([key, whole]) => {
      const text = whole.replace(/^\s*#.*$/gm, '');
      const where = `the key ${key} of the ConfigMap ${configMap}`;
      const found = [...hostsIn(text), ...(holds(text, sought) ? [{ host: sought }] : [])];
      return found.map((it) => ({ ...it, where, configMap, key }));
    }),
  );
}

function holds(text: string, host: string | undefined): host is string {
  return !!host && text.split(/[^\w.-]+/).includes(host);
}
