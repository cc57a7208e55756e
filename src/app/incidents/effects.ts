import type { IncidentEffect } from '../../incident/events.ts';
import type { Incident } from '../../incident/incident.ts';
import { keyOf } from '../../objects/ref.ts';
import type { ClusterContext } from '../context.ts';
import { redrawPost } from '../delivery/outbox.ts';
import { postNote, publish } from '../delivery/publish.ts';
import { record } from '../state/audit.ts';
import { drain } from '../state/commit.ts';
import { startFix } from '../state/fixes.ts';
import { queueReconcile } from '../state/work.ts';

/** A write goes ahead of the card's edit, which can then often tell of it too. Slack rations edits. */
const HEAD_START = 100;

/** Does what the incident's reducer has asked for, and returns the incident as it is then. */
export function carryOutEffects(context: ClusterContext, id: string): Promise<Incident | undefined> {
  return drain<Incident, IncidentEffect>(context.store.incidents, id, (effect, incident) =>
    carryOut(context, effect, incident),
  );
}

async function carryOut(context: ClusterContext, effect: IncidentEffect, incident: Incident): Promise<unknown> {
  const { id, cluster, ref } = incident;
  switch (effect.type) {
    case 'publish':
      return publish(context, incident);
    case 'redraw-post':
      return redrawPost(context, effect.post);
    case 'note':
      return postNote(context, incident, effect.note);
    case 'start-fix':
      await startFix(context, effect.fix);
      return context.clock.sleep(HEAD_START);
    case 'audit':
      return record(context, effect.entry, effect.at);
    case 'reconcile':
      return queueReconcile(context, ref, 'trouble');
    case 'log-phase': {
      const { phase, mode } = effect;
      if (phase === 'open') context.metrics.incidents.count({ cluster, namespace: ref.namespace ?? '', mode });
      return context.log.info({ cluster, incident: id, object: keyOf(ref), mode }, `incident ${phase}`);
    }
  }
}
