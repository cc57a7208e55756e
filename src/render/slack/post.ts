import { alertsOfEpisode } from '../../incident/alerts.ts';
import { isWorthACall } from '../../incident/calls.ts';
import { type Incident, modeOf, muteOf, publicState } from '../../incident/incident.ts';
import { METADATA_TYPES, type Post } from '../../incident/post.ts';
import { shownOffers } from '../../incident/presses.ts';
import { mentionsOf } from '../../incident/root.ts';
import { groupOf } from '../../objects/kinds.ts';
import { keyOf, nameKeyOf, shortName } from '../../objects/ref.ts';
import { unique } from '../../text/words.ts';
import { type Message, type Metadata, say, section } from './blocks.ts';
import { renderCard } from './card.ts';
import { isOpen } from './card-words.ts';
import { renderLine } from './chain.ts';
import type { FixSetting } from './fixes.ts';
import { renderGroup, renderSummary, worstFirst } from './lists.ts';
import { join, link, mention } from './markup.ts';
import { isBroadcast, renderNote } from './notes.ts';

export interface Rendered {
  message: Message;
  /** What must reach Slack promptly when it changes. Everything else can wait for a quiet moment. */
  gist: unknown;
  /** For a post that shows no incident: nothing on it waits for anyone. */
  isResolved?: boolean;
  isBroadcast?: boolean;
  /** A note that is posted in the channel itself. */
  isOutsideThread?: boolean;
}

/** `relatedLink` leads to a card's root or group, or to the card that a notice is about. */
export function renderPost(
  post: Post,
  incidents: Incident[],
  { relatedLink, ...setting }: FixSetting & { relatedLink?: string; hidesLogs?: boolean },
): Rendered | undefined {
  const { id, cluster, content } = post;
  const tagged = (message: Message, payload: Metadata['event_payload']) => ({
    ...message,
    metadata: { event_type: METADATA_TYPES[content.kind], event_payload: payload },
  });
  if (content.kind === 'notice') {
    const text = join([content.text, relatedLink && link(relatedLink, 'See its card.'), mention(content.mention)], ' ');
    return { message: tagged(say(text), { post: id, cluster }), gist: id };
  }

  const open = incidents.filter(isOpen);
  if (content.kind === 'group' || content.kind === 'summary') {
    const message = content.kind === 'group' ? renderGroup(post, content, incidents) : renderSummary(post, incidents);
    const state = open.length ? 'open' : 'resolved';
    const count = incidents.filter(({ ref }) => content.kind === 'summary' || ref.namespace).length;
    const culprit: Metadata['event_payload'] =
      content.kind === 'group' ? { culprit: `${content.culprit.kind}/${content.culprit.name}` } : {};
    return { message: tagged(message, { post: id, cluster, state, count, ...culprit }), gist: [count, open.length] };
  }

  if (content.kind === 'line') {
    const message = renderLine(post, incidents, worstFirst(open)[0]);
    const payload = { post: id, cluster, state: open.length ? 'open' : 'resolved', count: incidents.length };
    return { message: tagged(message, payload), gist: [incidents.length, open.length] };
  }

  const lead = open[0] ?? incidents.at(-1);
  if (!lead) return undefined;
  if (content.kind === 'note') {
    const message = renderNote(content.note, lead);
    if (!message) return undefined;
    // In a thread, @here and @channel notify nobody.
    const isOutsideThread = /<!(?:here|channel)>/.test(JSON.stringify(message));
    const pointer = isOutsideThread && relatedLink && section(link(relatedLink, 'See its card.'));
    const whole = tagged({ ...message, blocks: message.blocks.concat(pointer || []) }, { post: id, cluster });
    return { message: whole, gist: id, isBroadcast: isBroadcast(content.note), isOutsideThread };
  }

  const { ref, fixes, episode, phase } = lead;
  const payload = {
    ...(keyOf(ref) !== nameKeyOf(ref) && { group: groupOf(ref.apiVersion) }),
    incident: id,
    cluster,
    namespace: ref.namespace ?? '',
    object: shortName(ref),
    mode: modeOf(lead),
    state: publicState(lead),
  };
  const card = renderCard(lead, {
    alike: incidents.filter((incident) => incident !== lead),
    relatedLink,
    displaced: post.displaced,
    // Its outage counts as announced, so it calls even if that has eased by the time that Slack takes it.
    calls: post.calls && (!post.shown || isWorthACall(lead)) ? mentionsOf(lead) : undefined,
    ...setting,
  });
  const buttons = [
    shownOffers(lead).map(({ id, delivery }) => (delivery.by === 'command' ? delivery.why : [id, delivery])),
    Object.keys(episode.approvals),
    !!setting.pause,
    fixes.map(({ state, undoUntil, hitch, pull }) => [state, undoUntil, hitch?.why, pull?.doubt]),
  ];
  return {
    message: tagged(card, payload),
    gist: [
      payload,
      episode.number,
      episode.peak,
      episode.takenBy,
      muteOf(lead),
      episode.checkedAt,
      phase.name === 'unexplained',
      buttons,
      lead.affected,
      unique(incidents.flatMap(alertsOfEpisode).map(({ name, ended }) => `${name} ${ended?.how}`)),
      relatedLink,
    ],
  };
}
