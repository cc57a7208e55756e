import { z } from 'zod';
import type { Remote } from '../remote.ts';
import { apiOf, webUrl } from './api.ts';
import type { Host, HostedPull } from './host.ts';

const DEVELOPER = 30;

const mergeRequest = z.object({
  iid: z.int(),
  web_url: webUrl,
  state: z.enum(['opened', 'locked', 'merged', 'closed']),
  target_branch: z.string(),
  source_project_id: z.number().nullish(),
  target_project_id: z.number(),
});

function hostedPull({ iid, web_url, target_branch, state }: z.output<typeof mergeRequest>): HostedPull {
  // It is `locked` while it is being merged.
  const isOpen = state === 'opened' || state === 'locked';
  return { number: iid, url: web_url, base: target_branch, state: isOpen ? 'open' : state };
}

const access = z.object({ access_level: z.number() }).nullish();
const about = z.object({
  archived: z.boolean().default(false),
  merge_requests_access_level: z.string().optional(),
  permissions: z.object({ project_access: access, group_access: access }).optional(),
});

export function gitlab(remote: Remote): Host {
  const api = apiOf(remote);
  const root = `/projects/${encodeURIComponent(remote.project)}`;
  const requests = `${root}/merge_requests`;
  return {
    async about() {
      const { archived, merge_requests_access_level, permissions } = await api.get(root, about);
      const levels = Object.values(permissions ?? {}).flatMap((it) => it?.access_level ?? []);
      // A right that comes by a shared group is not listed.
      const mayPush = !levels.length || Math.max(...levels) >= DEVELOPER;
      return { isArchived: archived, takesPulls: merge_requests_access_level !== 'disabled', mayPush };
    },
    async projects() {
      const project = z.object({ path_with_namespace: z.string() });
      return (await api.pages('/projects?membership=true&simple=true', project)).map((it) => it.path_with_namespace);
    },
    async pullsFrom(head) {
      const query = new URLSearchParams({ state: 'all', source_branch: head });
      const found = await api.get(`${requests}?${query}`, z.array(mergeRequest));
      return found.filter((it) => it.source_project_id === it.target_project_id).map(hostedPull);
    },
    async create({ head, base, title, body }) {
      const request = {
        source_branch: head,
        target_branch: base,
        title,
        description: body,
        remove_source_branch: true,
      };
      return hostedPull(await api.call('POST', requests, mergeRequest, request));
    },
    get: async (number) => hostedPull(await api.get(`${requests}/${number}`, mergeRequest)),
    setBody: (number, description) => api.send('PUT', `${requests}/${number}`, { description }),
    close: (number) => api.send('PUT', `${requests}/${number}`, { state_event: 'close' }),
    comments: async (number) =>
      (await api.pages(`${requests}/${number}/notes`, z.object({ body: z.string() }))).map(({ body }) => body),
    comment: (number, body) => api.send('POST', `${requests}/${number}/notes`, { body }),
  };
}
