import type { Subject } from '../../diagnosis/subject.ts';
import { declaredStep } from '../../fix/pull-request/changed-object.ts';
import { Obstacle } from '../../gitops/obstacle.ts';
import { argoCdApplication } from '../../remedy/deployers.ts';
import { overriddenOwner, withOwner } from '../../remedy/overridden-owner.ts';
import type { Remedy } from '../../remedy/remedy.ts';
import type { Needs } from '../context.ts';
import { Deployers } from './pull-requests/deployers.ts';
import { readWhole } from './pull-requests/live.ts';

/**
 * Argo CD may track by app.kubernetes.io/instance alone, which ordinary charts set too. So that label counts once the
 * Application of that name lists the object. Throws an ApiError if the cluster does not say.
 */
export async function withLabelledOwner(
  context: Needs<'reader' | 'directReader' | 'cluster'>,
  remedy: Remedy,
  subject: Subject,
): Promise<Remedy> {
  const { target } = declaredStep(remedy) ?? {};
  if (!target || overriddenOwner(remedy, subject)) return remedy;
  const isSubject = target.uid === subject.object.metadata.uid;
  try {
    const object = isSubject
      ? subject.object
      : (context.reader.cache?.object(target) ?? (await readWhole(context, target)));
    if (!object?.metadata.labels?.['app.kubernetes.io/instance']) return remedy;
    const { kind, metadata } = await new Deployers(context, {}).of(object);
    return kind === 'Application' ? withOwner(remedy, argoCdApplication(metadata.name)) : remedy;
  } catch (error) {
    if (error instanceof Obstacle) return remedy;
    throw error;
  }
}
