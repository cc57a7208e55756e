import { isKind, type KubeObject, type Pod, timeOf } from '../objects/kinds.ts';
import { controllerOf, refTo } from '../objects/ref.ts';
import type { ClusterView } from './cluster-view.ts';
import { nameOnly } from './family.ts';
import type { Clue } from './mode.ts';
import { eventClue } from './pod-clues.ts';
import { EVICTION_TELLS_FOR } from './pod-trouble.ts';

const MOST_PODS = 5;

/** A StatefulSet's new pod has the name of the one before it, and a DaemonSet says which one it has removed. */
function replacedNames(controller: KubeObject, pods: Pod[], view: ClusterView): string[] {
  if (isKind(controller, 'StatefulSet')) {
    return pods
      .filter((pod) => controllerOf(pod)?.uid === controller.metadata.uid)
      .filter(({ metadata }) => view.now - (timeOf(metadata.creationTimestamp) ?? 0) < EVICTION_TELLS_FOR)
      .map(({ metadata }) => metadata.name);
  }
  const events = isKind(controller, 'DaemonSet') ? (view.events(controller).value ?? []) : [];
  return events.toReversed().flatMap(({ message }) => /^Found \w+ daemon pod \S+\/(\S+)/.exec(message)?.[1] ?? []);
}

/** StatefulSets and DaemonSets delete an evicted pod at once, and only its event is left to say why. */
export function evictionClues(controller: KubeObject, pods: Pod[], view: ClusterView): Clue[] {
  const { namespace } = controller.metadata;
  return replacedNames(controller, pods, view)
    .slice(0, MOST_PODS)
    .flatMap((name) => view.events(nameOnly(refTo('Pod', name, namespace))).value ?? [])
    .filter(({ reason, lastSeen }) => reason === 'Evicted' && view.now - lastSeen < EVICTION_TELLS_FOR)
    .sort((a, b) => b.lastSeen - a.lastSeen)
    .map((event) => ({ ...eventClue(event), about: controller }));
}
