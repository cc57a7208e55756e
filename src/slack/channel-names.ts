import type { WebClient } from '@slack/web-api';
import type { ChatError } from '../app/chat.ts';
import { MINUTE, SECOND } from '../text/duration.ts';
import { calling, isFinal } from './errors.ts';

export const CHANNEL_ID = /^[CGD][A-Z0-9_]+$/;

/** Where the ids that names had are kept over a restart. */
export interface ChannelMemory {
  load(): Promise<Record<string, string>>;
  save(name: string, id: string): Promise<unknown>;
}

interface Query {
  types: string;
  team_id?: string;
  cursor?: string;
}

interface Page {
  channels?: { id?: string; name?: string }[];
  response_metadata?: { next_cursor?: string };
}

const TYPES = ['public_channel', 'private_channel'];

/** One of Slack's lists of channels. It is read only as far as a name needs, and a rate limit only pauses it. */
class Listing {
  private ids = new Map<string, string>();
  private unread: Query[] = [];
  private hasGaps = true;
  private readAgainAt = 0;
  private turn: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly read: (query: Query) => Promise<Page>,
    private readonly teams: (string | undefined)[],
    private readonly lifetime: number,
  ) {}

  get isWhole(): boolean {
    return !this.unread.length && !this.hasGaps;
  }

  find(name: string, { fresh = false } = {}): Promise<string | undefined> {
    const found = this.turn.then(async () => {
      if (fresh && Date.now() >= this.readAgainAt) this.startOver();
      if (!this.ids.has(name) && !this.unread.length && Date.now() >= this.readAgainAt) this.startOver();
      while (!this.ids.has(name) && this.unread[0] && Date.now() >= this.readAgainAt)
        await this.readPage(this.unread[0]);
      return this.ids.get(name);
    });
    this.turn = found;
    return found;
  }

  private startOver(): void {
    this.ids = new Map();
    this.hasGaps = false;
    this.unread = this.teams.map((team_id) => ({ team_id, types: TYPES.join() }));
  }

  private async readPage(query: Query): Promise<void> {
    try {
      const { channels = [], response_metadata } = await calling(this.read(query));
      for (const { id, name } of channels) if (id && name) this.ids.set(name, id);
      query.cursor = response_metadata?.next_cursor;
      if (!query.cursor) this.unread.shift();
    } catch (error) {
      if (!isFinal(error)) {
        this.readAgainAt = Date.now() + ((error as ChatError).retryAfter || SECOND);
        return;
      }
      // The app may have the scope for one type alone.
      const singly = error.code === 'missing_scope' && query.types.includes(',') ? TYPES : [];
      this.unread.splice(0, 1, ...singly.map((types) => ({ team_id: query.team_id, types })));
      this.hasGaps = true;
    }
    if (!this.unread.length) this.readAgainAt = Date.now() + this.lifetime;
  }
}

/** Turns the names in the config into ids. A name keeps its channel through a renaming, until that channel is closed. */
export class ChannelNames {
  private readonly joined: Listing;
  private readonly all: Listing;
  private readonly ids = new Map<string, string>();
  private readonly closed = new Set<string>();
  private earlier = new Map<string, string>();
  private memory?: ChannelMemory;

  /** `teams` are the workspaces of an org-wide token, or just undefined. */
  constructor(client: WebClient, teams: (string | undefined)[]) {
    const limit = 999;
    this.joined = new Listing((query) => client.users.conversations({ ...query, limit }), teams, 10 * SECOND);
    this.all = new Listing((query) => client.conversations.list({ ...query, limit }), teams, 5 * MINUTE);
  }

  async keepIn(memory: ChannelMemory): Promise<void> {
    this.memory = memory;
    this.earlier = new Map(Object.entries(await memory.load()));
  }

  /** A name that cannot be looked up is returned as it is. */
  async idOf(name: string): Promise<string> {
    if (CHANNEL_ID.test(name)) return name;
    const known = this.ids.get(name);
    if (known && !this.closed.delete(name)) return known;
    // The bot is in few channels, while a workspace may have more than Slack will list in a minute.
    const joined = await this.joined.find(name, { fresh: !!known });
    const id = joined ?? known ?? this.earlier.get(name) ?? (await this.all.find(name));
    if (id) this.bind(name, id);
    return id ?? name;
  }

  knownIdOf(name: string): string {
    return this.ids.get(name) ?? name;
  }

  bind(name: string, id: string): void {
    if (name === id || this.ids.get(name) === id) return;
    this.ids.set(name, id);
    // Without it, the name is only looked up again after a restart.
    this.memory?.save(name, id).catch(() => {});
  }

  /** After Slack refused a channel: another may have taken over its name. */
  doubt(id: string): void {
    for (const [name, known] of this.ids) if (known === id) this.closed.add(name);
  }

  /** The name by which the config knows a channel that is now called something else. */
  async formerName(id: string, presentName: string | undefined): Promise<string | undefined> {
    for (const [name, known] of [...this.ids, ...this.earlier]) {
      if (known === id && name !== presentName && (await this.idOf(name)) === id) return name;
    }
    return undefined;
  }

  /** False only if every channel could be listed and this is not among them. */
  async mayExist(name: string): Promise<boolean> {
    return CHANNEL_ID.test(await this.idOf(name)) || !this.all.isWhole;
  }
}
