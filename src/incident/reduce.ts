import type { Waits } from '../policy/config.ts';
import { HOUR } from '../text/duration.ts';
import { hearAlert } from './alerts.ts';
import { announce, markAnnounced } from './calls.ts';
import { chronicle } from './chronicle.ts';
import { type IncidentEffect, type IncidentEvent, type IncidentStep, noting, type Transition } from './events.ts';
import { type Incident, isActive, isLive, modeOf } from './incident.ts';
import { observe } from './observe.ts';
import { culpritKey, lineIdOf } from './post.ts';
import { withFixEvent } from './presses.ts';

/** The only code that changes an incident: an event in, the next state and its effects out. */
export function reduceIncident(
  current: Incident | undefined,
  event: IncidentEvent,
  now: number,
  waits: Waits,
): IncidentStep {
  if (event.type === 'recovered-from-card' && !current) return { state: event.incident, effects: [] };
  const incident = current ?? ('first' in event ? event.first : undefined);
  if (!incident) return { state: undefined, effects: [], refusal: { why: 'podmedic has forgotten its incident' } };

  const step = transition(incident, event, now, waits);
  if (!step.state || step.refusal) return step;
  const moved = leaveUnfitPost(step.state);
  // Only what has just been seen may call anybody, and whether a new post has done so is known once it is placed.
  const mayCall = event.type === 'observed' || event.type === 'placed';
  const called = mayCall ? announce(moved.state, now, waits) : { state: moved.state, effects: [] };
  const told = chronicle(incident, called.state, event, now);
  const publish: IncidentEffect[] = isWorthPublishing(current, told.state, event) ? [{ type: 'publish' }] : [];
  const effects = [...step.effects, ...moved.effects, ...called.effects, ...told.effects];
  const isNote = ({ type }: IncidentEffect) => type === 'note';
  // A note goes under the post, so it follows the publishing.
  return {
    state: told.state,
    effects: [...effects.filter((it) => !isNote(it)), ...publish, ...effects.filter(isNote)],
  };
}

function transition(incident: Incident, event: IncidentEvent, now: number, waits: Waits): IncidentStep {
  const only = (changes: Partial<Incident>): Transition => ({ state: { ...incident, ...changes }, effects: [] });
  const inEpisode = (changes: Partial<Incident['episode']>) =>
    isActive(incident)
      ? only({ episode: { ...incident.episode, ...changes } })
      : { ...only({}), refusal: { why: 'It has resolved already.' } };
  switch (event.type) {
    case 'observed':
      return observe(incident, event.observation, waits);
    case 'alerted':
      return hearAlert(incident, event.alert, now);
    case 'placed':
      return placed(incident, event, now, waits);
    case 'withdrawn':
      if (incident.post?.id !== event.post) return only({});
      return only({ post: undefined, episode: { ...incident.episode, isAnnounced: undefined } });
    case 'grouped': {
      const left = incident.group?.post === event.group?.post ? undefined : incident.group?.post;
      return { ...only({ group: event.group }), effects: left ? [{ type: 'redraw-post', post: left }] : [] };
    }
    case 'taken':
      return inEpisode({ takenBy: event.by });
    case 'released':
      return inEpisode({
        takenBy: undefined,
        remindAt: incident.episode.peak === 'outage' ? now + waits.reminder : undefined,
      });
    case 'muted':
      return event.mute.until
        ? only({ mute: event.mute, episode: { ...incident.episode, mute: undefined } })
        : inEpisode({ mute: event.mute });
    case 'unmuted':
      return only({ episode: { ...incident.episode, mute: undefined } });
    case 'checked':
      return only({ episode: { ...incident.episode, checkedAt: now } });
    case 'wanted':
      return only({ isWanted: isLive(incident) || undefined });
    case 'pressed':
    case 'approval-asked':
    case 'fix-changed':
      return withFixEvent(incident, event, now);
    case 'recovered-from-card':
    case 'happened':
    case 'redraw':
      return only({});
  }
}

function placed(
  incident: Incident,
  { post, severity, foldedAs = incident.foldedAs }: Extract<IncidentEvent, { type: 'placed' }>,
  now: number,
  waits: Waits,
): Transition {
  const isFolding = post.kind === 'summary' && foldedAs === 'flood';
  if (incident.post && !isFolding) return { state: incident, effects: [] };
  const isOutage = severity === 'outage';
  const state = { ...incident, post, foldedAs };
  const {
    episode,
    route: { mention },
  } = incident;
  const isJoining = post.kind === 'group' || post.kind === 'line';
  const effects = [
    ...(post.kind === 'card' ? noting({ type: 'detail', mode: modeOf(incident) }) : []),
    // The list may have been posted long ago, or for lesser failures. Delivery drops this if it has called.
    ...(isJoining && isOutage && !episode.isAnnounced ? noting({ type: 'rise', episode: episode.number }) : []),
    ...(isFolding && isOutage && mention ? noting({ type: 'flood', mention }) : []),
  ];
  return { state: isOutage ? markAnnounced(state, now, waits) : state, effects };
}

/** A list is no place for what a person wants to act on, nor a group or a line for what has another cause by now. */
function leaveUnfitPost(incident: Incident): Transition {
  const { post, group, isWanted, phase, findings } = incident;
  const isFailing = phase.name === 'open' || phase.name === 'unexplained';
  const hasOtherCulprit = post?.kind === 'group' && group?.culprit !== culpritKey(findings[0]?.culprit);
  const isAboutToWait = incident.dependence?.hold?.by === 'wait';
  const hasOtherRoot = post?.kind === 'line' && post.id !== lineIdOf(incident) && !isAboutToWait;
  const hasMovedOn = (phase.name === 'open' && hasOtherCulprit) || (isFailing && hasOtherRoot);
  const isUnfit = isWanted ? isActive(incident) && post?.kind !== 'card' : hasMovedOn;
  if (!post || !isUnfit) return { state: incident, effects: [] };
  return {
    state: { ...incident, post: undefined, group: isWanted ? group : undefined },
    effects: [...new Set([post.id, group?.post ?? post.id])].map((id) => ({ type: 'redraw-post', post: id })),
  };
}

function isWorthPublishing(before: Incident | undefined, after: Incident, { type }: IncidentEvent): boolean {
  if (after.phase.name === 'settling') return false;
  if (!before || type === 'redraw') return true;
  // Drawing a post now and then keeps it from expiring under an incident that lasts for weeks.
  const isNewHour = Math.floor(after.observedAt / HOUR) !== Math.floor(before.observedAt / HOUR);
  const shown = (incident: Incident) => JSON.stringify({ ...incident, observedAt: 0 });
  return isNewHour || shown(before) !== shown(after);
}
