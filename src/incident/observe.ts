import type { Settle } from '../diagnosis/finding.ts';
import type { Waits } from '../policy/config.ts';
import { unique } from '../text/words.ts';
import { endingWithAlerts, firingAlerts, isKeptOpenByAlerts, isOfEndedAlert, withAlertsAt } from './alerts.ts';
import { callNewVictims } from './calls.ts';
import { type Failure, type IncidentStep, noting, type Observation, type Transition } from './events.ts';
import {
  type Ending,
  fixesOfEpisode,
  type Incident,
  isActive,
  isFixing,
  modeOf,
  muteOf,
  NO_IMPACT,
  newEpisode,
  type Suspicion,
  suspicionOf,
} from './incident.ts';
import { isOutgrown } from './mutes.ts';
import { withOffers } from './presses.ts';

const MOST_PODS = 50;

type Lull = Exclude<Observation, Failure | { type: 'gone' }>;

/** Moves an incident between its phases. Its time is the observation's, as that is when things were so. */
export function observe(incident: Incident, observation: Observation, waits: Waits): IncidentStep {
  const { at } = observation;
  // A failure of the very moment of the resolving may be the one from before it, told again.
  const isEcho = observation.type === 'failing' && incident.phase.name === 'resolved' && at === incident.phase.at;
  if (at < incident.observedAt || isEcho || isOfEndedAlert(incident, observation))
    return { state: incident, effects: [], refusal: { why: 'a newer one has been seen' } };
  const step = transition(withAlertsAt(incident, observation), observation, waits);
  if (!step.state) return step;
  const gist = (of: Incident) => JSON.stringify([of.phase.name, modeOf(of), of.severity, of.impact.available]);
  const changedAt = gist(step.state) === gist(incident) ? incident.changedAt : at;
  const { episode, severity } = step.state;
  const mute = episode.mute && isOutgrown(episode.mute, severity) ? undefined : episode.mute;
  return { ...step, state: { ...step.state, observedAt: at, changedAt, episode: { ...episode, mute } } };
}

function transition(incident: Incident, observation: Observation, waits: Waits): IncidentStep {
  const { at } = observation;
  const deleted = { how: 'deleted' } as const;
  if (observation.type === 'gone' && !isKeptOpenByAlerts(incident, at)) return end(incident, deleted, at);
  if (observation.type === 'gone')
    return lull(incident, { type: 'calm', at, impact: NO_IMPACT, ending: deleted }, waits);
  if (observation.type !== 'failing') return lull(incident, observation, waits);
  return isActive(incident) ? goOnFailing(incident, observation) : suspect(incident, observation, waits);
}

function withFailure(incident: Incident, failure: Failure): Incident {
  const { findings, impact, severity, route, cardKey, mute, isInLogOnly, dependence, affected } = failure;
  const pods = unique([...failure.pods, ...incident.pods]).slice(0, MOST_PODS);
  return { ...incident, findings, impact, severity, route, cardKey, mute, pods, isInLogOnly, dependence, affected };
}

function goOnFailing(incident: Incident, failure: Failure): Transition {
  const state: Incident = { ...withFailure(incident, failure), phase: { name: 'open' } };
  return withNews(incident, { state, effects: callNewVictims(incident, state) }, failure);
}

/** The thread gets the detail of a new cause, which has its commands too, or else the command of a new fix. */
function withNews(before: Incident, { state, effects }: Transition, { findings, offers }: Failure): Transition {
  const [{ id: mode }] = findings;
  const hasNewCause = before.post && before.findings.length > 0 && mode !== modeOf(before) && !muteOf(state);
  const offered = withOffers(state, offers);
  const news = hasNewCause ? noting({ type: 'detail', mode }) : offered.effects;
  return { state: offered.state, effects: [...effects, ...news] };
}

