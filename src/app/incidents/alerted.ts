import { type Alert, modeOfAlert, standsForAlerts } from '../../alerts/alert.ts';
import { bareFinding } from '../../alerts/checkup/checkup.ts';
import { withEarlierCause } from '../../alerts/checkup/earlier-cause.ts';
import { assess } from '../../diagnosis/health.ts';
import type { Subject } from '../../diagnosis/subject.ts';
import { alertsLeadFrom, firingAlerts, gravestFirst } from '../../incident/alerts.ts';
import type { Failure, Observation } from '../../incident/events.ts';
import { type Incident, isActive, NO_IMPACT } from '../../incident/incident.ts';
import { worstSeverity } from '../../incident/root.ts';
import type { ObjectRef } from '../../objects/ref.ts';
import { readersOf } from '../../policy/routing.ts';
import { redact } from '../../redact/redact.ts';
import type { Report } from '../../remedy/report.ts';
import { truncate } from '../../text/words.ts';
import type { ClusterContext } from '../context.ts';
import { checkUpReports } from '../diagnosing/check-up.ts';
import type { Collector } from '../diagnosing/collector.ts';
import { diagnose, findSubject } from '../diagnosing/diagnose.ts';
import { diagnoseOptions, mayReadLogs } from '../diagnosing/under-policy.ts';
import { asStored, MOST_FINDINGS, muteOver, routeFor } from './observation.ts';

const MOST_LABEL_SETS = 10;
const MOST_OF_VICTIMS = 12;

/** Alerts that are their own subject have nothing that could fail, or be deleted. */
export function withoutObject(ref: ObjectRef, at: number): Observation {
  return standsForAlerts(ref)
    ? { type: 'calm', at, impact: NO_IMPACT, ending: { how: 'recovered' } }
    : { type: 'gone', at };
}

/** Where an alert fires and no failure shows, the alert is what is seen, with the check-up for its finding. */
export async function withAlerts(
  context: ClusterContext,
  collector: Collector,
  incident: Incident | undefined,
  seen: Observation,
  victims: Incident[],
): Promise<Observation> {
  if (!incident) return seen;
  const firing = gravestFirst(firingAlerts(incident, seen.at));
  const leadFrom = alertsLeadFrom(incident, context.policy.waits) ?? Number.POSITIVE_INFINITY;
  const isLed = seen.type !== 'failing' && seen.at >= leadFrom;
  // What only the check-up could not read must not keep the buttons of a failure that has gone.
  const alerted = isLed && (await collector.aside(() => alertAsFailure(context, collector, incident, firing, seen)));
  return { ...(alerted || seen), victimAlerts: alertsOfVictims(context, incident, victims) };
}

/** A victim has no card, so its root's shows its alerts, as far as that channel may read them. */
function alertsOfVictims({ policy }: ClusterContext, { route }: Incident, victims: Incident[]): Alert[] | undefined {
  const isShown = ({ ref, post, route: own }: Incident) =>
    !post && (own.channel === route.channel || readersOf(policy, ref.namespace).includes(route.channel));
  const alerts = victims.filter(isShown).flatMap((victim) => firingAlerts(victim));
  return alerts.length ? gravestFirst(alerts).slice(0, MOST_OF_VICTIMS) : undefined;
}

async function alertAsFailure(
  context: ClusterContext,
  collector: Collector,
  incident: Incident,
  firing: Alert[],
  seen: Observation,
): Promise<Failure | undefined> {
  const { ref, episode } = incident;
  const { at } = seen;
  const alert = await firstUnmuted(context, ref, firing);
  if (!alert) return undefined;
  const severity = worstSeverity(seen.type === 'unexplained' ? seen.severity : 'low', [alert]);
  const mode = modeOfAlert(alert);
  const { subject, reports } = await examine(context, collector, ref, alert, firing);
  const [lead, ...others] = reports;
  const isDeleted = !subject && !standsForAlerts(ref) && episode.number > 0;
  // An earlier cause may quote a log that the config has closed since.
  const earlier = isActive(incident) && mayReadLogs(context, ref.namespace) ? incident.findings[0] : undefined;
  const routed = subject ?? labelledAs(ref, alert);
  const [route, mute] = await Promise.all([
    isDeleted ? incident.route : routeFor(context, collector, routed, mode, severity),
    muteOver(context, ref, mode, severity),
  ]);
  return {
    ...{ type: 'failing', at, severity, route, mute, predatesUs: false, pods: [] },
    findings: [asStored(withEarlierCause(lead, earlier)), ...others.slice(0, MOST_FINDINGS - 1).map(asStored)],
    impact: subject?.impact ?? NO_IMPACT,
    failingSince: Math.min(at, ...firing.map(({ startsAt }) => startsAt || at)),
  };
}

/** With no object, a route's labels are looked for on the alert. */
function labelledAs(ref: ObjectRef, { labels, heardAt }: Alert): Subject {
  const { apiVersion, kind, ...name } = ref;
  return assess(ref, { apiVersion, kind, metadata: { ...name, labels } }, { children: [], pods: [] }, heardAt, false);
}

/** A mute of one alert's name must not hide another alert on the same subject. */
async function firstUnmuted(context: ClusterContext, ref: ObjectRef, firing: Alert[]): Promise<Alert | undefined> {
  const oneOfEach = firing.filter(({ name }, at) => firing.findIndex((other) => other.name === name) === at);
  for (const alert of oneOfEach) if (!(await muteOver(context, ref, modeOfAlert(alert), alert.severity))) return alert;
  return firing[0];
}

/** Judges the evidence of the reconcile as for a person who asks, which lets the errors of ready pods count. */
async function examine(
  context: ClusterContext,
  collector: Collector,
  ref: ObjectRef,
  alert: Alert,
  firing: Alert[],
): Promise<{ subject?: Subject; reports: [Report, ...Report[]] }> {
  if (standsForAlerts(ref)) {
    const evidence = firing.slice(0, MOST_LABEL_SETS).flatMap(describeLabels);
    return { reports: [{ ...bareFinding(alert, alert.remark ?? ''), evidence }] };
  }
  const subject = await findSubject(collector, ref, { asked: true });
  if (!subject) return { reports: [bareFinding(alert, 'It was deleted while the alert fired.')] };
  const options = await diagnoseOptions(context, ref.namespace, mayReadLogs(context, ref.namespace));
  const diagnosed = await diagnose(collector, subject, options);
  const [lead, ...others] = await checkUpReports(context, collector, diagnosed, { alert, firing });
  const detail = [...lead.detail, ...describeLabels(alert).map((labels) => redact(`The alert's labels: ${labels}`))];
  return { subject, reports: [{ ...lead, detail }, ...others] };
}

function describeLabels({ labels: { alertname, severity, prometheus, ...labels } }: Alert) {
  const pairs = Object.entries(labels).map(([name, value]) => `${name}=${value}`);
  return pairs.length ? [truncate(redact(pairs.join(' ')), 1000)] : [];
}
