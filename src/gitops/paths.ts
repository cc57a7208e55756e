import { posix } from 'node:path';
import { Obstacle } from './obstacle.ts';

/** A path from the repository's root. As for both controllers, a leading slash stands for that root. */
export function pathFrom(folder: string, path: string): string {
  const whole = posix.join('.', path.startsWith('/') ? '' : folder, path).replace(/\/$/, '');
  if (whole === '..' || whole.startsWith('../') || whole.includes('\0')) {
    throw new Obstacle('refused', `the path ${quoted(path)} leads out of the repository`);
  }
  return whole === '.' ? '' : whole;
}

export const childOf = (folder: string, name: string) => (folder ? `${folder}/${name}` : name);

export const pathWithin = (folder: string, path: string) => (folder ? path.slice(folder.length + 1) : path);

export const isWithin = (path: string, folder: string) => !folder || `${path}/`.startsWith(`${folder}/`);

export const isManifest = (path: string) => /\.(ya?ml|json)$/.test(path);

/** Unlike `pathFrom`, it may lead out of the repository. */
export const joined = (...parts: string[]) => posix.join('.', ...parts).replace(/^\.\/?$|\/$/, '');

export const folderOf = (path: string) => joined(path, '..');

/** A name that anyone may have written, for a message. */
export const quoted = (text: string) => JSON.stringify(text.replace(/\/\/[^/]*@/, '//').slice(0, 200));