function suspect(incident: Incident, failure: Failure, waits: Waits): Transition {
  const { phase, episode, isWanted } = incident;
  const { at, findings } = failure;
  const [{ id: mode, settle }] = findings;
  const earlier = suspicionOf(incident);
  const seenSince = earlier && !hasMovedOn(earlier, failure) ? earlier.modes[mode] : undefined;
  const since = seenSince ?? (failure.predatesUs && !episode.number ? failure.failingSince : at);
  const isStillSettling = phase.name === 'settling' && Object.keys(phase.suspicion.modes).length > 0;
  const failing = {
    ...withFailure(incident, failure),
    failingSince: isStillSettling ? incident.failingSince : failure.failingSince,
  };
  const suspicion: Suspicion = {
    modes: { ...earlier?.modes, [mode]: since },
    pods: earlier && seenSince !== undefined ? earlier.pods : failure.pods.slice(0, MOST_PODS),
    settlesAt: since + waitFor(settle, waits),
  };
  // An alert has waited already, for as long as its rule says.
  if (at >= suspicion.settlesAt || isWanted || firingAlerts(incident, at).length)
    return withNews(incident, open(failing, failure), failure);
  if (phase.name === 'resolved') return { state: { ...incident, phase: { ...phase, suspicion } }, effects: [] };
  return { state: { ...failing, phase: { name: 'settling', suspicion } }, effects: [] };
}

function waitFor(settle: Settle, waits: Waits): number {
  return typeof settle === 'number' ? settle : { none: 0, short: waits.short, long: waits.long }[settle];
}

/** In a rollout each new pod may stumble briefly in its turn, and their waits must not add up. */
function hasMovedOn({ pods: suspects }: Suspicion, { pods, impact }: Failure): boolean {
  return impact.available > 0 && suspects.length > 0 && !suspects.some((name) => pods.includes(name));
}

function open(incident: Incident, { at, severity, findings: [{ id: mode }] }: Failure): Transition {
  const isByAlert = firingAlerts(incident, at).length > 0 || undefined;
  const episode = { ...newEpisode(incident.episode.number + 1, severity, at), isByAlert };
  return {
    state: { ...incident, phase: { name: 'open' }, episode },
    effects: [{ type: 'log-phase', phase: 'open', mode }],
  };
}

function lull(incident: Incident, observation: Lull, waits: Waits): IncidentStep {
  const { phase } = incident;
  const { at, impact, mute, dependence } = observation;
  const suspicion = suspicionOf(incident);
  const calmSince = phase.name === 'recovering' ? phase.healthySince : suspicion?.lull?.healthySince;
  const healthySince = observation.type === 'calm' ? (calmSince ?? at) : undefined;
  const isProven = isActive(incident) && fixesOfEpisode(incident).some(({ state }) => state === 'cured');
  const hasLasted = healthySince !== undefined && (isProven || at - healthySince >= waits.recovery);
  const seen = isActive(incident) ? { ...incident, impact, mute, dependence } : incident;
  const mayEnd = hasLasted && !isFixing(incident) && !isKeptOpenByAlerts(incident, at);
  if (observation.type === 'calm' && mayEnd) return end(seen, endingWithAlerts(incident, observation.ending), at);

  const next = (changes: Partial<Incident>) => ({ state: { ...seen, ...changes }, effects: [] });
  if (phase.name === 'settling' || phase.name === 'resolved')
    return next(suspicion ? { phase: { ...phase, suspicion: { ...suspicion, lull: { healthySince } } } } : {});
  if (observation.type !== 'unexplained') return next({ phase: { name: 'recovering', healthySince } });
  const { severity } = observation;
  const outageSince = severity === 'outage' ? (phase.name === 'unexplained' && phase.outageSince) || at : undefined;
  return next({ phase: { name: 'unexplained', outageSince }, severity });
}

function end(incident: Incident, ending: Ending, at: number): IncidentStep {
  const { phase, episode } = incident;
  if (phase.name === 'settling') return { state: undefined, effects: [] };
  if (phase.name === 'resolved')
    return { state: { ...incident, phase: { ...phase, suspicion: undefined }, isWanted: undefined }, effects: [] };
  const over = { ...episode, remindAt: undefined, takenBy: undefined, mute: undefined };
  const resolved: Incident = { ...incident, phase: { name: 'resolved', at, ending }, episode: over };
  return {
    state: { ...withOffers(resolved, []).state, mute: undefined, isWanted: undefined },
    effects: [{ type: 'log-phase', phase: 'resolved', mode: modeOf(incident) }],
  };
}
