import { secretsOf } from '../diagnosis/diagnose-live.ts';
import type { Confidence } from '../diagnosis/finding.ts';
import type { Health, Impact, Restart, Subject } from '../diagnosis/subject.ts';
import type { Condition } from '../objects/kinds.ts';
import { type ObjectName, shortName } from '../objects/ref.ts';
import { type Redacted, redact } from '../redact/redact.ts';
import { describeDuration } from '../text/duration.ts';
import { count, listOf, oneLine, truncate } from '../text/words.ts';

const LONGEST_ANSWER = 800;

/** "deployment/cache in shop". */
export function describeObject(object: ObjectName): string {
  return `${shortName(object)}${object.namespace ? ` in ${object.namespace}` : ''}`;
}

/** "3 of 8 pods failing". Undefined for what has no pods. */
export function describeImpact({ wanted, available, failing, total, oldRevisionServing }: Impact): string | undefined {
  const share = `${failing} of ${count(total, 'pod')} failing${(wanted ?? 0) > total ? `, and ${(wanted ?? 0) - total} more not created` : ''}`;
  if (oldRevisionServing) return `${share}: only the new revision, and the old one is still serving`;
  if (failing) return share;
  return wanted ? `${available} of ${count(wanted, 'pod')} ready` : undefined;
}

export function describeConfidence(confidence: Confidence): string | undefined {
  return { certain: undefined, likely: 'likely cause', possible: 'possible cause' }[confidence];
}

/** "Ready=False (Issuing): waiting for the order". Not masked. */
export function describeCondition({ type, status, reason, message }: Condition): string {
  const said = `${type}=${status}${reason && reason !== status ? ` (${reason})` : ''}`;
  return oneLine(message ? `${said}: ${message}` : said);
}

/** Follows "is", as in "scaled to 0". Not masked. */
function describeHealth({ state, why, conditions = [] }: Health): string {
  const said = why ?? (conditions[0] && `${state}, and says ${describeCondition(conditions[0])}`);
  if (state === 'unknown') return `of unknown health${why ? `: ${why}` : ''}`;
  return said ?? { healthy: 'healthy', progressing: 'not ready yet', failing: 'not well', off: 'switched off' }[state];
}

/** Not masked. */
function describeRestart({ pod, container, ago, exitCode, reason, memoryLimit, said }: Restart): string {
  const how =
    reason === 'OOMKilled'
      ? `was killed for lack of memory (OOMKilled${memoryLimit ? `, with a limit of ${memoryLimit}` : ''})`
      : `exited with code ${exitCode}`;
  return `The container ${container} of ${pod} ${how} ${describeDuration(ago)} ago.${said ? ` ${said}` : ''}`;
}

/** What to say when there is no finding, which is not the same as being healthy. */
export function describeWellbeing(subject: Subject): Redacted {
  const { ref, impact, health, restart } = subject;
  const { state, why, conditions } = health;
  const name = describeObject(ref);
  const pods = impact.wanted ? `${impact.available} of ${count(impact.wanted, 'pod')} ready` : undefined;
  const aside = pods ? ` (${pods})` : '';
  const sentence = () => {
    if (restart) {
      const now = state === 'healthy' ? 'is running again after a restart' : `is ${describeHealth({ state, why })}`;
      return `${name} ${now}${aside}. ${describeRestart(restart)}`;
    }
    if (state === 'healthy') return `${name} is healthy${pods ? `: ${pods}` : ''}.`;
    if (state === 'progressing' && !why && !conditions) {
      return `${name} is not ready yet${aside}, but shows no sign of failure.`;
    }
    return `${name} is ${describeHealth(health)}${aside}${state === 'failing' ? ', and no known cause shows' : ''}.`;
  };
  return truncate(redact(sentence(), secretsOf(subject)), LONGEST_ANSWER);
}

/** What a scan says of the objects that have no finding and are not simply healthy. Undefined when there is none. */
export function describeOthers(subjects: Subject[]): string | undefined {
  const headings = {
    failing: 'Not well, with no known cause',
    progressing: 'Progressing',
    healthy: 'Restarted within the hour',
    off: 'Switched off',
    unknown: 'Of unknown health',
  };
  const lines = Object.entries(headings).flatMap(([state, heading]) => {
    const names = subjects.filter(({ health }) => health.state === state).map(({ ref }) => describeObject(ref));
    return names.length ? `${heading}: ${listOf(names)}.` : [];
  });
  return lines.join('\n') || undefined;
}

export const NOTHING_RECOGNISED =
  'No known failure in this text. The output of `kubectl describe pod`, with its Events, usually holds the most.';
