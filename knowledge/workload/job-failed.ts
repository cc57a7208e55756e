import { LOG_SAYS, type Verdict } from '../../src/diagnosis/finding.ts';
import type { LiveCase, ModeLogic } from '../../src/diagnosis/mode.ts';
import { verdictFrom } from '../../src/diagnosis/signs.ts';
import type { Subject } from '../../src/diagnosis/subject.ts';
import { conditionOf, isKind, isTrue, type Kinds, type KubeObject } from '../../src/objects/kinds.ts';
import { containersOf, lastEnding } from '../../src/objects/pods.ts';
import { controllerOf } from '../../src/objects/ref.ts';
import { describeDuration, SECOND } from '../../src/text/duration.ts';
import { command } from '../../src/text/shell.ts';
import { describeExit } from '../container/support/exit-codes.ts';
import { isTelling, lastWords } from '../container/support/last-words.ts';
import { helmHookOf } from '../deploy/support/hooks.ts';

type Job = Kinds['Job'];

function failureOf(job: KubeObject) {
  return [conditionOf(job, 'Failed'), conditionOf(job, 'FailureTarget')].find((it) => it?.status === 'True');
}

function latestFinishedRun({ object, children }: Subject): Job | undefined {
  const jobs = [object, ...children].filter((candidate) => isKind(candidate, 'Job'));
  return jobs.find((job) => failureOf(job) || isTrue(job, 'Complete'));
}

function howItEnded({ spec, status }: Job, reason: string | undefined): string {
  if (reason === 'DeadlineExceeded') {
    return `was stopped at its deadline of ${describeDuration((spec?.activeDeadlineSeconds ?? 0) * SECOND)} (activeDeadlineSeconds)`;
  }
  if (reason === 'PodFailurePolicy') return 'failed in a way that its podFailurePolicy treats as final';
  if (status?.failedIndexes) return `failed for the indexes ${status.failedIndexes}`;
  return spec?.backoffLimit === 0 ? 'failed, and allows no retry' : 'failed on every try and has given up';
}

function lastFailure(job: Job, { pods }: Subject) {
  return pods
    .filter((pod) => controllerOf(pod)?.uid === job.metadata.uid)
    .flatMap((pod) =>
      containersOf(pod)
        // A sidecar is stopped because the Job's own container has ended.
        .filter(({ role }) => role !== 'sidecar')
        .map(({ spec, status }) => ({ pod, container: spec.name, exitCode: lastEnding(status)?.exitCode ?? 0 })),
    )
    .find(({ exitCode }) => exitCode !== 0);
}

function runAgain({ object, ref: { namespace = '', name } }: Subject, job: Job): string {
  if (isKind(object, 'CronJob')) {
    return `Once it is mended, wait for the next run or start one with ${command`kubectl -n ${namespace} create job ${`${name.slice(0, 50)}-by-hand`} --from=${`cronjob/${name}`}`}.`;
  }
  const hook = helmHookOf(job);
  if (hook) return hook.runAgain;
  return `A failed Job never starts again. Once it is mended and safe to repeat, run ${command`kubectl -n ${namespace} delete job ${job.metadata.name}`} and apply its manifest again.`;
}

function failedRun({ subject, view }: LiveCase, job: Job): Verdict | undefined {
  const failure = failureOf(job);
  if (!failure) return undefined;
  const { name, namespace = '' } = job.metadata;
  const role = helmHookOf(job)?.role;
  const ended = `${job === subject.object ? `The Job ${name}${role ? `, ${role},` : ''}` : `The latest run, ${name},`} ${howItEnded(job, failure.reason)}.`;
  const status = `${failure.reason}: ${failure.message}`;
  const last = lastFailure(job, subject);
  if (!last) {
    const keepsNoPods = job.spec?.template.spec?.restartPolicy === 'OnFailure';
    return {
      confidence: 'certain',
      tier: 'secondary',
      cause: `${ended} No failed pod is left, so there is no log to read.`,
      evidence: [status],
      next: [
        keepsNoPods && failure.reason !== 'DeadlineExceeded'
          ? 'Set restartPolicy: Never in its template, so that the next failed pod is kept with its log.'
          : `See what became of its pods with ${command`kubectl -n ${namespace} describe job ${name}`}.`,
        runAgain(subject, job),
      ],
    };
  }
  const words = lastWords(view, last.pod, last.container);
  const isQuoted = !!words[0] && isTelling(words[0]);
  const said = isQuoted ? `. ${LOG_SAYS} ${words[0]}` : '.';
  return {
    confidence: 'certain',
    tier: 'secondary',
    cause: `${ended} Its container ${last.container} last exited with ${describeExit(last.exitCode)}${said}`,
    evidence: [...words.slice(Number(isQuoted)), status],
    next: [
      `Read the whole log with ${command`kubectl -n ${namespace} logs ${last.pod.metadata.name} -c ${last.container}`}.`,
      runAgain(subject, job),
    ],
  };
}

/** A run that was scheduled, never succeeded and has left no Job behind. */
function removedRun({ subject: { object, children } }: LiveCase): Verdict | undefined {
  if (!isKind(object, 'CronJob') || object.spec?.suspend) return undefined;
  const { lastScheduleTime = '', lastSuccessfulTime = '', active } = object.status ?? {};
  const hasJob = children.some(({ metadata }) => (metadata.creationTimestamp ?? '') >= lastScheduleTime);
  if (lastScheduleTime <= lastSuccessfulTime || active?.length || hasJob) return undefined;
  // A short TTL or a person can remove a Job before its success is recorded.
  const ttl = object.spec?.jobTemplate.spec?.ttlSecondsAfterFinished;
  const dropsFailures = object.spec?.failedJobsHistoryLimit === 0 && ttl !== 0;
  return {
    confidence: dropsFailures ? 'likely' : 'possible',
    tier: 'secondary',
    aside: !dropsFailures,
    cause: 'The latest run never reported success, and its Job has already been removed along with its log.',
    evidence: [`Last scheduled at ${lastScheduleTime}; last success: ${lastSuccessfulTime || 'never'}.`],
    next: ['Keep the next failed run: set failedJobsHistoryLimit to 1 or more, and lengthen ttlSecondsAfterFinished.'],
  };
}

export const logic: ModeLogic = {
  live(liveCase) {
    const job = latestFinishedRun(liveCase.subject);
    return (job && failedRun(liveCase, job)) ?? removedRun(liveCase);
  },

  paste: ({ hits: [hit] }) => hit && { ...verdictFrom(hit), tier: 'secondary' },
};
