import { type Alert, alertNameIn, isFiring, latestOf } from '../alerts/alert.ts';
import { SEVERITIES } from '../diagnosis/severity.ts';
import type { Waits } from '../policy/config.ts';
import { sortByKeys } from '../text/words.ts';
import type { Observation, Transition } from './events.ts';
import { type Ending, type Incident, isActive, modeOf } from './incident.ts';

const MOST_ALERTS = 200;
/** A card shows a few. Of the rest it is enough to know that they fire. */
const MOST_IN_FULL = 12;

/** Those that fire first, and of them the worst and the oldest. */
export function gravestFirst(alerts: Alert[]): Alert[] {
  return sortByKeys(alerts, ({ ended, severity, startsAt }) => [
    Number(!!ended),
    SEVERITIES.indexOf(severity),
    startsAt,
  ]);
}

/** Without a time: as of the incident's latest observation. */
export function firingAlerts(incident: Incident | undefined, now = incident?.observedAt ?? 0): Alert[] {
  return (incident?.alerts ?? []).filter((alert) => isFiring(alert, now));
}

/** Its own that have fired in this episode, and those of the victims that its card speaks for. */
export function alertsOfEpisode({ alerts = [], victimAlerts = [], episode }: Incident): Alert[] {
  return gravestFirst(
    [...alerts, ...victimAlerts].filter(({ ended, heardAt }) => !ended || heardAt >= episode.openedAt),
  );
}

/** No failure that podmedic would post leads its card: it is there for an alert. */
export function isAlertLed(incident: Incident): boolean {
  return alertNameIn(modeOf(incident)) !== undefined;
}

/** It calls as an outage does, although it has not lost all its pods. */
export function isCriticalByAlert(incident: Incident): boolean {
  const { severity, impact, affected } = incident;
  const hasNoPod = !!impact.wanted && !impact.available;
  const isCritical = alertsOfEpisode(incident).some((alert) => alert.severity === 'outage');
  return severity === 'outage' && !hasNoPod && !affected && isCritical;
}

export function isKeptOpenByAlerts(incident: Incident, now: number): boolean {
  return [...(incident.alerts ?? []), ...(incident.victimAlerts ?? [])].some((alert) => isFiring(alert, now));
}

/** From then on, an error in a ready workload's log does not keep its card open. */
export function hasOutlivedItsAlerts(incident: Incident | undefined, now: number): boolean {
  return !!incident?.episode.isByAlert && !firingAlerts(incident, now).length;
}

/** An alert lags behind a cure. One that fires for much longer has another cause, which the card then turns to. */
export function alertsLeadFrom(incident: Incident, waits: Waits): number | undefined {
  const { phase, dependence } = incident;
  if (!isActive(incident) || isAlertLed(incident) || !incident.findings.length) return 0;
  const isCured = phase.name === 'recovering' && phase.healthySince !== undefined && !dependence?.hold;
  return isCured ? (phase.healthySince ?? 0) + waits.long : undefined;
}

export function alertDeadlines(incident: Incident, waits: Waits): (number | undefined)[] {
  const lapses = firingAlerts(incident).map(({ lapsesAt }) => lapsesAt);
  return lapses.length ? [Math.min(...lapses), alertsLeadFrom(incident, waits)] : [];
}

/** A failure or an alert that comes after this long is a new incident. */
export function isLongOver(incident: Incident, now: number, waits: Waits): boolean {
  const { phase } = incident;
  const isOver = phase.name === 'resolved' && !phase.suspicion && now - phase.at > waits.reopen;
  return isOver && !firingAlerts(incident, now).length;
}

/** Takes in what Alertmanager has said. The phase is left to the reconcile that follows, which brings the diagnosis. */
export function hearAlert(incident: Incident, heard: Alert, now: number): Transition {
  const { alerts = [] } = incident;
  const known = alerts.find(({ id, name }) => (id ? id === heard.id : name === heard.name));
  const alert = latestOf(known, heard);
  if (alert === known || (!known && alert.ended)) return { state: incident, effects: [] };
  const all = gravestFirst([...alerts.filter((other) => other !== known), alert])
    .slice(0, MOST_ALERTS)
    .map((it, rank) => (rank < MOST_IN_FULL ? it : { ...it, description: undefined, labels: {}, links: [] }));
  const isRepeat = !!known?.id && isFiring(known, now) && isFiring(alert, now) && isActive(incident);
  const { post, foldedAs } = incident;
  // What was failing before the installation is listed, as nobody may care. An alert shows that somebody does.
  const leavesList = post?.kind === 'summary' && foldedAs === 'old' && !alert.ended;
  return {
    state: { ...incident, alerts: all, post: leavesList ? undefined : post },
    effects: [
      ...(leavesList ? [{ type: 'redraw-post', post: post.id } as const] : []),
      ...(isRepeat ? [] : [{ type: 'reconcile' } as const]),
    ],
  };
}

/** The alert on which it rests has resolved while it was being made. */
export function isOfEndedAlert(incident: Incident, observation: Observation): boolean {
  const isAlert = observation.type === 'failing' && alertNameIn(observation.findings[0].id) !== undefined;
  return isAlert && !firingAlerts(incident, observation.at).length;
}

/** An alert lapses in the end, since the notice that it has resolved may be lost, or never sent. */
export function withAlertsAt(incident: Incident, { at, victimAlerts }: Observation): Incident {
  const lapse = (alert: Alert): Alert =>
    alert.ended || isFiring(alert, at)
      ? alert
      : { ...alert, heardAt: alert.lapsesAt, ended: { how: 'lapsed', at: alert.lapsesAt } };
  return { ...incident, alerts: incident.alerts?.map(lapse), victimAlerts };
}

/** Where only an alert showed the trouble, its silence is no recovery. */
export function endingWithAlerts(incident: Incident, ending: Ending): Ending {
  if (!isAlertLed(incident) || ending.how === 'deleted' || ending.how === 'off') return ending;
  const hasLapsed = alertsOfEpisode(incident).some(({ ended }) => ended?.how === 'lapsed');
  return { how: hasLapsed ? 'lapsed' : 'recovered' };
}

/** All that a card tells of its alert, once Redis has lost it. Alertmanager's next notice of that name replaces it. */
export function alertOfCard(mode: string, now: number, waits: Waits): Alert[] | undefined {
  const name = alertNameIn(mode);
  const times = { startsAt: 0, heardAt: now, lapsesAt: now + waits.alert };
  return name ? [{ id: '', name, severity: 'degraded', labels: {}, links: [], ...times }] : undefined;
}
