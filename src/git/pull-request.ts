/** New text for some files, on top of one commit of a branch. */
export interface Change {
  /** In any form that the config's entry covers. */
  repository: string;
  branch: string;
  baseCommit: string;
  /** Paths from the repository's root. */
  files: { path: string; text: string }[];
  /** One line: the commit's subject and the pull request's title. */
  title: string;
}

/** Plain data, to be stored. */
export interface PullRequest {
  repository: string;
  key: string;
  number: number;
  /** Its web page. */
  url: string;
  /** What it is to be merged into. */
  branch: string;
  /** podmedic's commit, and the commit on which that was made. Empty if the branch no longer showed them. */
  commit: string;
  baseCommit: string;
}

export type PullRequestState =
  /** `edited`: a person has pushed to it or pointed it at another branch, so podmedic leaves its commits alone. */
  { state: 'open'; baseMoved: boolean; edited: boolean } | { state: 'merged' } | { state: 'closed' };

/** The same over GitHub, GitLab and Gitea. Every call may be repeated, and fails only with a GitError. */
export interface PullRequests {
  /** The first of `stem-1`, `stem-2` and so on whose pull request is still open, or has yet to be made. */
  unspentKey(stem: string, change: Pick<Change, 'repository' | 'branch'>): Promise<string>;
  /** One key gives one pull request for ever, even once that is merged or closed. */
  open(key: string, change: Change, body: string): Promise<PullRequest>;
  read(pull: PullRequest): Promise<PullRequestState>;
  /** Puts a new commit in the place of podmedic's own, while it is open. `foreign-branch` if a person has pushed. */
  replace(pull: PullRequest, change: Change): Promise<PullRequest>;
  setBody(pull: PullRequest, body: string): Promise<void>;
  /** Does nothing if it already has the comment of this name. */
  commentOnce(pull: PullRequest, name: string, text: string): Promise<void>;
}
