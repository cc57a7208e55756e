import type { ChangedObject } from '../../gitops/edit/request.ts';
import type { KubeObject, PodTemplate } from '../../objects/kinds.ts';
import { templateOf } from '../../objects/pods.ts';
import { applyEdits } from '../../remedy/edits.ts';
import { fieldsToSet, isAsPlanned } from '../../remedy/object-steps.ts';
import type { Remedy } from '../../remedy/remedy.ts';
import { changesObject, type ObjectStep, type Step, type TemplateStep } from '../../remedy/step.ts';
import { RESTARTED_AT, templateDigest, templatePath } from '../../remedy/workload.ts';

/** A step that changes what Git declares. */
export type DeclaredStep = ObjectStep | Exclude<TemplateStep, { type: 'restart' }>;

/** What a step names only by its digest. */
export interface Earlier {
  template?: PodTemplate;
  contentOf(key: string, digest: string): string;
}

const isDeclared = (step: Step): step is DeclaredStep =>
  step.type === 'edit' || step.type === 'rollback' || changesObject(step);

/** A remedy has one at most. Its other steps only help that one to take effect. */
export function declaredStep({ steps }: Remedy): DeclaredStep | undefined {
  return steps.find(isDeclared);
}

function withFields(object: KubeObject, fields: [path: string[], value: unknown][]): KubeObject {
  type Fields = Record<string, unknown>;
  const copy = structuredClone(object);
  for (const [path, value] of fields) {
    const holder = path.slice(0, -1).reduce((parent, key) => parent[key] as Fields, copy as unknown as Fields);
    holder[path.at(-1) ?? ''] = value;
  }
  return copy;
}

/** No restart is in Git, so none is taken back. */
function withStampOf(present: PodTemplate, earlier: PodTemplate): PodTemplate {
  const { [RESTARTED_AT]: _, ...annotations } = earlier.metadata?.annotations ?? {};
  const stamp = present.metadata?.annotations?.[RESTARTED_AT];
  if (stamp) annotations[RESTARTED_AT] = stamp;
  const metadata = { ...present.metadata, labels: earlier.metadata?.labels, annotations };
  return { ...earlier, metadata: Object.keys(annotations).length ? metadata : { ...metadata, annotations: undefined } };
}

function nextTemplate(object: KubeObject, step: Exclude<DeclaredStep, ObjectStep>, earlier: Earlier) {
  const present = templateOf(object);
  if (!present?.spec) return undefined;
  if (step.type === 'rollback') {
    const isAsShown = templateDigest(object) === step.from.template;
    return isAsShown && earlier.template ? withStampOf(present, earlier.template) : undefined;
  }
  const spec = applyEdits(present.spec, step.edits);
  return spec && { ...present, spec };
}

/** The whole object with the step made, or undefined if it is no longer as the plan showed it. Never to be stored. */
export function changedObject(before: KubeObject, step: DeclaredStep, earlier: Earlier): ChangedObject | undefined {
  if (before.metadata.uid !== step.target.uid) return undefined;
  if (changesObject(step)) {
    if (!isAsPlanned(before, step)) return undefined;
    const fields = Object.entries(fieldsToSet(before, step, earlier.contentOf));
    const byPath = fields.map(([pointer, value]): [string[], unknown] => [pointer.split('/').slice(1), value]);
    return { before, after: withFields(before, byPath) };
  }
  const template = nextTemplate(before, step, earlier);
  return template && { before, after: withFields(before, [[templatePath(before), template]]) };
}
