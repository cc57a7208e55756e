import type { Kinds, KubeObject } from '../../objects/kinds.ts';
import { type ObjectRef, shortName } from '../../objects/ref.ts';
import { marked, markOf } from '../../remedy/marks.ts';
import { allowsOverlap, runDigest, whyNoOverlap } from '../../remedy/requested/run.ts';
import { type Step, type Target, targetOf } from '../../remedy/step.ts';
import { digestOf } from '../../text/digest.ts';
import { hasStatus } from '../client.ts';
import { type Attempt, pathTo, Stale } from './attempt.ts';
import { touch } from './fields.ts';

type RunStep = Extract<Step, { type: 'run' }>;

/** A Job's name has 63 characters at most, and an indexed Job adds to it for its pods' host names. */
const LONGEST_STEM = 42;

/** The name follows from the fix, so a second try can't make a second Job. */
function jobRefOf({ fixId }: Attempt, { target }: RunStep): ObjectRef {
  const stem = target.name.slice(0, LONGEST_STEM).replace(/[.-]+$/, '');
  const name = `${stem}-manual-${digestOf([target.uid, fixId]).slice(0, 8)}`;
  return { apiVersion: 'batch/v1', kind: 'Job', namespace: target.namespace, name };
}

/** The Job that an earlier try made. If that has been deleted since, the mark on the CronJob still tells. */
export async function earlierRun(attempt: Attempt, step: RunStep): Promise<Target | undefined> {
  const ref = jobRefOf(attempt, step);
  const job = await attempt.find(ref);
  if (job) return targetOf(job);
  const cronJob = await attempt.find(step.target);
  return cronJob && markOf(cronJob, attempt.fixId) && { ...ref, uid: '' };
}

async function createJob(attempt: Attempt, step: RunStep): Promise<Target> {
  const { apiVersion, kind, name, namespace, uid } = step.target;
  const cronJob = (await attempt.read(step.target)) as Kinds['CronJob'];
  if (cronJob.metadata.deletionTimestamp) throw new Stale(`${shortName(step.target)} is being deleted.`);
  if (runDigest(cronJob) !== step.planned)
    throw new Stale(`${shortName(step.target)} has been changed or run by hand since the preview.`);
  const overlap = !allowsOverlap(cronJob) && whyNoOverlap(cronJob, await attempt.list('Job', namespace, ''));
  if (overlap) throw new Stale(overlap);

  const ref = jobRefOf(attempt, step);
  const { metadata: { labels, annotations } = {}, spec } = cronJob.spec?.jobTemplate ?? {};
  const job: KubeObject = {
    apiVersion: ref.apiVersion,
    kind: ref.kind,
    metadata: {
      name: ref.name,
      labels,
      annotations: { 'cronjob.kubernetes.io/instantiate': 'manual', ...annotations },
      ownerReferences: [{ apiVersion, kind, name, uid, controller: true }],
    },
  };
  job.metadata.annotations = marked(job, { fixId: attempt.fixId });
  return targetOf(await attempt.write({ method: 'POST', path: pathTo(ref), body: { ...job, spec } }));
}

/** The Job is made from the CronJob as the cluster has it, so no stored plan can say what is run. */
export async function runCronJob(attempt: Attempt, step: RunStep): Promise<Target> {
  const job =
    (await earlierRun(attempt, step)) ??
    (await createJob(attempt, step).catch(async (error) => {
      // A twin of this attempt may have got in between.
      const twins = await earlierRun(attempt, step);
      if (!twins) throw error;
      return twins;
    }));
  await touch(attempt, step.target).catch((error) => {
    // The Job has been made, so a refusal here must not say that it was not.
    if (!(error instanceof Stale || hasStatus(error, 400, 403, 404, 422))) throw error;
  });
  return job;
}
