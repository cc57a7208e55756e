import type { Kinds } from '../../objects/kinds.ts';
import { isReady, templateOf } from '../../objects/pods.ts';
import { describeSelector, matchesSelector } from '../../objects/selectors.ts';
import { listOf } from '../../text/words.ts';
import type { Situation } from '../draft.ts';
import { isLive, mostUnavailable, replicasOf } from '../workload.ts';

/** Those that select the workload's pods, and have no ready pod of any other. */
function servicesLeftEmpty({ workload, namespace, pods, view }: Situation): string[] {
  const own = new Set(pods.map(({ metadata }) => metadata.uid));
  const isLeftEmpty = ({ spec }: Kinds['Service']) => {
    const selector = { matchLabels: spec?.selector ?? {} };
    if (!describeSelector(selector) || !matchesSelector(templateOf(workload)?.metadata?.labels, selector)) return false;
    const behind = view.list('Pod', namespace, describeSelector(selector)).value;
    return behind?.every((pod) => own.has(pod.metadata.uid) || !isLive(pod) || !isReady(pod));
  };
  return (view.list('Service', namespace).value ?? []).filter(isLeftEmpty).map(({ metadata }) => metadata.name);
}

/** `until` says what ends the time without pods. */
export function zeroWarning(situation: Situation, until: string): string {
  const services = servicesLeftEmpty(situation);
  const noun = services.length > 1 ? 'Services' : 'Service';
  const unserved = services.length ? `, and nothing answers for the ${noun} ${listOf(services)}` : '';
  return `⚠️ This takes ${situation.workload.metadata.name} to zero pods${unserved} until ${until}.`;
}

/** For a rollout that may stop every pod before it starts a new one. */
export function downtimeWarnings(situation: Situation): string[] {
  const { workload, pods } = situation;
  const stopsAll = pods.some(isReady) && mostUnavailable(workload) >= replicasOf(workload);
  return stopsAll ? [zeroWarning(situation, 'a new pod is ready')] : [];
}
