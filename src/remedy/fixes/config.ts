import { timeInWords } from '../../journal/describe.ts';
import { editedPlaces } from '../../journal/edited-text.ts';
import { keyOfField } from '../../journal/entry.ts';
import { harmlessValue } from '../../journal/harmless.ts';
import { lastStartOf, suspectEdit } from '../../journal/suspects.ts';
import { configUsesOf, usesKey } from '../../objects/config-uses.ts';
import { isKind } from '../../objects/kinds.ts';
import { refTo } from '../../objects/ref.ts';
import { sh } from '../../text/shell.ts';
import { count, listOf } from '../../text/words.ts';
import { argumentsFor } from '../commands.ts';
import type { Draft, Proposed, Situation } from '../draft.ts';
import { subjectAt, underOwnerOf } from '../object-draft.ts';
import { digestOfValue } from '../object-steps.ts';
import { type ObjectStep, type Step, type Target, targetOf } from '../step.ts';
import { isLive } from '../workload.ts';
import { restart } from './pods.ts';

const MOST_PLACES = 4;

type Wording = Pick<Draft, 'title' | 'changes' | 'command' | 'undoCommand' | 'withheld'>;

/** A change to a ConfigMap, followed by the restart without which no running program would read it. */
export function configDraft(
  situation: Situation,
  configMap: string,
  plan: (target: Target) => Wording & { step: ObjectStep },
): Draft | undefined {
  const found = subjectAt(situation, refTo('ConfigMap', configMap, situation.namespace));
  if (!found || !isKind(found.object, 'ConfigMap')) return undefined;
  const { step, command, undoCommand, withheld, ...wording } = plan(targetOf(found.object));
  const target = targetOf(situation.workload);
  const rollout = restart(situation);
  // Where podmedic may not restart them, pods that crash still read the ConfigMap anew each time.
  const restarts = rollout && !rollout.withheld ? rollout : undefined;
  const andRestart = (first: string) => (restarts ? `${first} && ${restarts.command}` : first);
  const afterwards = (restarts?.steps ?? []).map(
    (it): Step => (it.type === 'restart' ? { type: 'reload', target } : it),
  );
  return underOwnerOf(found, situation, {
    ...wording,
    target,
    disturbs: restarts?.disturbs ?? 'Restarts nothing: each container reads it when it next starts.',
    warnings: [`Whatever else uses ${configMap} gets the change too.`],
    command: andRestart(command),
    undoCommand: undoCommand && andRestart(undoCommand),
    steps: [step, ...afterwards],
    reversible: true,
    withheld: found.object.immutable ? `${configMap} is immutable, so it has to be made anew.` : withheld,
  });
}

/** A value is written out only where all of it is harmless. Else a person has to type it. */
export function setKeysCommand(configMap: Target, values: [key: string, value: string | undefined][]): string {
  if (values.some(([key, value]) => value !== undefined && harmlessValue(key, value) !== value)) {
    return `kubectl edit ${argumentsFor(configMap)}`;
  }
  const data = Object.fromEntries(values.map(([key, value]) => [key, value ?? null]));
  return `kubectl patch ${argumentsFor(configMap)} ${sh`--type merge -p ${JSON.stringify({ data })}`}`;
}

export function restoreConfig(situation: Situation, { configMap, key }: Proposed<'restore-config'>): Draft | undefined {
  const { subject, view, namespace } = situation;
  const edit = suspectEdit(subject, view, configMap, key);
  const values = edit?.action === 'changed' ? view.configValues(configMap, namespace).value : undefined;
  if (!edit || !values) return undefined;

  const kept = view.earlierValues(configMap, namespace);
  const present = new Map(Object.entries(values));
  const keys = edit.fields
    .flatMap(({ field }) => keyOfField(field) ?? [])
    .map((name) => {
      const earlier = kept.value?.findLast((it) => it.key === name && it.replacedAt === edit.at);
      return { name, now: present.get(name), old: earlier?.value, isKept: !!earlier };
    })
    .filter(({ now, old, isKept }) => !isKept || now !== old);
  if (!keys.length) return undefined;

  const lacking = keys.filter(({ isKept }) => !isKept).map(({ name }) => name);
  const why = kept.state === 'unknown' ? kept.why : 'it keeps that in memory only, and only of an edit that it saw';
  const changes = keys.flatMap(({ name, now, old, isKept }) => {
    const places = isKept ? editedPlaces(name, now, old) : [{ now: 'its present value', earlier: 'its earlier value' }];
    return places.map(({ line, now: before, earlier: after }) => ({
      field: `${configMap}[${name}]${line ? ` line ${line}` : ''}`,
      before,
      after,
    }));
  });
  const unlisted = changes.length - MOST_PLACES;
  const what = keys.length === 1 ? `${keys[0]?.name} in ${configMap}` : `${count(keys.length, 'key')} of ${configMap}`;
  const draft = configDraft(situation, configMap, (target) => ({
    title: `Restore ${what}`,
    changes: changes.slice(0, MOST_PLACES),
    command: lacking.length
      ? `kubectl edit ${argumentsFor(target)}`
      : setKeysCommand(
          target,
          keys.map(({ name, old }) => [name, old]),
        ),
    undoCommand: setKeysCommand(
      target,
      keys.map(({ name, now }) => [name, now]),
    ),
    step: {
      type: 'restore-keys',
      target,
      keys: keys.map(({ name, now, old }) => ({ key: name, before: digestOfValue(now), after: digestOfValue(old) })),
    },
    withheld: lacking.length ? `podmedic doesn't have what ${listOf(lacking)} held before: ${why}.` : undefined,
  }));
  const takesBack = `It goes back to before the edit ${timeInWords(edit.at)}`;
  const scope = unlisted > 0 ? `${takesBack}, in ${count(unlisted, 'more place')} too.` : `${takesBack}.`;
  return draft && { ...draft, warnings: [scope, ...draft.warnings] };
}

export function reloadConfig(situation: Situation, { configMap }: Proposed<'reload-config'>): Draft | undefined {
  const { view, namespace, spec, pods } = situation;
  const uses = configUsesOf(spec);
  const edit = view
    .changes(refTo('ConfigMap', configMap, namespace))
    .value?.findLast(({ fields }) => fields.some(({ field }) => usesKey(uses, configMap, keyOfField(field) ?? '')));
  const stale = pods.filter((pod) => isLive(pod) && lastStartOf(pod) < (edit?.at ?? 0));
  const draft = restart(situation);
  if (!edit || !stale.length || !draft) return undefined;
  return {
    ...draft,
    title: `Restart ${draft.target.name} to read ${configMap}`,
    changes: [
      {
        field: 'pods',
        before: `${stale.length} started before ${configMap} changed ${timeInWords(edit.at)}`,
        after: 'new ones that read it',
      },
    ],
  };
}
