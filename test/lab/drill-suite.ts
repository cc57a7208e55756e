import pLimit from 'p-limit';
import { beforeAll, describe, expect, test } from 'vitest';
import {
  APPROVER,
  buttonsOf,
  cards,
  eventually,
  kubectl,
  lab,
  missingMentions,
  needsKubelet,
  payloadOf,
  pressOn,
  SECOND_APPROVER,
  startBot,
  startDrill,
  startRedis,
  startSlack,
  textOf,
} from '../support/index.ts';
import { commandsAtOnce, expectAnswer, PATIENCE } from './drill-answers.ts';

const setUpsAtOnce = pLimit(6);
const started = [];
let slack;
let redis;
let bot;

const cardsFor = ({ namespace, object }) => cards(slack, object.startsWith('node/') ? { object } : { namespace });

const expectCleanAnswer = (drill) =>
  expectAnswer(drill, ({ stderr, exitCode }) => {
    expect(stderr).toBe('');
    expect(exitCode).toBe(drill.expect === 'none' ? 0 : 1);
  });

async function expectCard(drill) {
  return eventually(() => {
    const [card] = cardsFor(drill);
    expect(card && payloadOf(card).mode).toBeOneOf(drill.expected);
    expect(missingMentions(drill, textOf([card, ...slack.replies(card)]))).toEqual([]);
    return card;
  }, PATIENCE);
}

async function expectCure(drill, card) {
  const { text } = await pressOn(slack, APPROVER, card, 'fix');
  expect(text).toMatch(/Approved|approval is recorded/);
  if (text.includes('second approver')) await pressOn(slack, SECOND_APPROVER, card, 'approve');
  await eventually(() => expect(textOf(slack.replies(card))).toContain('Applied'), PATIENCE);
  if (lab().noKubelet) return;
  await eventually(() => commandsAtOnce(drill.isCured), { ...PATIENCE, interval: 5000 });
  // No kubelet runs the new pod on a paper node, so there the fix can only be seen to be in place.
  if (!drill.needsKubelet) return;
  await eventually(() => expect(textOf(card)).toMatch(/Resolved[\s\S]*Cured by/), PATIENCE);
  expect(payloadOf(card).state).toBe('resolved');
}

/** These drills all break in one cluster, before a bot that keeps its default waits. */
export function runDrills(drills, watch) {
  beforeAll(async () => {
    [slack, redis] = await Promise.all([startSlack(), startRedis()]);
    const config = { watch, noise: { floodFrom: 500 } };
    bot = await startBot({ slack, redis, config });
  });

  describe.concurrent('drill', () => {
    test.for(drills.map((it) => [it.name, it]))('%s', { timeout: 900_000 }, async ([name, loaded], context) => {
      if (loaded.needsKubelet) needsKubelet(context);
      const drill = await setUpsAtOnce(() => startDrill(name));
      started.push(drill);
      if (drill.expect === 'none') {
        await eventually(() => commandsAtOnce(() => kubectl('get', drill.object, '-n', drill.namespace)), PATIENCE);
        return expectCleanAnswer(drill);
      }
      const card = drill.alerts && (await expectCard(drill));
      await expectCleanAnswer(drill);
      if (drill.cured) await expectCure(drill, card);
      else if (card && drill.name === 'gitops') expect(buttonsOf(card, 'fix')).toEqual([]);
    });
  });

  describe('after all the drills', () => {
    test('each failure has exactly one message, and what is healthy has none', () => {
      const counts = (countOf) => Object.fromEntries(started.map((drill) => [drill.name, countOf(drill)]));
      expect(counts((drill) => cardsFor(drill).length)).toEqual(counts((drill) => Number(drill.alerts)));
    });

    test('Slack refused nothing, and no cluster text became a mention or a link', () => {
      expect(slack.rejected()).toEqual([]);
      expect(JSON.stringify(slack.calls())).not.toMatch(/<!channel>|<https:\/\/example\.invalid|@everyone/);
    });

    test("no secret reached Slack, Redis or the bot's log", async () => {
      const everything = [JSON.stringify(slack.calls()), await redis.dump(), bot.output()].join();
      expect(everything).toContain('podmedic:incident');
      for (const secret of [slack.botToken, ...started.flatMap(({ hides }) => hides ?? [])]) {
        expect(bot.output()).not.toContain(secret);
        if (secret !== slack.botToken) expect(everything).not.toContain(secret);
      }
    });
  });
}
