import type { IncomingMessage } from 'node:http';
import { setTimeout as delay } from 'node:timers/promises';
import { hasKind, type KubeObject, type Resource } from '../../objects/kinds.ts';
import { SECOND } from '../../text/duration.ts';
import { messageOf } from '../../text/errors.ts';
import { ApiError, type KubeClient } from '../client.ts';
import { WRITERS_NEVER_READ, withoutManagedFields } from '../managed-fields.ts';
import { pathOf } from '../paths.ts';
import { readItems } from './read-items.ts';
import { readLines } from './read-lines.ts';

export interface Sink<T> {
  put(object: T): void;
  remove(object: T): void;
  /** Called around a fresh list: what is not put in between is gone. */
  beginList?(): void;
  endList?(): void;
}

/** "Doing without" is an optional kind that is missing or off limits. */
export type WatchState = 'starting' | 'current' | 'failing' | 'doing-without';

interface WatchOptions {
  resource: Resource;
  namespace?: string;
  /** The server is asked to end each watch after this long, so a connection that outlasts it is dead. */
  renewAfter: number;
  /** The kind may be missing or off limits, and podmedic does without. */
  isOptional?: boolean;
  signal: AbortSignal;
  onTrouble(error: unknown): void;
}

const GRACE = 5 * SECOND;
const LONGEST_BACKOFF = 10 * SECOND;
const RELIST_AFTER_FAILURES = 3;
const MAY_WATCH = { watch: true, fieldSelector: 'metadata.name=podmedic-probe', timeoutSeconds: 1 };

/** Lists, then watches, for ever. The client's informer stops at the first error and never notices silence. */
export class Watch<T extends KubeObject> {
  state: WatchState = 'starting';
  /** When the API server last sent anything. */
  heardAt = 0;
  private version?: string;
  private failures = 0;
  private readonly isAbridged: boolean;

  constructor(
    private readonly client: KubeClient,
    private readonly sink: Sink<T>,
    private readonly options: WatchOptions,
  ) {
    this.isAbridged = WRITERS_NEVER_READ.some((kind) => hasKind(options.resource, kind));
  }

  async run(): Promise<void> {
    const { signal } = this.options;
    while (!signal.aborted) {
      const began = Date.now();
      const wait = await this.listAndWatch().then(
        // A server that closes every watch at once must not be asked in a tight loop.
        () => SECOND - (Date.now() - began),
        (error) => (signal.aborted ? 0 : this.backOff(error)),
      );
      await delay(Math.max(0, wait), undefined, { signal }).catch(() => {});
    }
  }

  private backOff(error: unknown): number {
    const { status, retryAfter = 0 } = error instanceof ApiError ? error : { status: 0 };
    if (status === 410) {
      this.version = undefined;
      return Math.min(LONGEST_BACKOFF, SECOND * this.failures++);
    }
    if (this.options.isOptional && (status === 403 || status === 404)) {
      this.state = 'doing-without';
      this.version = undefined;
      return this.options.renewAfter;
    }
    if (this.state !== 'failing') this.options.onTrouble(error);
    this.state = 'failing';
    // A server that was restored from a backup may never reach the version that we hold.
    if (++this.failures >= RELIST_AFTER_FAILURES) this.version = undefined;
    return Math.max(retryAfter, Math.min(LONGEST_BACKOFF, 250 * 2 ** this.failures) * (0.5 + Math.random() / 2));
  }

  private async listAndWatch(): Promise<void> {
    const { resource, namespace, renewAfter } = this.options;
    const path = pathOf(resource, namespace);
    // Being allowed to list is not enough, and a list that is thrown away costs the most.
    if (this.state === 'doing-without') await this.client.text({ path, query: MAY_WATCH });
    if (this.version === undefined) {
      const { apiVersion, kind } = resource;
      const put = (object: T) => this.hand('put', Object.assign(object, { apiVersion, kind }));
      const read = (response: IncomingMessage) => readItems(response, (json) => this.parse<T>(json), put);
      this.sink.beginList?.();
      this.version = await this.client.eachPage<T>({ path, read }, (rest) => rest.forEach(put));
      this.sink.endList?.();
      this.state = 'current';
    }

    // Only a line or an orderly end proves that the server is there, so after a failure the first watch is short.
    const seconds = this.state === 'failing' ? 1 : Math.ceil(renewAfter / SECOND);
    const query = { watch: true, resourceVersion: this.version, allowWatchBookmarks: true, timeoutSeconds: seconds };
    const hangUp = new AbortController();
    const abort = () => hangUp.abort();
    const watchdog = setTimeout(abort, seconds * SECOND + GRACE);
    this.options.signal.addEventListener('abort', abort);
    try {
      const response = await this.client.open({ path, query, signal: hangUp.signal });
      await readLines(
        response,
        (line) => this.take(this.parse(line)),
        () => watchdog.refresh(),
      );
      this.sawServer();
    } catch (error) {
      if (error instanceof ApiError) throw error;
      throw new ApiError(
        0,
        hangUp.signal.aborted ? 'the API server has gone silent' : `the watch broke off: ${messageOf(error)}`,
      );
    } finally {
      clearTimeout(watchdog);
      this.options.signal.removeEventListener('abort', abort);
    }
  }

  private parse<Parsed>(json: string): Parsed {
    return JSON.parse(this.isAbridged ? withoutManagedFields(json) : json);
  }

  private take({ type, object }: { type: string; object: T & { code?: number; message?: string } }): void {
    if (type === 'ERROR') throw new ApiError(object.code ?? 500, object.message ?? 'the watch failed');
    this.version = object.metadata.resourceVersion;
    this.sawServer();
    if (type !== 'BOOKMARK') this.hand(type === 'DELETED' ? 'remove' : 'put', object);
  }

  private sawServer(): void {
    this.state = 'current';
    this.heardAt = Date.now();
    this.failures = 0;
  }

  /** One object that we cannot digest must not end the watch. */
  private hand(verb: 'put' | 'remove', object: T): void {
    try {
      this.sink[verb](object);
    } catch (error) {
      this.options.onTrouble(error);
    }
  }
}
