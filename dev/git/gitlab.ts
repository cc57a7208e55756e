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

const text = z.string().max(1_000_000);
const newRequest = z.strictObject({
  source_branch: z.string(),
  target_branch: z.string(),
  title: z.string().min(1).max(255),
  description: text.default(''),
  remove_source_branch: z.boolean().optional(),
});
const update = z.strictObject({ description: text.optional(), state_event: z.literal('close').optional() });
const note = z.strictObject({ body: text.min(1) });
const STATES = { open: 'opened', merged: 'merged', closed: 'closed' };

const refuse = (response: Response, status: number, message: string | string[]) =>
  void response.status(status).json({ message });

const pullUrl: Flavour['pullUrl'] = (site, { name }, number) => `${site.url}/${name}/-/merge_requests/${number}`;

/** Of its quick actions, the one whose effect a test can see. */
function obey(pull: Pull, markdown: string): void {
  if (/^\/close\b/im.test(markdown)) pull.state = 'closed';
}

function api(site: Site): Router {
  const requestJson = (project: Project, pull: Pull) => ({
    id: 9000 + pull.number,
    iid: pull.number,
    web_url: pullUrl(site, project, pull.number),
    state: STATES[pull.state],
    title: pull.title,
    description: pull.body,
    source_branch: pull.head,
    target_branch: pull.base,
    source_project_id: pull.isFromFork ? 0 : project.id,
    target_project_id: project.id,
  });

  function projectRoutes(project: Project): Router {
    const routes = Router();
    routes.use(({ method }, response, next) =>
      method !== 'GET' && (project.isArchived || project.isReadOnly) ? refuse(response, 403, '403 Forbidden') : next(),
    );
    routes.get('/', (_request, response) => {
      const permissions = { project_access: null, group_access: { access_level: project.isReadOnly ? 20 : 30 } };
      response.json({
        id: project.id,
        archived: project.isArchived,
        merge_requests_access_level: 'enabled',
        permissions,
      });
    });
    routes.get('/merge_requests', ({ query }, response) => {
      const { state = 'all', source_branch } = query;
      const pulls = project.pulls.filter(
        (pull) => (state === 'all' || STATES[pull.state] === state) && pull.head === (source_branch ?? pull.head),
      );
      response.json(pageOf(pulls.reverse(), query, 20).map((pull) => requestJson(project, pull)));
    });
    routes.post('/merge_requests', async (request, response) => {
      const { data } = newRequest.safeParse(request.body);
      if (!data) return refuse(response, 400, '400 Bad request');
      const { source_branch: head, target_branch: base, title, description: body } = data;
      if (!(await tipOf(project, head)) || !(await tipOf(project, base)))
        return refuse(response, 400, ['does not exist']);
      const other = openPullFor(project, head, base);
      if (other) {
        return refuse(response, 409, [
          `Another open merge request already exists for this source branch: !${other.number}`,
        ]);
      }
      const pull = addPull(project, { head, base, title, body });
      obey(pull, body);
      response.status(201).json(requestJson(project, pull));
    });
    routes.all('/merge_requests/:iid{/:part}', (request, response, next) => {
      const pull = project.pulls[Number(request.params.iid) - 1];
      const call = `${request.method} ${request.params.part ?? 'request'}`;
      if (!pull) return next();
      if (call === 'GET notes') {
        return void response.json(pageOf(pull.comments.toReversed(), request.query, 20).map((body) => ({ body })));
      }
      const [added, changed] = [note.safeParse(request.body).data, update.safeParse(request.body).data];
      if (call === 'POST notes' && added) {
        obey(pull, added.body);
        return void response.status(201).json({ id: pull.comments.push(added.body), body: added.body });
      }
      if (call === 'PUT request' && changed) {
        pull.body = changed.description ?? pull.body;
        obey(pull, changed.state_event ? '/close' : pull.body);
      } else if (call !== 'GET request') return refuse(response, 400, '400 Bad request');
      response.json(requestJson(project, pull));
    });
    return routes;
  }

  const routes = Router();
  routes.use(json({ limit: '2mb' }), (request, response, next) => {
    const token = request.get('private-token') ?? request.get('authorization')?.replace(/^Bearer /, '');
    if (token !== site.token) return refuse(response, 401, '401 Unauthorized');
    if (!site.rateLimitedFor) return next();
    response.status(429).set('retry-after', `${site.rateLimitedFor}`).type('text/plain').send('Retry later\n');
  });
  routes.get('/projects', ({ query }, response) => {
    response.json(pageOf(site.projects, query, 20).map(({ id, name }) => ({ id, path_with_namespace: name })));
  });
  routes.use('/projects/:id', (request, response, next) => {
    const { id } = request.params;
    const project = projectNamed(site, id) ?? site.projects.find(({ formerName }) => formerName === id);
    if (!project) return refuse(response, 404, '404 Project Not Found');
    // A project that has moved can be read by its old path, and not written.
    if (project.formerName === id && request.method !== 'GET') return refuse(response, 405, '405 Method Not Allowed');
    projectRoutes(project)(request, response, next);
  });
  return routes.use((_request, response) => refuse(response, 404, '404 Not found'));
}

export const gitlab: Flavour = {
  apiPath: '/api/v4',
  api,
  pullUrl,
  says: {
    badToken: 'HTTP Basic: Access denied.',
    notFound: "The project you were looking for could not be found or you don't have permission to view it.",
    archived: "You can't push code to an archived project.",
    readOnly: 'You are not allowed to push code to this project.',
    protected: 'GitLab: You are not allowed to push code to protected branches on this project.',
  },
};
