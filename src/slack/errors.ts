import { WebAPIHTTPError, WebAPIPlatformError, WebAPIRateLimitedError } from '@slack/web-api';
import { ChatError } from '../app/chat.ts';
import { SECOND } from '../text/duration.ts';

export const NOT_SLACK = "with a page that is not Slack's";

const KINDS: [ChatError['kind'], RegExp][] = [
  ['wait', /^rate_?limited$/],
  ['transient', /^(fatal_error|internal_error|service_unavailable|request_timeout|team_added_to_org)$/],
  ['channel', /^(not_in_channel|channel_not_found|is_archived|is_inactive|restricted_action\w*)$/],
  // An organisation's rules and keys can close one channel and leave the others open.
  ['channel', /^((ekm_)?access_denied|team_access_not_granted|posting_to_general_channel_denied)$/],
  ['message', /^(message_not_found|thread_not_found|edit_window_closed|cant_update_message|cannot_reply_to_message)$/],
  ['content', /^(invalid_blocks\w*|msg_too_long|msg_blocks_too_long|metadata_too_large)$/],
];

function toChatError(error: unknown): ChatError {
  if (error instanceof ChatError) return error;
  if (error instanceof WebAPIRateLimitedError) return new ChatError('wait', 'ratelimited', error.retryAfter * SECOND);
  if (error instanceof WebAPIHTTPError) {
    // A gateway that doesn't pass a method on will not do so later either, and alerts must not wait for it.
    return new ChatError(error.statusCode === 404 ? 'refused' : 'transient', `HTTP ${error.statusCode}`);
  }
  if (!(error instanceof WebAPIPlatformError))
    return Object.assign(new ChatError('transient', 'nothing'), { cause: error });
  const code = error.data.error;
  // The client takes any body that is not JSON for the name of an error.
  if (!/^\w{1,80}$/.test(code ?? '')) return new ChatError('transient', NOT_SLACK);
  return new ChatError(KINDS.find(([, codes]) => codes.test(code))?.[0] ?? 'refused', code);
}

/** Slack has given its answer, and would give the same again. */
export function isFinal(error: unknown): error is ChatError {
  return error instanceof ChatError && error.kind !== 'wait' && error.kind !== 'transient';
}

/** Makes a call, and throws only ChatErrors. */
export function calling<T>(call: Promise<T>): Promise<T> {
  return call.catch((error) => {
    throw toChatError(error);
  });
}
