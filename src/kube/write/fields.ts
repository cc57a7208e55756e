import type { Contents } from '../../journal/config-keeper.ts';
import { shortName } from '../../objects/ref.ts';
import { marked, markOf } from '../../remedy/marks.ts';
import { fieldsToSet, isAsPlanned } from '../../remedy/object-steps.ts';
import type { ObjectStep, Step, Target } from '../../remedy/step.ts';
import { type Attempt, Refused, Stale, untilNoConflict } from './attempt.ts';
import { handBackFields } from './field-ownership.ts';

const lacks = ({ target }: ObjectStep, key: string) =>
  `this podmedic process doesn't have what ${key} of ${shortName(target)} held before: that is kept in memory only, so a restart loses it`;

export function whyContentIsLacking(steps: Step[], contents: Contents | undefined): string | undefined {
  const step = steps.find((it) => it.type === 'restore-keys');
  const lacking = step?.keys.find(
    ({ key, after }) => after && contents?.contentOf(step.target, key, after) === undefined,
  );
  return step && lacking && lacks(step, lacking.key);
}

/** Changes a ConfigMap, a Service or a workload's scale, and marks the object in the same write. */
export function writeFields(attempt: Attempt, step: ObjectStep, contents: Contents | undefined): Promise<void> {
  const name = shortName(step.target);
  const contentOf = (key: string, digest: string) => {
    const content = contents?.contentOf(step.target, key, digest);
    if (content !== undefined) return content;
    throw new Refused(lacks(step, key));
  };
  return untilNoConflict(async () => {
    const object = await attempt.read(step.target);
    if (markOf(object, attempt.fixId)) return attempt.dry ? undefined : handBackFields(attempt, object);
    if (object.metadata.deletionTimestamp) throw new Stale(`${name} is being deleted.`);
    if (!isAsPlanned(object, step)) throw new Stale(`The fields to be changed in ${name} are no longer as shown.`);
    const written = await attempt.patch(object, {
      '/metadata/annotations': marked(object, { fixId: attempt.fixId }),
      ...fieldsToSet(object, step, contentOf),
    });
    if (!attempt.dry) await handBackFields(attempt, written, object);
  });
}

/** Leaves the fix's mark on an object, and changes nothing else. */
export function touch(attempt: Attempt, target: Target): Promise<void> {
  return untilNoConflict(async () => {
    const object = await attempt.read(target);
    if (markOf(object, attempt.fixId)) return;
    await attempt.patch(object, { '/metadata/annotations': marked(object, { fixId: attempt.fixId }) });
  });
}
