import { expect, test } from 'vitest';
import { APPROVER, eventually, pressOn, startRedis } from '../../support/index.ts';
import { refusingWatchOf, startApiProxy } from './api-proxy.ts';
import { setScene } from './scene.ts';

const kill = ({ pid }: { pid?: number }) => process.kill(pid as number, 'SIGKILL');

test.concurrent('SIGKILL at any stage loses nothing and repeats nothing', async () => {
  const [{ slack, ...scene }, redis, api] = await Promise.all([setScene(), startRedis(), startApiProxy()]);
  const start = () => scene.start({ redis, kubeconfig: api.kubeconfig });

  const uncached = refusingWatchOf('statefulsets');
  api.inject(uncached);
  let bot = await start();
  api.inject(
    (request, response) =>
      uncached(request, response) || (!!request.url?.includes('/statefulsets/examined') && kill(bot)),
  );
  await scene.fail('examined');
  await bot.exited;
  api.inject();
  await scene.fail('unwatched');

  bot = await start();
  await Promise.all([scene.card('examined'), scene.card('unwatched')]);
  // Slack has the message or the edit, and the bot has yet to hear so.
  const killWhen = (isDue: () => boolean) => {
    const check = () => isDue() && slack.workspace.off('change', check) && kill(bot);
    slack.workspace.on('change', check);
  };
  killWhen(() => scene.cards('posted').length > 0);
  await scene.fail('posted');
  await bot.exited;

  bot = await start();
  killWhen(() => scene.cards('examined').some((card) => scene.stateOf(card) === 'resolved'));
  await scene.remove('examined');
  await bot.exited;

  bot = await start();
  await scene.remove('posted');
  await scene.card('posted', { state: 'resolved' });
  await scene.expectOneCardEach('examined', 'unwatched', 'posted');
  expect(slack.messages()).toHaveLength(4);
  await bot.stop();
});

test.concurrent('SIGTERM hands back what is unfinished, even when nothing else answers', async () => {
  const [{ slack, ...scene }, redis, api] = await Promise.all([setScene(), startRedis(), startApiProxy()]);
  const first = await scene.start({ redis, kubeconfig: api.kubeconfig });
  await scene.failAndPost('earlier');
  slack.goDown();
  await scene.fail('unsent');
  await eventually(() => first.output().includes('unsent'));
  api.goSilent();
  await redis.kill();
  // `stop` resorts to SIGKILL when a process lingers.
  expect(await first.stop('SIGTERM')).toEqual({ code: 0, signal: null });

  await scene.fail('unwatched');
  slack.recover();
  await redis.restart();
  const second = await scene.start({ redis });
  await scene.expectOneCardEach('earlier', 'unsent', 'unwatched');
  expect(await second.stop('SIGTERM')).toEqual({ code: 0, signal: null });
});

test.concurrent('two replicas post once, and one carries on when the other dies', async () => {
  const [{ slack, ...scene }, redis] = await Promise.all([setScene(), startRedis()]);
  const replicas = await Promise.all([scene.start({ redis }), scene.start({ redis })]);
  const names = ['web', 'fixable-cart', 'mail', 'search'];
  await Promise.all(names.map(scene.fail));
  await scene.expectOneCardEach(...names);
  const posted = names.flatMap(scene.cards);
  await eventually(() => posted.every((card) => slack.replies(card).length > 0));

  await replicas[0].stop('SIGKILL');
  await scene.fail('later');
  await scene.remove('web');
  await scene.card('web', { state: 'resolved' });
  expect((await pressOn(slack, APPROVER, await scene.card('fixable-cart'), 'fix')).text).toContain('Approved');
  await eventually(() => scene.isFixed('fixable-cart'));
  await scene.expectOneCardEach(...names, 'later');
  // Not counted: a scheduler that is 15 s late is a cause of its own, and each cause gets a reply.
  for (const card of posted) {
    const replies = slack.replies(card).map(({ text }) => text);
    expect(replies).toEqual([...new Set(replies)]);
  }
  expect(scene.notices('')).toEqual([]);
  await replicas[1].stop();
});
