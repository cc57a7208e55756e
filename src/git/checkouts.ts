import { mkdir, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { Obstacle, type ObstacleKind } from '../gitops/obstacle.ts';
import type { Checkout, Sources } from '../gitops/sources.ts';
import { GitError, type GitProblem } from './errors.ts';
import { MEGABYTE } from './limits.ts';
import { type GitSettings, type Remote, remoteAt } from './remote.ts';
import { fetchCommit, resolveRevision } from './revisions.ts';
import { openWorkspace, removeAbandonedWorkspaces, type Workspace } from './workspace.ts';

interface Checkouts extends Pick<Sources, 'checkout'> {
  /** Removes every folder. */
  close(): Promise<void>;
}

const KINDS: Partial<Record<GitProblem, ObstacleKind>> = {
  down: 'outage',
  'rate-limited': 'outage',
  'too-large': 'limit',
  'no-revision': 'broken',
  'no-program': 'unsupported',
};

function asObstacle(error: unknown): never {
  if (!(error instanceof GitError)) throw error;
  throw Object.assign(new Obstacle(KINDS[error.problem] ?? 'refused', error.message), { cause: error });
}

function once<T>(answers: Map<string, T>, key: string, answer: () => T): T {
  const known = answers.get(key) ?? answer();
  answers.set(key, known);
  return known;
}

let bytesInAll = 0;

/** The checkouts of one proof. A folder holds the commit's files and nothing else: no .git, submodule or LFS content. */
export function openCheckouts(settings: GitSettings): Checkouts {
  void removeAbandonedWorkspaces();
  const { limits } = settings;
  const byRevision = new Map<string, Promise<Checkout>>();
  const byCommit = new Map<string, Promise<Omit<Checkout, 'branch'>>>();
  const spellings = new Map<string, string>();
  const workspaces: Workspace[] = [];
  const used = { bytes: 0, files: 0, onDisk: 0 };
  let isClosed = false;

  async function unpack(workspace: Workspace, commit: string) {
    const { git, remote } = workspace;
    await fetchCommit(workspace, commit);
    // A small download can unpack to any size, so that is counted first.
    const sizes = (await git(['ls-tree', '-r', '-t', '-l', commit])).match(/ [\d-]+\t/g) ?? [];
    used.files += sizes.length;
    const bytes = sizes.reduce((sum, size) => sum + (Number(size) || 0), 0);
    used.bytes += bytes;
    if (used.files > limits.files || used.bytes > limits.bytes) {
      const most = `${limits.files} files or ${limits.bytes / MEGABYTE} MB`;
      throw new GitError('too-large', `${remote.project} is over the ${most} that podmedic checks out`);
    }
    if (bytesInAll + bytes > limits.bytesInAll) {
      throw new GitError('down', `podmedic has no room for ${remote.project} until its other checkouts are done with`);
    }
    bytesInAll += bytes;
    used.onDisk += bytes;
    const folder = join(workspace.folder, 'files');
    await mkdir(folder);
    await git([`--work-tree=${folder}`, 'read-tree', '--reset', '-u', '--no-recurse-submodules', commit]);
    await rm(join(workspace.folder, 'git'), { recursive: true });
    return { url: once(spellings, remote.url.toLowerCase(), () => remote.url), folder, commit };
  }

  async function checkOut(remote: Remote, revision: string): Promise<Checkout> {
    if (byRevision.size >= limits.checkouts) {
      throw new GitError('too-large', `it takes more than ${limits.checkouts} repositories and revisions to render`);
    }
    const workspace = await openWorkspace(remote);
    workspaces.push(workspace);
    const { commit, branch } = await resolveRevision(workspace, revision);
    const files = await once(byCommit, `${remote.url.toLowerCase()} ${commit}`, () => unpack(workspace, commit));
    return branch ? { ...files, branch } : files;
  }

  async function checkout(url: string, revision: string) {
    if (isClosed) throw new Error('these checkouts are closed');
    const remote = remoteAt(settings, url);
    return once(byRevision, `${remote.url.toLowerCase()} ${revision}`, () => checkOut(remote, revision));
  }

  return {
    checkout: (url, revision) => checkout(url, revision).catch(asObstacle),
    async close() {
      isClosed = true;
      await Promise.allSettled(byRevision.values());
      bytesInAll -= used.onDisk;
      used.onDisk = 0;
      await Promise.all(workspaces.map(({ remove }) => remove()));
    },
  };
}
