import type { Verdict } from '../../../src/diagnosis/finding.ts';
import type { LiveCase, ModeLogic } from '../../../src/diagnosis/mode.ts';
import { verdictFrom } from '../../../src/diagnosis/signs.ts';
import { isMild } from '../../../src/program/levels.ts';
import { type Blame, blamesOf, tierBesideProbe, verdictOn } from '../../container/support/blame.ts';
import { itsWords } from '../../container/support/last-words.ts';
import { failuresOf } from '../../probe/support/probes.ts';

/** What the pod's spec adds to an error. */
export type Joined = Partial<
  Pick<Verdict, 'values' | 'addenda' | 'firstSteps' | 'proposals' | 'causedBy' | 'confidence'>
>;

/** The logic of a mode whose cause is an error inside the program's own container. */
export function programLogic(join: (blame: Blame, liveCase: LiveCase) => Joined = () => ({})): ModeLogic {
  return {
    live(liveCase) {
      const blame = blamesOf(liveCase).find(isItsOwnTrouble);
      const verdict = blame && verdictOn(blame, liveCase);
      if (!verdict) return undefined;
      const { values, addenda = [], ...joined } = join(blame, liveCase);
      const lives = blame.state === 'ready' ? ['It is ready all the same.'] : [];
      return {
        ...verdict,
        ...joined,
        values: { ...verdict.values, ...values },
        addenda: [...addenda, ...lives, itsWords(blame.hit.excerpt)],
        evidence: verdict.evidence.length > 1 ? verdict.evidence.slice(1) : verdict.evidence,
        ...(blame.state === 'unready' && whileUnready(blame, liveCase)),
      };
    },

    paste({ text, hits: [hit] }) {
      // A sign that is only "possible" offers a second reading, which a named variable leaves no room for.
      const isSecondReading = hit?.sign.confidence === 'possible';
      if (!hit || (isSecondReading && hit.values.variable)) return undefined;
      const verdict = verdictFrom(hit);
      // A probe's mode is no symptom, so it would otherwise lead.
      const ahead = text.includes('probe failed') ? 'specific' : 'usual';
      // Among guesses, one that a pattern of its own prompted says more.
      const tier = isSecondReading ? 'last' : verdict.confidence === 'possible' ? 'secondary' : ahead;
      return { ...verdict, addenda: isSecondReading ? [] : [itsWords(hit.excerpt)], tier };
    },
  };
}

/** A Job may yet make the table, a sidecar the file, and the old pod may let go of its lock. */
const MAY_PASS = /^(?:schema-mismatch|file-missing|data-unusable)$/;

/** One error may be something that a slow starter has got past in silence. One that keeps coming holds it up. */
function whileUnready({ hit: { clue }, container }: Blame, liveCase: LiveCase): Pick<Verdict, 'tier' | 'settle'> {
  if (clue.count < 2 && clue.error?.level !== 'fatal') return { tier: 'incidental', settle: 'long' };
  const answers = failuresOf(container, 'readiness', liveCase.view).some(({ message }) => !message.includes('refused'));
  const mayPass = MAY_PASS.test(clue.error?.kind ?? '') && !answers;
  return { tier: tierBesideProbe(container, liveCase), settle: mayPass ? 'long' : 'short' };
}

/** A server logs its clients' mistakes too, such as a file or a table that they ask for, and is none the worse. */
function isItsOwnTrouble({ state, hit, stop }: Blame): boolean {
  const { kind = '', level } = hit.clue.error ?? {};
  // These are a shell's codes for a command that it cannot run, which has a mode of its own.
  if (state === 'crashed') return hit.clue.reason === 'module' || ![126, 127].includes(stop?.ending.exitCode ?? 0);
  if (hit.clue.error?.confidence === 'possible') return false;
  const isSession = kind === 'schema-mismatch' && /\[\d{1,7}\] (?:\S{1,130} )?(?:ERROR|FATAL): /.test(hit.clue.text);
  if (isSession || /\bclient[: ]/.test(hit.clue.text)) return false;
  return state !== 'ready' || (!isMild(level) && kind !== 'file-missing');
}
