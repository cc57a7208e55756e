import { isKind, type KubeObject, type PodTemplate } from '../../objects/kinds.ts';
import { templateOf } from '../../objects/pods.ts';
import { shortName } from '../../objects/ref.ts';
import { applyEdits, describePath, valueAt } from '../../remedy/edits.ts';
import { type RevisionRecord, revisionsIn } from '../../remedy/history.ts';
import { marked, markOf } from '../../remedy/marks.ts';
import { isValueEdit, type TemplateStep } from '../../remedy/step.ts';
import { digestOfTemplate, podSpecOf, RESTARTED_AT, templateDigest, templatePath } from '../../remedy/workload.ts';
import { type Attempt, Refused, Stale, untilNoConflict } from './attempt.ts';
import { handBackFields } from './field-ownership.ts';

async function nextTemplate(attempt: Attempt, step: TemplateStep, workload: KubeObject): Promise<PodTemplate> {
  const name = shortName(step.target);
  const template = templateOf(workload);
  if (!template?.spec || workload.metadata.deletionTimestamp) throw new Stale(`${name} is being deleted.`);
  if (isKind(workload, 'Deployment') && workload.spec?.paused) throw new Stale(`${name} has been paused.`);
  const expected = step.type === 'rollback' ? step.from.template : step.template;
  if (expected && expected !== templateDigest(workload)) throw new Stale(`${name} has a newer revision.`);

  switch (step.type) {
    case 'edit': {
      const spec = applyEdits(template.spec, step.edits);
      if (!spec) throw new Stale(`The fields to be changed in ${name} are no longer as shown.`);
      return { ...template, spec };
    }
    case 'restart': {
      const annotations = { ...template.metadata?.annotations, [RESTARTED_AT]: new Date().toISOString() };
      return { ...template, metadata: { ...template.metadata, annotations } };
    }
    case 'rollback': {
      const record = await attempt.find<RevisionRecord>({ ...step.target, kind: step.to.kind, name: step.to.name });
      const [revision] = revisionsIn(record ? [record] : [], workload);
      if (revision?.ref.template !== step.to.template)
        throw new Stale(`Revision ${step.to.number} of ${name} is gone.`);
      return revision.template;
    }
  }
}

/** An older API server drops a field that it doesn't know, and says nothing. */
function requireKept(step: TemplateStep, written: KubeObject): void {
  if (step.type !== 'edit') return;
  const dropped = step.edits.find(
    (edit) => isValueEdit(edit) && edit.before === undefined && valueAt(podSpecOf(written), edit.path) === undefined,
  );
  if (dropped) throw new Refused(`This cluster doesn't keep the field ${describePath(dropped.path)}.`);
}

/** Changes the pod template and marks the workload in one write. Returns the digest of the new template. */
export function writeTemplate(attempt: Attempt, step: TemplateStep): Promise<string> {
  return untilNoConflict(async () => {
    const workload = await attempt.read(step.target);
    const earlier = markOf(workload, attempt.fixId);
    // A restart's stamp is nobody else's field, and whoever were handed it would remove it and restart again.
    const handBack = (object: KubeObject) => !attempt.dry && step.type !== 'restart' && handBackFields(attempt, object);
    if (earlier) {
      await handBack(workload);
      return earlier.to;
    }

    const template = await nextTemplate(attempt, step, workload);
    const mark = { fixId: attempt.fixId, from: templateDigest(workload), to: digestOfTemplate(template) };
    const notes = step.type === 'edit' ? step.annotations.map(({ key, after }) => [key, after]) : [];
    const written = await attempt.patch(workload, {
      '/metadata/annotations': { ...marked(workload, mark), ...Object.fromEntries(notes) },
      [`/${templatePath(workload).join('/')}`]: template,
    });
    if (attempt.dry) requireKept(step, written);
    await handBack(written);
    return templateDigest(written);
  });
}
