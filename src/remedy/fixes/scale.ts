import { scales } from '../../diagnosis/autoscalers.ts';
import { timeInWords } from '../../journal/describe.ts';
import { isKind, type Kinds, type KubeObject } from '../../objects/kinds.ts';
import { shortName } from '../../objects/ref.ts';
import { count } from '../../text/words.ts';
import { scaleCommand } from '../commands.ts';
import type { Draft, Proposed, Scene } from '../draft.ts';
import { subjectAt, underOwnerOf } from '../object-draft.ts';
import { targetOf } from '../step.ts';

/** What scales this workload to 0 by rule. The scale subresource records no manager for a 0, so their marks must tell. */
function scalerOf({ view }: Scene, workload: KubeObject, manager = ''): string | undefined {
  const { name, namespace, annotations = {} } = workload.metadata;
  if (/keda|autoscal|downscal|kube-green/i.test(manager)) return manager;
  if ('downscaler/original-replicas' in annotations) return 'kube-downscaler';
  const isKedas = (autoscaler: Kinds['HorizontalPodAutoscaler']) =>
    scales(autoscaler, { kind: workload.kind, name }) &&
    autoscaler.metadata.ownerReferences?.some(({ kind }) => kind === 'ScaledObject');
  return view.list('HorizontalPodAutoscaler', namespace).value?.some(isKedas) ? 'KEDA' : undefined;
}

export function scaleBack(scene: Scene, { workload }: Proposed<'scale-back'>): Draft | undefined {
  const found = subjectAt(scene, workload);
  const object = found?.object;
  if (!found || !object || !(isKind(object, 'Deployment') || isKind(object, 'StatefulSet'))) return undefined;
  if (object.spec?.replicas !== 0) return undefined;

  const target = targetOf(object);
  const scalings = (scene.view.changes(found.ref).value ?? [])
    .filter(({ uid }) => uid === target.uid)
    .flatMap((entry) => entry.fields.filter(({ field }) => field === 'replicas').map((it) => ({ ...entry, ...it })));
  const last = scalings.at(-1);
  const seen = last?.after === '0' && Number(last.before) > 0 ? last : undefined;
  const replicas = Number(seen?.before ?? 1);
  const whyNoButton = () => {
    if (!seen)
      return `podmedic did not see ${target.name} being scaled to 0, so it can't tell how many replicas it had.`;
    const scaler = scalerOf(scene, object, seen.manager);
    return scaler && `${scaler} scales ${target.name}, and would scale it to 0 again.`;
  };
  const by = seen?.manager ? ` by ${seen.manager}` : '';
  return underOwnerOf(found, scene, {
    title: `Scale ${target.name} ${seen ? 'back ' : ''}to ${replicas}`,
    target,
    changes: [{ field: `${shortName(target)} replicas`, before: '0', after: `${replicas}` }],
    disturbs: `Starts ${count(replicas, 'pod')}.`,
    undoDisturbs: `Stops ${count(replicas, 'pod')}.`,
    warnings: seen ? [`It was scaled to 0${by} ${timeInWords(seen.at)}, perhaps on purpose.`] : [],
    command: scaleCommand(target, 0, replicas),
    undoCommand: scaleCommand(target, replicas, 0),
    steps: [{ type: 'scale', target, before: 0, after: replicas }],
    reversible: true,
    withheld: whyNoButton(),
  });
}
