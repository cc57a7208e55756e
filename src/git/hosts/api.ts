import { z } from 'zod';
import { bodyWithin, jsonIn } from '../../gitops/http-body.ts';
import { HOUR, SECOND } from '../../text/duration.ts';
import { rootMessageOf } from '../../text/errors.ts';
import { GitError } from '../errors.ts';
import { MEGABYTE } from '../limits.ts';
import { explain } from '../refusals.ts';
import { type Remote, tokenOf } from '../remote.ts';

const LONGEST_ANSWER = 20 * MEGABYTE;
const PAGE = 100;
const MOST_PAGES = 20;

/** It goes on a card as a link. */
export const webUrl = z.string().regex(/^https?:\/\/[^\s|<>]+$/);

const complaint = z.object({
  message: z.unknown().optional(),
  error: z.unknown().optional(),
  error_description: z.unknown().optional(),
  errors: z.unknown().optional(),
});

export function apiOf(remote: Remote, headers: Record<string, string> = {}) {
  async function call<T>(method: string, path: string, schema: z.ZodType<T>, body?: object): Promise<T> {
    const { response, text } = await exchange(remote, path, {
      method,
      headers: {
        accept: 'application/json',
        'user-agent': 'podmedic',
        authorization: `Bearer ${tokenOf(remote)}`,
        ...(body && { 'content-type': 'application/json' }),
        ...headers,
      },
      body: body && JSON.stringify(body),
    });
    const { ok, status } = response;
    if (!ok) throw explain(remote, { status, said: complaintIn(text), retryAfter: waitAskedBy(response.headers) });
    const answer = schema.safeParse(jsonIn(text));
    if (answer.success) return answer.data;
    throw new GitError(
      'refused',
      `${remote.apiUrl} does not answer as ${remote.rule.host} does: check host and apiUrl`,
    );
  }

  return {
    call,
    get: <T>(path: string, schema: z.ZodType<T>) => call('GET', path, schema),
    send: async (method: string, path: string, body: object) => void (await call(method, path, z.object({}), body)),
    /** By number, since a Link header could lead anywhere. */
    async pages<T>(path: string, item: z.ZodType<T>): Promise<T[]> {
      const items: T[] = [];
      for (let page = 1; page <= MOST_PAGES && items.length === (page - 1) * PAGE; page++) {
        const query = `${path.includes('?') ? '&' : '?'}per_page=${PAGE}&page=${page}`;
        items.push(...(await call('GET', path + query, z.array(item))));
      }
      return items;
    },
  };
}

async function exchange(remote: Remote, path: string, request: RequestInit) {
  try {
    const signal = AbortSignal.timeout(remote.limits.answer);
    const response = await fetch(remote.apiUrl + path, { ...request, redirect: 'manual', signal });
    const body = await bodyWithin(response, LONGEST_ANSWER);
    if (!body) throw new Error('its answer is too long');
    return { response, text: body.toString() };
  } catch (error) {
    const said = rootMessageOf(error);
    throw explain(remote, { said }, /certificate/i.test(said) ? 'untrusted' : 'down');
  }
}

/** Nothing for a page of HTML, which a proxy wrote. */
function complaintIn(text: string): string {
  const wordsOf = (value: unknown): string[] =>
    typeof value === 'string' ? [value] : Object.values(value ?? {}).flatMap(wordsOf);
  return wordsOf(complaint.safeParse(jsonIn(text)).data).join(' ');
}

/** A time is measured from the host's own clock. */
function waitAskedBy(headers: Headers): number | undefined {
  const now = Date.parse(headers.get('date') ?? '') || Date.now();
  const after = headers.get('retry-after');
  const limit = (name: string) => headers.get(`x-ratelimit-${name}`) ?? headers.get(`ratelimit-${name}`) ?? undefined;
  const untilReset = limit('remaining') === '0' ? Number(limit('reset')) * SECOND - now : Number.NaN;
  const wait = after ? (/^\d+$/.test(after) ? Number(after) * SECOND : Date.parse(after) - now) : untilReset;
  return Number.isNaN(wait) ? undefined : Math.min(Math.max(wait, SECOND), HOUR);
}
