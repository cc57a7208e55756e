/** A pull request, or GitLab's merge request, as its host has it. */
export interface HostedPull {
  number: number;
  url: string;
  state: 'open' | 'merged' | 'closed';
  base: string;
}

export interface NewPull {
  head: string;
  base: string;
  title: string;
  body: string;
}

/** One repository's API. It has no way to merge. */
export interface Host {
  about(): Promise<{ isArchived: boolean; mayPush: boolean; takesPulls: boolean }>;
  /** Some of the projects that the token can reach. */
  projects(): Promise<string[]>;
  /** In any state, from this repository's own branch, and never from a fork's of the same name. */
  pullsFrom(head: string, base: string): Promise<HostedPull[]>;
  create(pull: NewPull): Promise<HostedPull>;
  get(number: number): Promise<HostedPull>;
  setBody(number: number, body: string): Promise<void>;
  close(number: number): Promise<void>;
  comments(number: number): Promise<string[]>;
  comment(number: number, body: string): Promise<void>;
}
