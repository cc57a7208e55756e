import { createHash } from 'node:crypto';
import { shownUrl } from '../../policy/git-address.ts';
import { MINUTE } from '../../text/duration.ts';
import { rootMessageOf } from '../../text/errors.ts';
import { bodyWithin } from '../http-body.ts';
import { Obstacle } from '../obstacle.ts';

export interface Login {
  username?: string;
  password?: string;
}

/** Nothing for a URL that the config doesn't list. */
export type ChartAccess = (url: string) => Login | undefined;

/** The headers for a URL, or nothing if it may not be contacted. */
export type Gate = (url: URL) => Record<string, string> | undefined;

export interface Answer {
  url: URL;
  status: number;
  headers: Headers;
  body: Buffer;
}

export const LARGEST_CHART = 20_000_000;
const MOST_REDIRECTS = 5;

export function headersFor(login: Login | undefined): Record<string, string> | undefined {
  if (!login?.password) return login && {};
  return { authorization: `Basic ${Buffer.from(`${login.username ?? ''}:${login.password}`).toString('base64')}` };
}

export const notListed = (url: string) => new Obstacle('refused', `${shownUrl(url)} is not listed in git.charts`);

export function urlOf(text: string, base?: URL): URL {
  const url = URL.parse(text, base?.href);
  if (!url || !/^https?:$/.test(url.protocol)) throw notListed(text);
  url.username = url.password = url.hash = '';
  return url;
}

/** Asks the gate at every redirect, so that each host gets its own credentials and no other's. */
export async function download(first: URL, gate: Gate, largest: number): Promise<Answer> {
  const signal = AbortSignal.timeout(MINUTE);
  let url = first;
  try {
    for (let hops = 0; hops <= MOST_REDIRECTS; hops++) {
      const headers = gate(url);
      if (!headers) throw notListed(url.href);
      const response = await fetch(url, { headers, signal, redirect: 'manual' });
      const location = response.status >= 300 && response.status < 400 && response.headers.get('location');
      if (!location)
        return { url, status: response.status, headers: response.headers, body: await bodyOf(response, largest) };
      await response.body?.cancel();
      url = urlOf(location, url);
    }
  } catch (error) {
    if (error instanceof Obstacle) throw error;
    throw new Obstacle('outage', `${url.host} can't be reached (${rootMessageOf(error).trim().slice(0, 200)})`);
  }
  throw new Obstacle('broken', `${shownUrl(first.href)} redirects over ${MOST_REDIRECTS} times`);
}

async function bodyOf(response: Response, largest: number): Promise<Buffer> {
  const body = await bodyWithin(response, largest);
  if (!body) throw new Obstacle('limit', `${shownUrl(response.url)} is larger than ${largest / 1e6} MB`);
  return body;
}

export function contentOf({ url, status, body }: Answer, digest?: string): Buffer {
  const shown = shownUrl(url.href);
  if (status === 401 || status === 403) {
    throw new Obstacle('refused', `${shown} answered ${status}: check the chart's name, and the login in git.charts`);
  }
  if (status !== 200)
    throw new Obstacle(status === 429 || status >= 500 ? 'outage' : 'broken', `${shown} answered ${status}`);
  if (digest && createHash('sha256').update(body).digest('hex') !== digest.replace(/^sha256:/, '')) {
    throw new Obstacle('broken', `${shown} does not match its digest`);
  }
  return body;
}
