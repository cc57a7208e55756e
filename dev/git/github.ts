import { json, type Response, Router } from 'express';
import { z } from 'zod';
import {
  addPull,
  type Flavour,
  openPullFor,
  type Project,
  type Pull,
  pageOf,
  projectNamed,
  type Site,
  tipOf,
} from './model.ts';

const body = z.string().max(65_536);
const newPull = z.strictObject({ title: z.string().min(1).max(256), head: z.string(), base: z.string(), body });
const update = z.strictObject({ body: body.optional(), state: z.enum(['open', 'closed']).optional() });

const refuse = (response: Response, status: number, message: string, errors?: object[]) =>
  void response.status(status).json({ message, errors, documentation_url: 'https://docs.github.com/rest' });
const invalid = (response: Response, error: object) => refuse(response, 422, 'Validation Failed', [error]);

const pullUrl: Flavour['pullUrl'] = (site, { name }, number) => `${site.url}/${name}/pull/${number}`;

const repositoryJson = ({ id, name, isArchived, isReadOnly }: Project) => ({
  id,
  full_name: name,
  archived: isArchived,
  permissions: { admin: false, push: !isReadOnly, pull: true },
});

const labelOf = ({ name }: Project, pull: Pull) => `${pull.isFromFork ? 'fork' : name.split('/')[0]}:${pull.head}`;

function api(site: Site): Router {
  const pullJson = (project: Project, pull: Pull) => ({
    id: 9000 + pull.number,
    number: pull.number,
    html_url: pullUrl(site, project, pull.number),
    state: pull.state === 'open' ? 'open' : 'closed',
    title: pull.title,
    body: pull.body,
    merged_at: pull.state === 'merged' ? new Date().toISOString() : null,
    head: { ref: pull.head, label: labelOf(project, pull), repo: { id: pull.isFromFork ? 0 : project.id } },
    base: { ref: pull.base, label: `${project.name.split('/')[0]}:${pull.base}`, repo: { id: project.id } },
  });

  function repositoryRoutes(project: Project): Router {
    const routes = Router();
    routes.use((request, response, next) => {
      if (request.method === 'GET') return next();
      if (project.isArchived) return refuse(response, 403, 'Repository was archived so is read-only.');
      return project.isReadOnly ? refuse(response, 403, 'Resource not accessible by personal access token') : next();
    });
    routes.get('/', (_request, response) => void response.json(repositoryJson(project)));
    routes.get('/pulls', ({ query }, response) => {
      const { state = 'open', head } = query;
      // A head without its owner filters nothing.
      const isFromHead = (pull: Pull) =>
        !String(head).includes(':') || labelOf(project, pull).toLowerCase() === String(head).toLowerCase();
      const pulls = project.pulls.filter(isFromHead).map((pull) => pullJson(project, pull));
      response.json(pageOf(pulls.filter((pull) => state === 'all' || pull.state === state).reverse(), query, 30));
    });
    routes.post('/pulls', async (request, response) => {
      const { data } = newPull.safeParse(request.body);
      if (!data) return refuse(response, 422, 'Invalid request.');
      for (const field of ['head', 'base'] as const) {
        if (!(await tipOf(project, data[field]))) return invalid(response, { field, code: 'invalid' });
      }
      if (openPullFor(project, data.head, data.base)) {
        return invalid(response, { code: 'custom', message: `A pull request already exists for ${data.head}.` });
      }
      response.status(201).json(pullJson(project, addPull(project, data)));
    });
    routes.all(['/pulls/:number', '/issues/:number/comments'], (request, response, next) => {
      const pull = project.pulls[Number(request.params.number) - 1];
      const call = `${request.method} ${request.path.split('/')[1]}`;
      if (!pull) return next();
      if (call === 'GET pulls') return void response.json(pullJson(project, pull));
      if (call === 'GET issues')
        return void response.json(pageOf(pull.comments, request.query, 30).map((body) => ({ body })));
      const { data } = update.safeParse(request.body);
      if (call === 'POST issues' && data?.body) pull.comments.push(data.body);
      else if (call === 'PATCH pulls' && data && !(data.state && pull.state === 'merged')) Object.assign(pull, data);
      else return invalid(response, { code: 'invalid' });
      if (call === 'POST issues') response.status(201).json({ id: pull.comments.length, body: data.body });
      else response.json(pullJson(project, pull));
    });
    return routes;
  }

  const routes = Router();
  routes.use(json({ limit: '1mb' }), (request, response, next) => {
    if (!request.get('user-agent')) return refuse(response, 403, 'Request forbidden by administrative rules.');
    if (![`Bearer ${site.token}`, `token ${site.token}`].includes(request.get('authorization') ?? '')) {
      return refuse(response, 401, 'Bad credentials');
    }
    const reset = Math.floor(Date.now() / 1000) + (site.rateLimitedFor ?? 3600);
    response.set({ 'x-ratelimit-remaining': site.rateLimitedFor ? '0' : '4999', 'x-ratelimit-reset': `${reset}` });
    return site.rateLimitedFor ? refuse(response, 403, 'API rate limit exceeded for user ID 1.') : next();
  });
  routes.get(
    '/user/repos',
    ({ query }, response) => void response.json(pageOf(site.projects, query, 30).map(repositoryJson)),
  );
  routes.use('/repos/:owner/:name', (request, response, next) => {
    const name = `${request.params.owner}/${request.params.name}`;
    const renamed = site.projects.find(({ formerName }) => formerName === name);
    if (renamed) return response.redirect(301, `${site.url}/api/v3/repositories/${renamed.id}${request.url}`);
    const project = projectNamed(site, name);
    return project ? repositoryRoutes(project)(request, response, next) : next();
  });
  return routes.use((_request, response) => refuse(response, 404, 'Not Found'));
}

/** As GitHub Enterprise Server lays out its addresses. */
export const github: Flavour = {
  apiPath: '/api/v3',
  api,
  pullUrl,
  says: {
    badToken: 'Invalid username or token.',
    notFound: 'Repository not found.',
    archived: 'This repository was archived so it is read-only.',
    readOnly: 'Write access to repository not granted.',
    protected: 'error: GH013: Repository rule violations found for $ref.',
  },
};
