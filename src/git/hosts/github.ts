import { z } from 'zod';
import type { Remote } from '../remote.ts';
import { apiOf, webUrl } from './api.ts';
import type { Host, HostedPull } from './host.ts';

const side = z.object({ ref: z.string(), label: z.string().nullish(), repo: z.object({ id: z.number() }).nullish() });

export const pullSchema = z.object({
  number: z.int(),
  html_url: webUrl,
  state: z.enum(['open', 'closed']),
  merged_at: z.string().nullish(),
  head: side,
  base: side,
});

type Pull = z.output<typeof pullSchema>;

export const isFromItself = ({ head, base }: Pull) => !!head.repo && head.repo.id === base.repo?.id;

export function hostedPull({ number, html_url, state, merged_at, base }: Pull): HostedPull {
  return { number, url: html_url, base: base.ref, state: merged_at ? 'merged' : state };
}

export const named = z.object({ full_name: z.string() }).transform(({ full_name }) => full_name);
export const commentText = z.object({ body: z.string().nullish() }).transform(({ body }) => body ?? '');

const about = z.object({
  archived: z.boolean(),
  has_pull_requests: z.boolean().default(true),
  permissions: z.object({ push: z.boolean(), pull: z.boolean() }).optional(),
});

export function github(remote: Remote, api = apiOf(remote, { accept: 'application/vnd.github+json' })): Host {
  const root = `/repos/${remote.project}`;
  const [owner] = remote.project.split('/');
  return {
    async about() {
      const { archived, has_pull_requests, permissions } = await api.get(root, about);
      // Without even `pull`, the token is an app's, of whose rights this says nothing.
      return { isArchived: archived, takesPulls: has_pull_requests, mayPush: !permissions?.pull || permissions.push };
    },
    projects: () => api.pages('/user/repos', named),
    async pullsFrom(head) {
      const query = new URLSearchParams({ state: 'all', head: `${owner}:${head}` });
      const pulls = await api.get(`${root}/pulls?${query}`, z.array(pullSchema));
      return pulls.filter((pull) => pull.head.ref === head && isFromItself(pull)).map(hostedPull);
    },
    create: async (pull) => hostedPull(await api.call('POST', `${root}/pulls`, pullSchema, pull)),
    get: async (number) => hostedPull(await api.get(`${root}/pulls/${number}`, pullSchema)),
    setBody: (number, body) => api.send('PATCH', `${root}/pulls/${number}`, { body }),
    close: (number) => api.send('PATCH', `${root}/pulls/${number}`, { state: 'closed' }),
    comments: (number) => api.pages(`${root}/issues/${number}/comments`, commentText),
    comment: (number, body) => api.send('POST', `${root}/issues/${number}/comments`, { body }),
  };
}
