import type { Reader } from '../../kube/reader.ts';
import type { ObjectRef } from '../../objects/ref.ts';
import { rulesCovering } from '../../policy/approval.ts';
import { isReadAlongWith } from '../../policy/read-along.ts';
import { isWatched, logAccess } from '../../policy/scope.ts';
import type { PlanOptions } from '../../remedy/draft.ts';
import { DAY } from '../../text/duration.ts';
import type { Needs } from '../context.ts';

type Context = Needs<'policy' | 'modes' | 'log' | 'store' | 'cluster' | 'clock'>;

import { Collector } from './collector.ts';
import { type DiagnoseSubjectOptions, type Diagnosis, diagnose, findSubject } from './diagnose.ts';

interface Request {
  asked: boolean;
  /** Only the person who asked will see the result. */
  isPrivate?: boolean;
  readsRunningLog: boolean;
  reader: Reader;
  /** The rights of whoever asked. Without it, they are those that all the subject's channels share. */
  mayRead?(namespace: string | undefined): boolean;
}

export function mayReadLogs({ policy }: Needs<'policy'>, namespace: string | undefined, isPrivate = false): boolean {
  const access = logAccess(policy, namespace);
  return access === 'cards' || (access === 'on-request' && isPrivate);
}

export async function diagnoseOptions(
  context: Context,
  namespace: string | undefined,
  readsRunningLog: boolean,
): Promise<DiagnoseSubjectOptions> {
  const { policy, modes, log } = context;
  return {
    modes,
    plan: await planOptions(context, namespace),
    planIn: (other) => planOptions(context, other),
    readsRunningLog,
    mayRead: (other) => namespace !== undefined && isReadAlongWith(policy, other, namespace),
    readsLogs: (other) => isWatched(policy, other) && mayReadLogs(context, other),
    onBrokenMode: (mode, error) => log.error({ mode, error }, 'a mode failed, and the others carry on'),
  };
}

export async function planOptions(
  { policy, store, cluster, clock }: Context,
  namespace: string | undefined,
): Promise<PlanOptions> {
  // Without Redis there is no memory of good revisions, and questions are answered all the same.
  const healthyRevisions = namespace
    ? await store
        .healthyRevisions(cluster, namespace)
        .since(clock.now() - 30 * DAY)
        .catch(() => [])
    : [];
  const patchGitOps = rulesCovering(policy, { namespace }).some((rule) => rule.patchGitOps);
  const opensPullRequests = policy.git.repositories.length > 0;
  return { grantable: policy.fixes.grantable, patchGitOps, opensPullRequests, healthyRevisions };
}

/** Diagnoses an object under the cluster's policy. There is no diagnosis when the object does not exist. */
export async function diagnoseUnderPolicy(
  context: Context,
  ref: ObjectRef,
  { asked, isPrivate, readsRunningLog, mayRead, reader }: Request,
): Promise<{ collector: Collector; diagnosed?: Diagnosis }> {
  const readsLogs = mayReadLogs(context, ref.namespace, isPrivate);
  const collector = new Collector(reader, (it) => readsLogs && mayReadLogs(context, it, isPrivate));
  const subject = await findSubject(collector, ref, { asked });
  if (!subject) return { collector };
  const options = await diagnoseOptions(context, ref.namespace, readsRunningLog && readsLogs);
  const diagnosed = await diagnose(collector, subject, {
    ...options,
    mayRead: mayRead ?? options.mayRead,
    readsLogs: (other) => isWatched(context.policy, other) && mayReadLogs(context, other, isPrivate),
  });
  return { collector, diagnosed };
}
