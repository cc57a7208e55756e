import { LRUCache } from 'lru-cache';
import { groupOf, RESOURCES, type Resource, type Typed } from '../objects/kinds.ts';
import { type Clock, expiringAfter, systemClock } from '../text/clock.ts';
import { SECOND } from '../text/duration.ts';
import { hasStatus, type KubeClient } from './client.ts';
import { apiPath } from './paths.ts';

interface ResourceList {
  resources?: { name: string; kind: string; namespaced: boolean; verbs?: string[]; shortNames?: string[] }[];
}

interface GroupList {
  groups?: { name: string; versions?: { groupVersion: string }[]; preferredVersion: { groupVersion: string } }[];
  /** In place of `groups`, where the server can describe all its kinds in one answer. */
  items?: { metadata: { name: string }; versions?: { version: string; resources?: Described[] }[] }[];
}

interface Described {
  resource: string;
  responseKind?: { kind: string };
  scope: string;
  verbs?: string[];
  shortNames?: string[];
}

const ALL_AT_ONCE = 'application/json;g=apidiscovery.k8s.io;v=v2;as=APIGroupDiscoveryList,application/json';

function listableIn(apiVersion: string, { resources = [] }: ResourceList): Resource[] {
  return resources
    .filter(({ name, verbs }) => !name.includes('/') && (verbs?.includes('list') ?? true))
    .filter(({ name, kind }) => kind && name !== 'secrets' && kind !== 'Secret')
    .map(({ name, kind, namespaced, shortNames }) => ({
      apiVersion,
      kind,
      plural: name,
      namespaced,
      shortNames: shortNames ?? [],
    }));
}

function asListed({ resource, responseKind, scope, ...rest }: Described) {
  return { ...rest, name: resource, kind: responseKind?.kind ?? '', namespaced: scope === 'Namespaced' };
}

const KEPT_FOR = 15 * SECOND;

/** Finds the API path of any kind. Secrets are never found, so no route through here can read one. */
export class Discovery {
  private readonly versions: LRUCache<string, Resource[]>;
  private readonly groups: LRUCache<'all', Map<string, string[]>>;

  constructor(
    private readonly client: KubeClient,
    clock: Clock = systemClock,
  ) {
    const kept = { ...expiringAfter(KEPT_FOR, clock), ignoreFetchAbort: true };
    this.versions = new LRUCache({ ...kept, max: 2000, fetchMethod: (apiVersion) => this.readVersion(apiVersion) });
    this.groups = new LRUCache({ ...kept, max: 1, fetchMethod: () => this.readGroups() });
  }

  /** In the version that is asked for if the cluster serves it, and otherwise in the one that it prefers. */
  async byType({ apiVersion, kind }: Typed): Promise<Resource | undefined> {
    const group = groupOf(apiVersion);
    const isMeant = (row: Resource) => row.kind === kind && groupOf(row.apiVersion) === group;
    const builtIn = RESOURCES.find(isMeant);
    if (builtIn) return builtIn;
    const asked = await this.versions.fetch(apiVersion).catch((error) => {
      if (hasStatus(error, 404)) return [];
      throw error;
    });
    const found = asked?.find(isMeant) ?? (await this.inGroup(group)).find(isMeant);
    // Its CRD may be newer than what is remembered.
    return found ?? (asked?.length ? await this.versions.fetch(apiVersion, { forceRefresh: true }) : [])?.find(isMeant);
  }

  /** By what a person types: a kind, its plural or its short name, with or without `.group`. */
  async byWord(word: string): Promise<Resource | undefined> {
    const [name = '', ...groupParts] = word.toLowerCase().split('.');
    const group = groupParts.join('.');
    const find = (rows: Resource[]) => {
      const named = rows.filter((row) => [row.kind.toLowerCase(), row.plural, ...row.shortNames].includes(name));
      return (
        named.find((row) => groupOf(row.apiVersion) === group) ??
        named.find((row) => groupOf(row.apiVersion).startsWith(group))
      );
    };
    return find(RESOURCES) ?? find(await this.served());
  }

  /** Each kind once. A kind need not be in its group's preferred version. */
  async inGroup(group: string): Promise<Resource[]> {
    const versions = (await this.groups.fetch('all'))?.get(group) ?? [];
    const rows = (await Promise.all(versions.map((version) => this.versions.fetch(version)))).flatMap((it) => it ?? []);
    return rows.filter((row, at) => rows.findIndex(({ kind }) => kind === row.kind) === at);
  }

  /** Every kind that can be listed. One broken aggregated API does not hide the others. */
  async served(): Promise<Resource[]> {
    const groups = [...((await this.groups.fetch('all'))?.keys() ?? [])];
    return (await Promise.all(groups.map((group) => this.inGroup(group).catch(() => [])))).flat();
  }

  private async readVersion(apiVersion: string): Promise<Resource[]> {
    return listableIn(apiVersion, await this.client.request<ResourceList>({ path: apiPath(apiVersion) }));
  }

  /** Each group's versions, the preferred one first. */
  private async readGroups(): Promise<Map<string, string[]>> {
    const { groups = [], items = [] } = await this.client.request<GroupList>({ path: '/apis', accept: ALL_AT_ONCE });
    const versions = groups.map(({ name, preferredVersion, versions = [] }): [string, string[]] => [
      name,
      [...new Set([preferredVersion, ...versions].map(({ groupVersion }) => groupVersion))],
    ]);
    for (const { metadata, versions: described = [] } of items) {
      versions.push([metadata.name, described.map(({ version }) => `${metadata.name}/${version}`)]);
      for (const { version, resources = [] } of described) {
        const apiVersion = `${metadata.name}/${version}`;
        this.versions.set(apiVersion, listableIn(apiVersion, { resources: resources.map(asListed) }));
      }
    }
    return new Map([['', ['v1']], ...versions]);
  }
}
