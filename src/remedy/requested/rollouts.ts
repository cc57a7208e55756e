import { isInTrouble } from '../../diagnosis/pod-trouble.ts';
import type { Pod } from '../../objects/kinds.ts';
import { isReady, revisionOf } from '../../objects/pods.ts';
import { refOf, shortName } from '../../objects/ref.ts';
import { InputError } from '../../text/errors.ts';
import { listOf } from '../../text/words.ts';
import { differencesBetween } from '../differences.ts';
import type { Draft, Situation } from '../draft.ts';
import { restartDraft, rollBackTo } from '../fixes/pods.ts';
import { currentRevision, historyOf, type Revision } from '../history.ts';
import { regressionOf } from '../revisions.ts';
import { isHeldBack, isLive, replicasOf, updatesOnDelete } from '../workload.ts';
import { downtimeWarnings } from './downtime.ts';

const warned = (draft: Draft, ...warnings: string[]) => ({ ...draft, warnings: [...warnings, ...draft.warnings] });

export function restartAsAsked(situation: Situation): Draft {
  const { workload, pods, view } = situation;
  const name = shortName(refOf(workload));
  if (!replicasOf(workload))
    throw new InputError(`There is nothing to restart, as ${name} asks for no pods. \`why\` says more.`);
  const live = pods.filter(isLive);
  const isReached = (pod: Pod) => (updatesOnDelete(workload) ? isInTrouble(pod, view.now) : !isHeldBack(workload, pod));
  if (live.length && !live.some(isReached)) {
    const why = updatesOnDelete(workload) ? 'its update strategy is OnDelete' : 'all are below its partition';
    throw new InputError(`A restart would replace no pod of ${name}, as ${why}. Delete its pods one by one instead.`);
  }
  return warned(restartDraft(situation), ...downtimeWarnings(situation));
}

/** The last good revision if a release has broken the workload, or else the latest that is more than a restart away. */
function revisionBefore({ subject, view, options }: Situation, others: Revision[]): Revision | undefined {
  const good = regressionOf(subject, view, options.healthyRevisions)?.good;
  return others.find(({ ref }) => ref.name === good?.ref.name) ?? others[0];
}

export function rollBackAsAsked(situation: Situation, wanted: number | undefined): Draft {
  const { workload, subject, view, options, pods } = situation;
  const name = shortName(refOf(workload));
  const history = historyOf(workload, subject, view);
  const current = currentRevision(workload, history);
  if (!current)
    throw new InputError(
      `The present revision of ${name} can't be found: it may be paused or have just changed, or podmedic may not read its history. Try again in a moment, or ask \`why\`.`,
    );
  const others = history.filter(({ template }) => differencesBetween(current.template, template).length);
  if (!others.length) {
    const why = history.length > 1 ? 'its other revisions differ only by a restart' : 'it keeps only the present one';
    throw new InputError(
      `There is no earlier revision of ${name} to go back to, as ${why}. Apply an earlier manifest instead.`,
    );
  }
  const to = wanted ? others.find(({ ref }) => ref.number === wanted) : revisionBefore(situation, others);
  if (!to) {
    const numbers = listOf(
      others.map(({ ref }) => `${ref.number}`),
      10,
      'or',
    );
    throw new InputError(
      `From revision ${current.ref.number}, ${name} can go back to ${numbers}, but not to ${wanted}.`,
    );
  }
  const isProven =
    options.healthyRevisions.includes(to.hash ?? '') || pods.some((pod) => revisionOf(pod) === to.hash && isReady(pod));
  const doubts = isProven ? [] : [`podmedic has not seen revision ${to.ref.number} run well.`];
  const downtime = downtimeWarnings(situation);
  return {
    ...warned(rollBackTo(situation, current, to), ...downtime, ...doubts),
    undoDisturbs: `Rolls out revision ${current.ref.number} again.`,
    undoWarnings: downtime,
  };
}
