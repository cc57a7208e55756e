import http, { type Agent, type IncomingMessage } from 'node:http';
import https from 'node:https';
import { finished } from 'node:stream/promises';
import { setTimeout as delay } from 'node:timers/promises';
import PQueue from 'p-queue';
import { SECOND } from '../text/duration.ts';
import { messageOf } from '../text/errors.ts';
import { ClockLag } from './clock-lag.ts';
import { Credentials } from './credentials.ts';
import type { ClusterAddress } from './kubeconfig.ts';

export interface ApiRequest {
  method?: 'GET' | 'POST' | 'PUT' | 'PATCH' | 'DELETE';
  path: string;
  query?: Record<string, string | number | boolean | undefined>;
  body?: unknown;
  contentType?: string;
  accept?: string;
  signal?: AbortSignal;
  /** Takes part of the answer as it arrives, and returns the rest. */
  read?(response: IncomingMessage): Promise<string>;
}

/** `status` is 0 when there was no answer at all. */
export class ApiError extends Error {
  constructor(
    readonly status: number,
    message: string,
    readonly retryAfter?: number,
  ) {
    super(message);
  }

  /** Asking again later may work. */
  get isTransient(): boolean {
    return this.status === 0 || this.status === 401 || this.status === 429 || this.status >= 500;
  }
}

export function hasStatus(error: unknown, ...statuses: number[]): boolean {
  return error instanceof ApiError && statuses.includes(error.status);
}

const TIMEOUT = 15 * SECOND;
const LONGEST_RETRY_AFTER = 20 * SECOND;
const PAGE_SIZE = 500;
const UNAUTHORIZED = "the API server does not accept the kubeconfig's credentials (401 Unauthorized)";
/** A paused socket then stops reading at once, and the kernel collects what comes. Watches rely on that. */
const SOCKET_OPTIONS = { highWaterMark: 1 };

export class KubeClient {
  readonly clockLag = new ClockLag();
  private readonly credentials: Credentials;
  private readonly turns: PQueue;
  private readonly priority: number = 0;

  constructor(address: ClusterAddress, requestsPerSecond = 50) {
    this.credentials = new Credentials(address);
    this.turns = new PQueue({ intervalCap: requestsPerSecond, interval: SECOND });
  }

  /** The same connections and rate limit, for requests that go ahead of the others. */
  urgent(): KubeClient {
    return Object.assign(Object.create(this), { priority: 1 });
  }

  async request<T>(request: ApiRequest): Promise<T> {
    return JSON.parse(await this.text(request)) as T;
  }

  /** A read is tried once more after passing trouble. A write never is: only its caller knows whether that is safe. */
  async text(request: ApiRequest, retries = (request.method ?? 'GET') === 'GET' ? 1 : 0): Promise<string> {
    try {
      return await (request.read ?? text)(await this.open({ signal: AbortSignal.timeout(TIMEOUT), ...request }));
    } catch (cause) {
      const error = cause instanceof ApiError ? cause : new ApiError(0, `the answer broke off: ${messageOf(cause)}`);
      const wait = error.retryAfter ?? 0;
      if (!retries || !error.isTransient || wait > LONGEST_RETRY_AFTER) throw error;
      await delay(wait);
      return this.text(request, retries - 1);
    }
  }

  /** Hands over one page at a time, so that the caller can keep less than it was sent. Returns the list's version. */
  async eachPage<T extends object>(request: ApiRequest, take: (items: T[]) => void): Promise<string> {
    type Page = { kind: string; apiVersion: string; items?: T[]; metadata: Record<string, string | undefined> };
    let page: Page | undefined;
    do {
      const query = { ...request.query, limit: PAGE_SIZE, continue: page?.metadata.continue };
      page = await this.request<Page>({ ...request, query });
      const type = { apiVersion: page.apiVersion, kind: page.kind.replace(/List$/, '') };
      take((page.items ?? []).map((item) => Object.assign(item, type)));
    } while (page.metadata.continue);
    return page.metadata.resourceVersion ?? '';
  }

  /** Resolves once a successful answer begins. */
  async open({ method, path, query = {}, body, contentType, accept, signal }: ApiRequest): Promise<IncomingMessage> {
    // As in Kubernetes' own client, a watch takes no turn.
    if (!query.watch) await this.turns.add(() => undefined, { priority: this.priority });
    const { server, options } = await this.credentials.current().catch((error) => {
      throw new ApiError(0, messageOf(error));
    });
    const url = new URL(server + path);
    for (const [name, value] of Object.entries(query)) if (value !== undefined) url.searchParams.set(name, `${value}`);
    const payload = body === undefined ? '' : JSON.stringify(body);
    const headers = {
      ...options.headers,
      'user-agent': 'podmedic',
      accept: accept ?? 'application/json, */*',
      ...(payload && {
        'content-type': contentType ?? 'application/json',
        'content-length': Buffer.byteLength(payload),
      }),
    };
    const askedAt = Date.now();
    const response = await new Promise<IncomingMessage>((resolve, reject) => {
      (url.protocol === 'http:' ? http : https)
        .request(url, { ...options, ...SOCKET_OPTIONS, method, headers, signal }, resolve)
        .on('error', (error: NodeJS.ErrnoException) => {
          dropIdleConnections(options.agent as Agent);
          const why = error.name === 'AbortError' ? 'no answer in time' : error.message || error.code;
          reject(new ApiError(0, `cannot reach the API server at ${url.origin}: ${why}`));
        })
        .end(payload);
    });
    this.clockLag.note(response.headers.date, askedAt, Date.now());
    const status = response.statusCode ?? 0;
    if (status < 300) return response;
    if (status === 401) this.credentials.distrust();
    const refusal = refusalIn(await text(response).catch(() => ''));
    // A load balancer with nothing behind it may answer 404, and that must never read as "deleted".
    if (status === 404 && !refusal && !response.headers['audit-id'])
      throw new ApiError(0, `${url.origin} answered 404, but not as an API server does`);
    const retryAfter = Number(response.headers['retry-after']) * SECOND || undefined;
    throw new ApiError(
      status,
      status === 401 ? UNAUTHORIZED : (refusal ?? `the API server answered ${status}`),
      retryAfter,
    );
  }
}

/** Decoding a page of pods at once takes a fraction of the time that it takes piece by piece. */
async function text(response: IncomingMessage): Promise<string> {
  const chunks: Buffer[] = [];
  await finished(response.on('data', (chunk) => chunks.push(chunk)));
  return Buffer.concat(chunks).toString();
}

/** When one connection has died the others often have too, and each would cost a timeout to find out. */
function dropIdleConnections({ freeSockets }: Agent): void {
  for (const socket of Object.values(freeSockets).flat()) socket?.destroy();
}

function refusalIn(body: string): string | undefined {
  try {
    const { kind, message } = JSON.parse(body) as { kind?: string; message?: string };
    return kind === 'Status' ? message : undefined;
  } catch {
    return undefined;
  }
}
