import type { App, BlockAction, MessageShortcut, RespondFn } from '@slack/bolt';
import { LRUCache } from 'lru-cache';
import type { Router } from '../../src/app/commands/router.ts';
import { ACTIONS } from '../../src/render/slack/blocks.ts';
import { EXPLAIN_SHORTCUT } from '../../src/slack/manifest.ts';
import { messageText } from '../../src/slack/message-text.ts';
import type { SlackChat } from '../../src/slack/slack-chat.ts';
import { readSnippet, type SharedFile } from '../../src/slack/snippets.ts';
import { answerWith, type Send } from './answering.ts';
import { pressButton } from './buttons.ts';
import { unformat } from './command-line.ts';
import { runCommand } from './commands.ts';
import { explain } from './explain.ts';

/** Left to itself, an answer to a press would overwrite the card, and any answer would land outside the thread. */
function through(
  respond: RespondFn,
  thread_ts?: string,
  response_type: 'ephemeral' | 'in_channel' = 'ephemeral',
): Send {
  return ({ text, blocks }) =>
    respond({ text, blocks, response_type, thread_ts, replace_original: false, unfurl_links: false });
}

/** A thread's first message, and a reply that was also sent to the channel, are most likely being read in the channel. */
function threadOf({ ts, thread_ts, subtype }: Record<string, unknown>): string | undefined {
  return typeof thread_ts === 'string' && thread_ts !== ts && subtype !== 'thread_broadcast' ? thread_ts : undefined;
}

/** Each listener acknowledges first, since Slack waits only three seconds. */
export function listen(app: App, router: Router, slack: SlackChat): void {
  app.command(/./, async ({ ack, command, respond }) => {
    await ack();
    const asker = { user: command.user_id, channel: command.channel_id };
    await answerWith(router, through(respond), () => runCommand(router, asker, command.text));
  });

  app.action<BlockAction>(/./, async ({ ack, action, body, respond }) => {
    await ack();
    const asker = { user: body.user.id, channel: body.channel?.id ?? '' };
    const value =
      action.type === 'static_select' ? action.selected_option.value : action.type === 'button' ? action.value : '';
    // Slack keeps no copy of a private answer, so only its container tells where it is.
    const thread = threadOf(body.message ?? body.container);
    await answerWith(router, through(respond, thread), async () => {
      const answer = await pressButton(router, asker, action.action_id, value ?? '');
      if (!action.action_id.startsWith(ACTIONS.share)) return answer;
      await through(respond, thread, 'in_channel')(answer);
      return undefined;
    });
  });

  app.shortcut<MessageShortcut>(
    { callback_id: EXPLAIN_SHORTCUT, type: 'message_action' },
    async ({ ack, shortcut, respond }) => {
      await ack();
      const { message, user, channel } = shortcut;
      const text = unformat(messageText(message));
      const snippet = () => readSnippet(slack, message.files as SharedFile[] | undefined);
      await answerWith(router, through(respond, threadOf(message)), () =>
        explain(router, { user: user.id, channel: channel.id }, text, snippet),
      );
    },
  );

  // Slack sends an event again if its acknowledgement was slow.
  const heard = new LRUCache<string, true>({ max: 1000 });
  app.event('app_mention', async ({ event: { user, channel, ts, thread_ts, text, files, bot_id } }) => {
    if (!user || bot_id || heard.has(channel + ts)) return;
    heard.set(channel + ts, true);
    const words = text.slice(text.indexOf('>', text.indexOf(`<@${slack.identity.userId}`)) + 1).replace(/^[\s:,]+/, '');
    const snippet = () => readSnippet(slack, files as SharedFile[] | undefined);
    const whisper: Send = (message) => slack.whisper(channel, user, thread_ts, message);
    await answerWith(router, whisper, () => runCommand(router, { user, channel, thread: thread_ts }, words, snippet));
  });
}
