import type { Verdict } from '../../src/diagnosis/finding.ts';
import type { ModeLogic } from '../../src/diagnosis/mode.ts';
import { command } from '../../src/text/shell.ts';
import { count, listOf } from '../../src/text/words.ts';
import { howToTolerate } from './support/commands.ts';
import { isControlPlaneTaint } from './support/fragments.ts';
import { describeTaint } from './support/node-fit.ts';
import { rankingOf } from './support/ranking.ts';
import { parseSchedulerMessages } from './support/scheduler-message.ts';
import { schedulingLogic } from './support/scheduling-logic.ts';
import { explainStateTaint } from './support/state-taints.ts';
import { waitingPodOf } from './support/waiting.ts';

const MODE = 'scheduling.untolerated-taint';

const { live, paste } = schedulingLogic(MODE, {
  refused({ node: { metadata }, refused }, { pod, subject, candidates }) {
    const all = (refused[0]?.barriers ?? []).flatMap(({ mode, taint }) => (mode === MODE && taint) || []);
    const taints = all.filter(({ key }) => !explainStateTaint(key));
    const [taint] = taints;
    if (!taint) return onlyStateTaints(all, `Node ${metadata.name}`) ?? {};
    const scope = candidates.length > 1 ? `the closest of the ${count(candidates.length, 'node')}` : 'the only node';
    const attempt = pod.spec?.tolerations?.find(({ key }) => key === taint.key);
    const mismatch = attempt
      ? ` Its toleration is for ${describeTaint({ ...attempt, key: taint.key, effect: attempt.effect ?? taint.effect })}.`
      : '';
    return {
      cause: `The pod doesn't tolerate the taint ${listOf(taints.map(describeTaint))} on ${metadata.name}, ${scope} that it may use.${mismatch}`,
      next: [
        ...(isControlPlaneTaint(taint.key)
          ? ['This is a control-plane node, so a worker node is the better place: add one, or bring one back.']
          : []),
        `If the pod belongs on that node, let it in: ${howToTolerate(subject, taints)}.`,
        `If the taint is a leftover, remove it, which opens the node to every pod: ${command`kubectl taint node ${metadata.name} ${`${describeTaint(taint)}-`}`}.`,
      ],
    };
  },
});

export const logic: ModeLogic = {
  live(liveCase) {
    const verdict = live(liveCase);
    // Without the nodes, only the scheduler's message names the taints.
    const message = verdict && !verdict.cause && waitingPodOf(liveCase.subject, liveCase.view)?.message;
    return verdict && message ? withStateTaints(verdict, message) : verdict;
  },
  paste(pasteCase) {
    const verdict = paste(pasteCase);
    return verdict ? withStateTaints(verdict, pasteCase.text) : warnOffBuiltInTaint(pasteCase.text);
  },
};

function onlyStateTaints(taints: { key: string }[], node: string): Partial<Verdict> | undefined {
  const [first] = taints;
  const state = first && taints.every(({ key }) => explainStateTaint(key)) && explainStateTaint(first.key);
  if (!state) return undefined;
  return {
    cause: `${node} has the taint ${first.key}, ${state.means}. No other node is open to the pod.`,
    wording: { next: [state.next] },
    settle: state.passes ? 'long' : undefined,
  };
}

function withStateTaints(verdict: Verdict, text: string): Verdict {
  const taints = rankingOf(MODE, text)?.rejections.flatMap(({ taint }) => taint ?? []) ?? [];
  const lasting = taints.filter(({ key }) => !explainStateTaint(key));
  if (lasting.length === taints.length) return verdict;
  const values = { ...verdict.values, taint: listOf(lasting.map(({ key }) => key)) };
  return { ...verdict, values, ...onlyStateTaints(taints, 'A node') };
}

/** The message invites a toleration, which would only send the pod to a node that is unwell. */
function warnOffBuiltInTaint(text: string): Verdict | undefined {
  const rejection = parseSchedulerMessages(text)
    .flatMap(({ rejections }) => rejections)
    .find(({ mode, taint }) => taint && mode !== MODE);
  const ranking = rejection && rankingOf(rejection.mode, text);
  if (ranking?.verdict.tier !== 'usual') return undefined;
  return {
    ...ranking.verdict,
    confidence: 'possible',
    aside: true,
    cause: `Kubernetes sets the taint ${rejection?.taint?.key} itself, and takes it off when the node is fit for pods again.`,
    next: ['Mend the node rather than tolerate this taint.'],
  };
}
