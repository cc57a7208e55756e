import type { KubeObject } from '../../objects/kinds.ts';
import { getIn, isEqual, nodesOf, withValue } from '../yaml/data.ts';
import { defaultOf, isBlank } from './api-defaults.ts';
import {
  changesBetween,
  type FieldChange,
  fieldAt,
  isDeployer,
  keysIn,
  lastKeyIn,
  locate,
  type Part,
  withChange,
} from './field-changes.ts';
import { isGenerated, withoutHash } from './generated-names.ts';
import { isImageChange } from './pieces.ts';
import type { ChangedObject } from './request.ts';
import { NoEditError } from './request.ts';
import { mayLeak } from './secrets.ts';
import { fieldName, nameOf } from './wording.ts';
import { findLive, type World } from './world.ts';

/** What one rendered object must become. */
export interface Goal {
  key: string;
  wanted: KubeObject;
  changes: FieldChange[];
}

/** Written by a restart or by podmedic, or worked out by a chart: nothing that a person sets in Git. */
const STAMP = /restartedAt$|^podmedic\/|checksum|(^|[^a-z])(hash|sha(256)?)([^a-z]|$)|[a-z]Hash$/;

export const isStamp = (path: Part[]) => path.at(-2) === 'annotations' && STAMP.test(lastKeyIn(path));

/** Without what the server, a restart or a chart writes, and without the old spelling of serviceAccountName. */
function essenceOf(object: KubeObject): unknown {
  if (isDeployer(object)) return { spec: getIn(object, ['spec']) };
  const isNoise = (path: Part[]) =>
    path.length === 1
      ? path[0] === 'metadata' || path[0] === 'status'
      : isStamp(path) || path.at(-1) === 'pod-template-hash' || isEqual(path.slice(-2), ['spec', 'serviceAccount']);
  return nodesOf(object)
    .filter(({ path }) => isNoise(path))
    .reduce<unknown>((rest, { path }) => withValue(rest, path, undefined), object);
}

/** The fields that the fix changes, images first, since a pull policy that is left out follows its image. */
export function fixOf({ before, after }: ChangedObject): FieldChange[] {
  const changes = changesBetween(essenceOf(before), essenceOf(after), isDeployer(after));
  return changes.sort((a, b) => Number(isImageChange(b)) - Number(isImageChange(a)));
}

/** Where the rest of a setting matters, a field that is live and not in Git was taken out, and is not just left open. */
const isPartOfWhole = (path: Part[]) =>
  keysIn(path).some((key) => /^(env|envFrom|volumes|volumeMounts)$|Probe$/.test(key));

/** The rendered object with one more change of the fix. It stays as it is where Git holds that change already. */
function applied(object: KubeObject, change: FieldChange, hasSecrets: boolean): KubeObject {
  const { path, before, after } = change;
  const isLiteral = isDeployer(object);
  const [key, holder] = [lastKeyIn(path), path.slice(0, -1)];
  const raw = fieldAt(object, path);
  const inGit = !isLiteral && isBlank(key, raw) ? undefined : raw;
  const fallback = isLiteral ? undefined : defaultOf(lastKeyIn(holder), Object(fieldAt(object, holder)), key);
  const matches = (side: unknown) => !changesBetween(inGit ?? fallback, side ?? fallback, isLiteral, path).length;
  const place = `${fieldName(path)} of ${nameOf(object)}`;

  if (matches(after) && (after === undefined || locate(object, path))) return object;
  const isLeftOpen = inGit === undefined && !isLiteral && !isPartOfWhole(path);
  const changed = matches(before) || isLeftOpen ? withChange(object, change) : undefined;
  if (!changed) {
    const cause = hasSecrets ? 'Git has moved on, or a Secret overrides it' : 'Git has moved on';
    throw new NoEditError('moved', `${cause}: there, ${place} is not what it is in the cluster.`);
  }
  if (mayLeak(change, inGit === undefined, hasSecrets)) {
    throw new NoEditError('no-place', `${place} may be a secret, and podmedic puts none into Git.`);
  }
  return changed as KubeObject;
}

/** A generated name follows from its content, and that of an earlier content may no longer exist. */
function withoutReferences(changes: FieldChange[], all: ChangedObject[]): FieldChange[] {
  return changes.filter(({ before, after }) => {
    if (!isGenerated(before) || !isGenerated(after) || withoutHash(before) !== withoutHash(after)) return true;
    if (all.some((other) => other.before.metadata.name === before)) return false;
    const why = `The fix goes back to an earlier content of ${withoutHash(after)}, which Kustomize generates.`;
    throw new NoEditError('no-place', `${why} Revert the commit that changed it.`);
  });
}

function goalOf(world: World, change: ChangedObject, all: ChangedObject[], hasSecrets: boolean): Goal {
  const { before, after } = change;
  const key = findLive(world, before);
  const rendered = world.get(key ?? '')?.object;
  if (!key || !rendered) throw new NoEditError('not-held', `What Git renders does not hold ${nameOf(after)}.`);
  const changes = withoutReferences(fixOf(change), all);
  const isOnlyScale = all.flatMap(fixOf).every(({ path }) => isEqual(path, ['spec', 'replicas']));
  if (changes.length && isOnlyScale && isBlank('', getIn(rendered, ['spec', 'replicas']))) {
    throw new NoEditError('undeclared', `Git does not say how many replicas ${nameOf(after)} has.`);
  }
  return { key, wanted: changes.reduce((object, each) => applied(object, each, hasSecrets), rendered), changes };
}

export function goalsOf(world: World, changes: ChangedObject[], hasSecrets: boolean): Goal[] {
  if (!changes.flatMap(fixOf).length)
    throw new NoEditError('no-place', 'The fix changes nothing that a person sets in Git.');
  const goals = changes.map((change) => goalOf(world, change, changes, hasSecrets));
  if (goals.some(({ key, wanted }) => wanted !== world.get(key)?.object)) return goals;
  throw new NoEditError('already', 'Git holds this change already, and the cluster differs from it. Sync it.');
}
