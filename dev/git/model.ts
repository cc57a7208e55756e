import type { Router } from 'express';
import { git } from './person.ts';

export interface Pull {
  number: number;
  title: string;
  body: string;
  state: 'open' | 'merged' | 'closed';
  head: string;
  base: string;
  isFromFork?: boolean;
  comments: string[];
}

export interface Project {
  id: number;
  name: string;
  folder: string;
  isArchived: boolean;
  isReadOnly: boolean;
  formerName?: string;
  pulls: Pull[];
}

export interface Site {
  url: string;
  token: string;
  projects: Project[];
  /** Seconds for which the API refuses every call. */
  rateLimitedFor?: number;
}

/** How one host differs from the other. */
export interface Flavour {
  apiPath: string;
  api(site: Site): Router;
  pullUrl(site: Site, project: Project, number: number): string;
  /** What it tells git. */
  says: { badToken: string; notFound: string; archived: string; readOnly: string; protected: string };
}

export const projectNamed = ({ projects }: Site, name: string) =>
  projects.find((project) => project.name.toLowerCase() === name.toLowerCase());

export const tipOf = ({ folder }: Project, branch: string) =>
  git(folder, 'rev-parse', '--verify', '--quiet', `refs/heads/${branch}`).catch(() => undefined);

export function addPull(project: Project, pull: Pick<Pull, 'title' | 'body' | 'head' | 'base' | 'isFromFork'>): Pull {
  const added: Pull = { ...pull, number: project.pulls.length + 1, state: 'open', comments: [] };
  project.pulls.push(added);
  return added;
}

export const openPullFor = ({ pulls }: Project, head: string, base: string) =>
  pulls.find((it) => it.state === 'open' && !it.isFromFork && it.head === head && it.base === base);

export function pageOf<T>(items: T[], query: Record<string, unknown>, usualSize: number): T[] {
  const size = Math.min(Number(query.per_page ?? usualSize), 100);
  const start = (Number(query.page ?? 1) - 1) * size;
  return items.slice(start, start + size);
}
