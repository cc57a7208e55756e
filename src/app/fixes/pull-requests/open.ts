import type { Fix } from '../../../fix/fix.ts';
import { changeIdOf } from '../../../fix/pull-request/proof.ts';
import { GitError } from '../../../git/errors.ts';
import type { Change } from '../../../git/pull-request.ts';
import { templateDigest } from '../../../remedy/workload.ts';
import { messageOf } from '../../../text/errors.ts';
import type { ClusterContext } from '../../context.ts';
import { obstacleTo } from '../apply.ts';
import { advance } from '../effects.ts';
import { describeProposing, fixProposing, proposalPointer } from './delivery.ts';
import { describe } from './describe.ts';
import { endedEpisode } from './follow.ts';
import { readWhole } from './live.ts';
import { renewProof } from './proofs.ts';

/** Opens an approved fix's pull request. It may run again after a crash: its key names the branch. */
export async function open(context: ClusterContext, fix: Fix): Promise<Fix | undefined> {
  const { policy, git } = context;
  const mayHaveWritten = fix.writeBeganAt !== undefined;
  const abandon = (why: string) => advance(context, fix, { type: 'abandoned', why, mayHaveWritten });
  const obstacle = (await whyOver(context, fix)) ?? (await obstacleTo(context, fix)) ?? (await rivalOf(context, fix));
  if (obstacle) return abandon(obstacle);

  const { result, made } = await renewProof(context, fix.remedy, true);
  if (!made) return abandon('why' in result ? result.why : 'Git no longer sets this field');
  const { change, body } = await describe(context, fix, made.edit);
  const reloads = fix.remedy.steps.some(({ type }) => type === 'reload');
  const workload = reloads ? await readWhole(context, fix.remedy.target) : undefined;
  try {
    const key = await keyOf(context, fix, change);
    await advance(context, fix, { type: 'write-begun' });
    const request = await git(policy.git).pullRequests.open(key, change, body);
    // One that was already open may hold an older edit, which is then made again.
    const edit = request.baseCommit === change.baseCommit ? made.digest : '';
    const pull = { request, signs: made.signs, edit, template: workload && templateDigest(workload) };
    return await advance(context, fix, { type: 'proposed', pull, preview: made.preview });
  } catch (error) {
    if (!(error instanceof GitError) || error.canRetry) throw error;
    return abandon(messageOf(error));
  }
}

/** It follows from the change, so that an open pull request is found again even if Redis has lost its data. */
async function keyOf({ store, git, policy, cluster }: ClusterContext, { remedy, id }: Fix, change: Change) {
  const stem = `${remedy.target.name}-${remedy.kind}-${changeIdOf(cluster, remedy)}`;
  const unspent = await git(policy.git).pullRequests.unspentKey(stem, change);
  // A fix keeps to its first key, as its pull request may have been closed while podmedic was down.
  return store.pointers.update(`pull-key:${id}`, (earlier) => earlier ?? unspent);
}

/** One that may have been opened is finished all the same, so that it can be told. */
async function whyOver(context: ClusterContext, fix: Fix) {
  const isOver = !fix.writeBeganAt && (await endedEpisode(context, fix)) !== undefined;
  return isOver ? 'the failure ended before the pull request could be opened' : undefined;
}

/** A request and an incident may offer the same change, and only one of them gets to propose it. */
async function rivalOf(context: ClusterContext, { id, remedy }: Fix): Promise<string | undefined> {
  const { store, cluster } = context;
  const pointer = proposalPointer(cluster, remedy);
  for (;;) {
    const holder = await store.pointers.get(pointer);
    const rival = await fixProposing(context, remedy);
    if (rival && rival.id !== id) return describeProposing(rival);
    if ((await store.pointers.update(pointer, (it) => (it === holder ? id : it))) === id) return undefined;
  }
}
