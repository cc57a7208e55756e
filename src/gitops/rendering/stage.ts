import { posix } from 'node:path';
import { z } from 'zod';
import { Obstacle } from '../obstacle.ts';
import { pathFrom, quoted } from '../paths.ts';
import type { Values } from '../recipe.ts';
import { listOf, mapping, shaped } from '../shapes.ts';
import type { Job } from './job.ts';
import { withKeysAs } from './kustomization.ts';
import { downloadRefused, isRemote } from './remote-base.ts';
import { type Files, run } from './run.ts';
import type { Tree } from './tree.ts';

export interface Place {
  tree: Tree;
  folder: string;
}

/**
 * What kustomize is given in place of the checkout: one folder for each kustomization, in which every reference has
 * been replaced by a name made here. So it meets no URL, no link and no path that anyone else wrote.
 */
export class Stage {
  readonly job: Job;
  readonly #files: Files = new Map();
  readonly #origins: string[] = [];

  constructor(job: Job) {
    this.job = job;
  }

  /** A new name, which an error shows as the origin. */
  name(origin: string): string {
    return `staged-${this.#origins.push(origin) - 1}`;
  }

  add(folder: string, origin: string, content: Buffer | string): string {
    const name = this.name(origin);
    this.#files.set(`${folder}/${name}`, content);
    return name;
  }

  setKustomization(folder: string, kustomization: Values): void {
    const isSaid = ([key, value]: [string, unknown]) =>
      key === 'resources' || !Array.isArray(value) || value.length > 0;
    const said = Object.fromEntries(Object.entries(kustomization).filter(isSaid));
    // Kustomize refuses a kustomization that says nothing, which the controllers take for no objects.
    this.#files.set(`${folder}/kustomization.yaml`, JSON.stringify({ metadata: { name: folder }, ...said }));
  }

  build(folder: string): Promise<string> {
    const reword = (message: string) =>
      message.replace(/(?:\.\.\/|staged-\d+\/)*staged-(\d+)/g, (name, index) => this.#origins[Number(index)] ?? name);
    return run(this.job, { program: 'kustomize', args: ['build', folder], files: this.#files, reword });
  }
}

export function localPath({ folder }: Place, reference: string): string {
  if (isRemote(reference)) throw downloadRefused(reference);
  if (reference.startsWith('/'))
    throw new Obstacle('refused', `the path ${quoted(reference)} leads out of the repository`);
  return pathFrom(folder, reference);
}

/** Copies what one kustomization names into its folder on the stage. */
export class Copier {
  readonly stage: Stage;
  readonly place: Place;
  readonly folder: string;

  constructor(stage: Stage, place: Place) {
    this.stage = stage;
    this.place = place;
    this.folder = stage.name(place.folder || '.');
  }

  file = (reference: string): string => {
    const path = localPath(this.place, reference);
    return this.stage.add(this.folder, path, this.stage.job.read(this.place.tree, path));
  };

  text = (content: string): string =>
    this.stage.add(this.folder, `the kustomization in ${this.place.folder || '.'}`, content);

  fileOrText = (reference: string): string => (isInline(reference) ? this.text(reference) : this.file(reference));

  /** A patch, a generator, a replacement or a built-in plugin's settings, with every field that Kustomize loads from. */
  entry = (written: Values): Values => {
    const each = (copy: (reference: string) => string) => (value: unknown) =>
      shaped(listOf(z.string()), value, 'a list of files').map(copy);
    const one = (value: unknown) => this.file(shaped(z.string(), value, 'the name of a file'));
    const copiers: Record<string, (value: unknown) => unknown> = {
      ...{ path: one, targetFilePath: one, env: one },
      ...{ paths: each(this.fileOrText), envs: each(this.file), files: each(this.#keyedFile) },
      replacements: (value) => shaped(listOf(mapping), value, 'a list of replacements').map(this.entry),
    };
    // Kustomize writes a plugin's settings out and reads them again, when a quoted "<<" could become a merge.
    if ('<<' in written) throw new Obstacle('refused', 'a kustomization has a field named "<<"');
    const entry = withKeysAs(Object.keys(copiers), written);
    for (const [key, copy] of Object.entries(copiers)) if (entry[key]) entry[key] = copy(entry[key]);
    return entry;
  };

  #keyedFile = (source: string): string => {
    const equals = source.indexOf('=');
    const reference = source.slice(equals + 1);
    return `${equals < 0 ? posix.basename(reference) : source.slice(0, equals)}=${this.file(reference)}`;
  };
}

export const isInline = (reference: string) => /\n|^\s*\{/.test(reference);
