import type { Subject } from '../diagnosis/subject.ts';
import { nameKeyOf, type ObjectName } from '../objects/ref.ts';
import type { Report } from '../remedy/report.ts';
import { describeWellbeing } from './phrases.ts';

export const objectToJson = ({ kind, namespace, name }: ObjectName) => ({ kind, namespace: namespace ?? null, name });

function healthToJson(subject: Subject, reports: Report[]) {
  const { ref, health, restart } = subject;
  const finding = reports.find(
    (report) => report.alerts && report.object && nameKeyOf(report.object) === nameKeyOf(ref),
  );
  return {
    object: objectToJson(ref),
    state: finding ? 'failing' : restart && health.state === 'healthy' ? 'restarted' : health.state,
    summary: finding?.title ?? describeWellbeing(subject),
    restart: restart && {
      pod: restart.pod,
      container: restart.container,
      at: new Date(restart.at).toISOString(),
      exitCode: restart.exitCode,
      reason: restart.reason,
    },
  };
}

/** The `--json` output. Programs rely on it: add fields, and never take one away. */
export function toJson(reports: Report[], subjects?: Subject[]) {
  return {
    findings: reports.map((report) => ({
      id: report.id,
      confidence: report.confidence,
      title: report.title,
      cause: report.cause,
      object: report.object && { ...report.object, namespace: report.object.namespace ?? null },
      causedBy: report.causedBy && objectToJson(report.causedBy),
      evidence: [...report.evidence, ...report.changes, ...report.unread],
      next: [...(report.owner ? [report.owner] : []), ...report.next],
      fixes: report.remedies.map(({ title, command, changes, disturbs, warnings }) => ({
        title,
        command,
        changes,
        disturbs,
        warnings,
      })),
      detail: report.detail,
      links: report.links,
    })),
    health: subjects?.map((subject) => healthToJson(subject, reports)),
  };
}
