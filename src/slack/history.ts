import type { WebClient } from '@slack/web-api';
import { LRUCache } from 'lru-cache';
import type { Posted, Thread } from '../app/chat.ts';
import type { Metadata } from '../render/slack/blocks.ts';
import { DAY, HOUR, MINUTE, SECOND } from '../text/duration.ts';
import { calling, isFinal } from './errors.ts';
import type { BotIdentity } from './slack-chat.ts';

export type OwnMessage = Posted & { metadata: Metadata };

/** How far the reading of one stretch of a channel has come. */
interface Scan {
  since: number;
  startedAt: number;
  cursor?: string;
  pages: number;
  messages: number;
  own: OwnMessage[];
}

/** Slack's pages are often not full, so it is the messages that count. */
const MOST = { messages: 1000, pages: 20 };

/** Finds the bot's own messages. A reading that Slack interrupts goes on from its page when it is asked for again. */
export class History {
  private readonly interrupted = new LRUCache<string, Scan>({ max: 200, ttl: 15 * MINUTE });

  constructor(
    private readonly client: WebClient,
    private readonly identity: BotIdentity,
  ) {}

  async ownMessages(channel: string, since: number, thread?: Thread): Promise<OwnMessage[]> {
    const { scopes = [] } = this.identity;
    if (scopes.length && !scopes.some((scope) => scope.endsWith(':history'))) return [];
    const key = `${channel} ${thread?.ts} ${Math.round((Date.now() - since) / DAY)}`;
    const earlier = this.interrupted.get(key);
    const isResumed = earlier && earlier.since <= since && since - earlier.since < HOUR;
    const scan = isResumed ? earlier : newScan(since);
    const meanwhile = newScan(scan.startedAt - MINUTE);
    this.interrupted.delete(key);
    try {
      await this.read(scan, channel, thread);
      if (isResumed) await this.read(meanwhile, channel, thread);
    } catch (error) {
      // Where history can't be had at all, a rare duplicate is better than a loss.
      if (!isFinal(error)) {
        if (scan.pages) this.interrupted.set(key, scan);
        throw error;
      }
    }
    const byTime = new Map([...scan.own, ...meanwhile.own].map((message) => [message.ts, message]));
    return [...byTime.values()].sort((a, b) => Number(b.ts) - Number(a.ts));
  }

  private async read(scan: Scan, channel: string, thread: Thread | undefined): Promise<void> {
    const { conversations } = this.client;
    const seconds = (time: number) => String(Math.floor(time / SECOND));
    // With no `latest`, Slack starts at the oldest end. It is ahead of now, as our clock may be behind.
    const stretch = { channel, oldest: seconds(scan.since), latest: seconds(scan.startedAt + DAY) };
    while (!scan.pages || (scan.cursor && scan.messages < MOST.messages && scan.pages < MOST.pages)) {
      const query = { ...stretch, include_all_metadata: true, limit: 999, cursor: scan.cursor };
      const { messages = [], response_metadata } = await (thread
        ? calling(conversations.replies({ ...query, ts: thread.ts }))
        : calling(conversations.history(query)));
      for (const { bot_id, user, ts, metadata } of messages) {
        // Any app can write our metadata, but none can write as our bot.
        const isOurs = bot_id === this.identity.botId || user === this.identity.userId;
        if (isOurs && ts && metadata?.event_type?.startsWith('podmedic_')) {
          scan.own.push({ channel, ts, metadata: metadata as Metadata });
        }
      }
      scan.cursor = response_metadata?.next_cursor;
      scan.messages += messages.length;
      scan.pages++;
    }
  }
}

function newScan(since: number): Scan {
  return { since, startedAt: Date.now(), pages: 0, messages: 0, own: [] };
}
