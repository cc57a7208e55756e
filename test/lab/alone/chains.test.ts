import pLimit from 'p-limit';
import { beforeAll, describe, expect, test } from 'vitest';
import {
  APPROVER,
  cards,
  chainNames,
  eventually,
  missingMentions,
  needsKubelet,
  payloadOf,
  pressOn,
  startBot,
  startDrill,
  startRedis,
  startSlack,
  textOf,
} from '../../support/index.ts';
import { commandsAtOnce, expectAnswer, PATIENCE } from '../drill-answers.ts';

// Failures whose cause lies in the program, in another object or in a change, before a bot with its default waits.
const PREFIX = 'chain';
const setUpsAtOnce = pLimit(4);
const started = [];
let slack;
let redis;
let bot;

beforeAll(async () => {
  [slack, redis] = await Promise.all([startSlack(), startRedis()]);
  const config = { watch: { namespaces: [`${PREFIX}-*`] }, noise: { floodFrom: 500 } };
  bot = await startBot({ slack, redis, config });
});

/** A chain's further namespaces are named after its own. */
const cardsFor = ({ namespace }) => cards(slack).filter((card) => payloadOf(card).namespace.startsWith(namespace));

/** Each of its cards as it was first posted, and what its pods went through. */
async function storyOf(chain) {
  const posts = cardsFor(chain).map(
    (card) => `${new Date(card.ts * 1000).toISOString()} ${textOf(card.edits[0] ?? card)}`,
  );
  return [...posts, await chain.state()].join('\n');
}

function expectCard(chain) {
  return eventually(() => {
    const card = cardsFor(chain).find((it) => chain.cardObjects.includes(payloadOf(it).object));
    expect(card, `among ${cardsFor(chain).map((it) => payloadOf(it).object)}`).toBeDefined();
    expect(missingMentions(chain, textOf([card, ...slack.replies(card)]))).toEqual([]);
    for (const victim of chain.affected) expect(textOf(card)).toMatch(new RegExp(`Affects.*/${victim}\\b`));
    return card;
  }, PATIENCE);
}

async function expectCure(chain, card) {
  // A victim that joins the card changes the plan, and with it the button.
  await eventually(async () => expect((await pressOn(slack, APPROVER, card, 'fix')).text).toContain('Approved'));
  await eventually(() => commandsAtOnce(chain.isCured), { ...PATIENCE, interval: 5000 });
  await eventually(() => expect(textOf(card)).toMatch(/Resolved[\s\S]*Cured by/), PATIENCE);
}

describe.concurrent('chain', () => {
  test.for(chainNames())('%s', { timeout: 900_000 }, async (name, context) => {
    needsKubelet(context);
    const chain = await setUpsAtOnce(() => startDrill(name, { prefix: PREFIX }));
    started.push(chain);
    const card = chain.alerts && (await expectCard(chain));
    await expectAnswer(chain);
    if (chain.cured) await expectCure(chain, card);
  });
});

describe('after all the chains', () => {
  test('each has exactly one message, on its root, and what is well has none', async () => {
    const objects = (chain) => cardsFor(chain).map((card) => payloadOf(card).object);
    const wanted = (chain) => (chain.alerts ? [expect.toBeOneOf(chain.cardObjects)] : []);
    const byName = (read) => Object.fromEntries(started.map((chain) => [chain.name, read(chain)]));
    const withTooMany = started.filter((chain) => objects(chain).length > wanted(chain).length);
    const stories = await Promise.all(withTooMany.map(storyOf));
    expect(byName(objects), stories.join('\n\n')).toEqual(byName(wanted));
    expect(slack.rejected()).toEqual([]);
  });

  test("no secret reached Slack, Redis or the bot's log", async () => {
    const everything = [JSON.stringify(slack.calls()), await redis.dump(), bot.output()].join();
    expect(everything).toContain('podmedic:');
    for (const secret of started.flatMap(({ hides }) => hides ?? [])) expect(everything).not.toContain(secret);
  });
});
