import type { Alert } from '../../alerts/alert.ts';
import { type CheckupCase, checkUp } from '../../alerts/checkup/checkup.ts';
import { namedBy } from '../../alerts/labels.ts';
import { hasKind } from '../../objects/kinds.ts';
import { isReadAlongWith } from '../../policy/read-along.ts';
import type { Report } from '../../remedy/report.ts';
import type { Needs } from '../context.ts';
import type { Collector } from './collector.ts';
import type { Diagnosis } from './diagnose.ts';

/** The reports on an alert's subject, led by its check-up. Without `mayRead`, they are for all the subject's channels. */
export async function checkUpReports(
  { policy }: Needs<'policy'>,
  collector: Collector,
  { subject, reports }: Diagnosis,
  { alert, firing, mayRead }: Pick<CheckupCase, 'alert'> & Partial<Pick<CheckupCase, 'mayRead'>> & { firing: Alert[] },
): Promise<[Report, ...Report[]]> {
  const isShared = (other: string | undefined) => isReadAlongWith(policy, other, subject.ref.namespace);
  const named = firing
    .flatMap(({ labels }) => namedBy(labels).objects)
    .filter((it) => hasKind(it, 'Pod'))
    .map(({ name }) => name);
  const checkupCase = { subject, reports, alert, named, command: policy.slack.command, mayRead: mayRead ?? isShared };
  const lead = await collector.resolve((view) => checkUp(checkupCase, view));
  return [lead, ...reports.filter(({ cause, advice }) => !advice && cause !== lead.cause)];
}
