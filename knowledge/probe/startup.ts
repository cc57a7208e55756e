import type { Verdict } from '../../src/diagnosis/finding.ts';
import type { LiveCase, ModeLogic } from '../../src/diagnosis/mode.ts';
import { theContainer, troubledContainers } from '../container/support/stops.ts';
import { examine } from './support/examine.ts';
import { killedBy } from './support/killed.ts';
import { verdictFromPaste } from './support/pasted.ts';
import { portNumberOf, portOf } from './support/probes.ts';

export const logic: ModeLogic = {
  // Until it gives up, a failing startup probe is doing its job.
  live: (liveCase) => killedBy('startup', liveCase) ?? unknownPortName(liveCase),
  paste: verdictFromPaste,
};

/** Such a probe is never run, so it neither passes nor gives up. */
function unknownPortName(liveCase: LiveCase): Verdict | undefined {
  const stuck = troubledContainers(liveCase).find(
    ({ spec, status }) =>
      status?.state?.running && !status.started && portOf(spec.startupProbe) && !portNumberOf(spec, spec.startupProbe),
  );
  if (!stuck) return undefined;
  const { answer, itsProbe, verdict } = examine(stuck, 'startup', [], false, liveCase);
  const cause = `${theContainer(stuck)} never counts as started, because ${itsProbe} cannot run: ${answer.says}.`;
  return { ...verdict, cause, settle: 'none' };
}
