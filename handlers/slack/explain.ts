import { readPastedAlert } from '../../src/alerts/pasted.ts';
import { principalOf } from '../../src/app/commands/principal.ts';
import type { Router } from '../../src/app/commands/router.ts';
import type { Asker } from '../../src/app/state/calls.ts';
import { bareReport } from '../../src/remedy/report.ts';
import { renderExplanation } from '../../src/render/slack/answers.ts';
import type { Message } from '../../src/render/slack/blocks.ts';
import { InputError } from '../../src/text/errors.ts';
import { diagnoseAside } from './paste-thread.ts';
import { answerAlert } from './pasted-alert.ts';

export async function explain(
  router: Router,
  asker: Asker,
  text: string,
  snippet?: () => Promise<string | undefined>,
): Promise<Message> {
  const [own] = router.served;
  if (own) await principalOf(own.context, asker);
  const { modes, config } = router.dependencies;
  const diagnose = async (pasted: string) => (await diagnoseAside(pasted, modes, config.modes)).map(bareReport);
  try {
    const pasted = [text, await snippet?.()].join('\n').trim();
    if (!pasted) throw new InputError('Paste the error or the output after `explain`.');
    const alert = readPastedAlert(pasted);
    if (alert) return await answerAlert(router, asker, alert, () => diagnose(pasted));
    return renderExplanation(await diagnose(pasted));
  } catch (error) {
    // The words around a snippet that cannot be read may be enough.
    const reports = text.trim() ? await diagnose(text) : [];
    if (!reports.length) throw error;
    return renderExplanation(reports);
  }
}
