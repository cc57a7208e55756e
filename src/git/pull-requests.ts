import { digestOf } from '../text/digest.ts';
import { GitError } from './errors.ts';
import { hostOf } from './hosts/index.ts';
import { sendable } from './markdown.ts';
import { firstPull, foreignBranch, openPull } from './open-pull.ts';
import { branchOf, makeCommit, ownCommit, pushCommit, tipOf } from './own-branch.ts';
import type { Change, PullRequest, PullRequestState, PullRequests } from './pull-request.ts';
import { type GitSettings, remoteAt } from './remote.ts';
import { tipsOf } from './revisions.ts';
import { inWorkspace, type Workspace } from './workspace.ts';

const commenting = new Map<string, Promise<void>>();

export function pullRequests(settings: GitSettings): PullRequests {
  const hostFor = ({ repository }: PullRequest) => hostOf(remoteAt(settings, repository));
  const inRepository = async <T>(url: string, work: (workspace: Workspace) => Promise<T>) =>
    inWorkspace(remoteAt(settings, url), work);

  async function comment(pull: PullRequest, mark: string, text: string) {
    const host = hostFor(pull);
    if ((await host.comments(pull.number)).some((body) => body.includes(mark))) return;
    await host.comment(pull.number, `${sendable(text)}\n\n${mark}`);
  }

  return {
    async unspentKey(stem, { repository, branch }) {
      const host = hostOf(remoteAt(settings, repository));
      for (let count = 1; ; count++) {
        const first = await firstPull(host, `${stem}-${count}`, branch);
        if (!first || first.state === 'open') return `${stem}-${count}`;
      }
    },

    open: (key, change, body) => inRepository(change.repository, (workspace) => openPull(workspace, key, change, body)),

    async read(pull) {
      const { state, base } = await hostFor(pull).get(pull.number);
      return state === 'open'
        ? inRepository(pull.repository, (workspace) => readOpen(workspace, pull, base))
        : { state };
    },

    async replace(pull, change) {
      const { url } = remoteAt(settings, change.repository);
      if (url.toLowerCase() !== pull.repository.toLowerCase() || change.branch !== pull.branch) {
        throw new GitError('refused', `the change now belongs on another branch than that of ${pull.url}: close that`);
      }
      return inRepository(url, (workspace) => replaceCommit(workspace, pull, change));
    },

    setBody: async (pull, body) => hostFor(pull).setBody(pull.number, sendable(body)),

    commentOnce(pull, name, text) {
      const mark = `<!-- podmedic ${digestOf([pull.key, pull.number, pull.repository.toLowerCase(), name])} -->`;
      const done = commenting.get(mark) ?? comment(pull, mark, text).finally(() => commenting.delete(mark));
      commenting.set(mark, done);
      return done;
    },
  };
}

/** From git, since a host's API learns of a push some time after it. */
async function readOpen(workspace: Workspace, pull: PullRequest, base: string): Promise<PullRequestState> {
  const refs = [branchOf(pull.key), pull.branch].map((branch) => `refs/heads/${branch}`);
  const tips = await tipsOf(workspace, refs);
  const [tip, baseTip] = refs.map((ref) => tips.get(ref));
  const own = tip === pull.commit ? pull : tip ? await ownCommit(workspace, pull.key, tip) : undefined;
  return { state: 'open', baseMoved: baseTip !== (own ?? pull).baseCommit, edited: !own || base !== pull.branch };
}

async function replaceCommit(workspace: Workspace, pull: PullRequest, change: Change): Promise<PullRequest> {
  const { state, base } = await hostOf(workspace.remote).get(pull.number);
  if (state !== 'open') return pull;
  const tip = await tipOf(workspace, pull.key);
  const present = tip && (await ownCommit(workspace, pull.key, tip));
  if (!present || base !== pull.branch) throw foreignBranch(workspace, pull.key);
  const made = await makeCommit(workspace, pull.key, change);
  // A needless push would run CI again and dismiss approvals.
  if (made.seal === present.seal) return { ...pull, commit: present.commit, baseCommit: present.baseCommit };
  if (await pushCommit(workspace, pull.key, made.commit, tip)) {
    return { ...pull, commit: made.commit, baseCommit: made.baseCommit };
  }
  throw new GitError('down', `${branchOf(pull.key)} changed while podmedic was pushing to it`);
}
