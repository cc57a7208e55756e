import { isKind } from '../objects/kinds.ts';
import { containersOf } from '../objects/pods.ts';
import { sh } from '../text/shell.ts';
import { count } from '../text/words.ts';
import { deletePodsCommand, editCommand } from './commands.ts';
import type { Owner } from './deployers.ts';
import { NOT_SET } from './differences.ts';
import type { Draft, Situation } from './draft.ts';
import { describePath } from './edits.ts';
import { describeOwner, hasWayPast, ownerOf, revertsChanges, revertsStep } from './ownership.ts';
import { type Edit, isValueEdit, type Path, type TemplateStep, targetOf } from './step.ts';
import {
  blockingPods,
  isHeldBack,
  isLive,
  isPatchable,
  needsPodsReplaced,
  replicasOf,
  updatesOnDelete,
} from './workload.ts';

type Wording = Pick<Draft, 'title' | 'changes' | 'command'> & Partial<Pick<Draft, 'warnings' | 'withheld'>>;

function whyNoButton({ subject, workload, options }: Situation, owner: Owner | undefined): string | undefined {
  if (revertsChanges(owner) && !hasWayPast(owner, options)) {
    return `It is managed by ${owner.tool} (${owner.application}), so make this change at its source.`;
  }
  if (isKind(workload, 'Pod')) return 'This pod has no controller, so a person has to recreate it.';
  if (isKind(workload, 'Job')) return "A Job can't be edited, and running it again needs a person's judgement.";
  if (!isPatchable(workload)) return `podmedic doesn't write to objects of kind ${workload.kind}.`;
  if (isKind(workload, 'Deployment') && workload.spec?.paused) {
    return 'The Deployment is paused, so a change would not roll out.';
  }
  if (subject.troubled.some((pod) => isHeldBack(workload, pod))) {
    return "A failing pod is below the StatefulSet's partition, so a change would not reach it.";
  }
  return undefined;
}

function disturbance({ workload }: Situation): string {
  if (isKind(workload, 'CronJob')) return 'Restarts nothing: it applies from the next run.';
  if (isKind(workload, 'Pod'))
    return 'Changes nothing: the command prints the corrected manifest, and the pod has to be recreated from it.';
  if (isKind(workload, 'Job')) return 'Deletes the Job and runs it again.';
  if (updatesOnDelete(workload)) return 'Restarts only the broken pods, as the update strategy is OnDelete.';
  const partition = isKind(workload, 'StatefulSet') ? workload.spec?.updateStrategy?.rollingUpdate?.partition : 0;
  const restarts = `Restarts ${count(Math.max(0, replicasOf(workload) - (partition ?? 0)), 'pod')}`;
  if (isKind(workload, 'Deployment') && workload.spec?.strategy?.type === 'Recreate') {
    return `${restarts}, stopping all before any starts.`;
  }
  return needsPodsReplaced(workload)
    ? `${restarts}, deleting the broken ones so that the update can go on.`
    : `${restarts}.`;
}

function cronJobWarnings({ workload, namespace }: Situation): string[] {
  if (!isKind(workload, 'CronJob')) return [];
  if (workload.spec?.suspend) return ['The CronJob is suspended, so there is no next run yet.'];
  const active = workload.status?.active?.[0]?.name;
  const policy = workload.spec?.concurrencyPolicy;
  if (!active || policy === 'Replace') return [];
  const remove = sh`kubectl delete job ${active} -n ${namespace}`;
  const why =
    policy === 'Forbid'
      ? 'No run starts while the present one is active.'
      : 'A run that has begun keeps the old settings.';
  return [`${why} If it is stuck, end it with \`${remove}\`.`];
}

/** Everything that changes to a pod template have in common: who may be in the way, and what they disturb. */
export function rolloutDraft(situation: Situation, step: TemplateStep, wording: Wording): Draft {
  const { workload, pods, view, namespace } = situation;
  const manager = ownerOf(situation.subject);
  const owner = revertsChanges(manager) && !revertsStep(manager, step) ? undefined : manager;
  const blocking = blockingPods(workload, pods.filter(isLive), undefined, view.now);
  const withheld = whyNoButton(situation, owner) ?? wording.withheld;
  return {
    ...wording,
    target: step.target,
    disturbs: disturbance(situation),
    warnings: [
      ...(wording.warnings ?? []),
      ...cronJobWarnings(situation),
      ...(owner && !withheld ? [describeOwner(owner)] : []),
    ],
    command: blocking.length ? `${wording.command} && ${deletePodsCommand(blocking, namespace)}` : wording.command,
    steps: needsPodsReplaced(workload) ? [step, { type: 'replace-pods', target: step.target }] : [step],
    reversible: step.type !== 'restart',
    withheld,
  };
}

export function editDraft(
  situation: Situation,
  edits: Edit[],
  wording: Partial<Wording> & { title: string },
  annotations: Extract<TemplateStep, { type: 'edit' }>['annotations'] = [],
): Draft | undefined {
  if (!edits.length) return undefined;
  const target = targetOf(situation.workload);
  const changes = edits.filter(isValueEdit).map(({ path, before = NOT_SET, after = NOT_SET }) => ({
    field: describePath(path),
    before: `${before}`,
    after: `${after}`,
  }));
  const step = { type: 'edit' as const, target, edits, annotations };
  return rolloutDraft(situation, step, { changes, command: editCommand(target, edits), ...wording });
}

/** Every declared container, with the path that leads to it. */
export function declaredContainers({ spec }: Situation) {
  const inits = spec.initContainers?.length ?? 0;
  return containersOf({ spec }).map(({ spec: container }, position) => {
    const [list, index] = position < inits ? ['initContainers', position] : ['containers', position - inits];
    const path: Path = [list, { index, name: container.name }];
    return { container, path };
  });
}

export function declaredContainer(situation: Situation, name: string) {
  return declaredContainers(situation).find(({ container }) => container.name === name);
}
