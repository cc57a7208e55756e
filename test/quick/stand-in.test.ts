import { App, LogLevel } from '@slack/bolt';
import { describe, expect, test } from 'vitest';
import { freePort } from '../../dev/lab/free-port.ts';
import { ALERTS, APPROVER, BOT, cleanUp, eventually, MEMBER, startSlack, textOf } from '../support/index.ts';

const plain = (text) => ({ type: 'plain_text', text });
const controls = {
  type: 'actions',
  elements: [
    { type: 'button', action_id: 'fix:1', text: plain('Raise the limit'), value: 'plan-1' },
    { type: 'overflow', action_id: 'mute', options: [{ text: plain('1 hour'), value: '1h' }] },
  ],
};

async function connectBolt(slack, mode = 'socket', name = 'bot') {
  const transport =
    mode === 'socket' ? { socketMode: true, appToken: slack.appToken } : { signingSecret: slack.signingSecret };
  const clientOptions = { slackApiUrl: slack.apiUrl };
  const app = new App({ token: slack.botToken, ...transport, clientOptions, logLevel: LogLevel.ERROR });
  app.command('/medic', async ({ ack, command, respond }) => {
    if (command.text !== 'later') return ack({ text: `${name} heard ${command.text}`, blocks: [controls] });
    await ack();
    await respond('through the response_url');
  });
  app.action(/./, async ({ ack, action, body, respond }) => {
    await ack();
    const value = action.value ?? action.selected_option.value;
    await respond({ text: `${body.user.id} chose ${value}`, replace_original: value === 'overwrite' });
  });
  app.event('app_mention', async ({ event, say }) => void (await say({ text: event.text, thread_ts: event.ts })));
  app.shortcut('explain', async ({ ack, shortcut, respond }) => {
    await ack();
    const headers = { authorization: `Bearer ${slack.botToken}` };
    await respond(await (await fetch(shortcut.message.files[0].url_private, { headers })).text());
  });
  const port = await freePort();
  await (mode === 'socket' ? app.start() : app.start({ port, host: '127.0.0.1' }));
  if (mode === 'http') slack.deliverTo(`http://127.0.0.1:${port}/slack/events`);
  cleanUp(async () => {
    const others = Math.max(0, slack.connections() - 1);
    await app.stop();
    await eventually(() => slack.connections() === others, { interval: 10 });
  });
  return app;
}

describe.each(['socket', 'http'])('real Bolt in %s mode', (mode) => {
  test('answers a command privately, in the ack or later', async () => {
    const slack = await startSlack();
    await connectBolt(slack, mode);
    expect((await slack.command(MEMBER, 'alerts', '/medic why api')).text).toContain('bot heard why api');
    expect((await slack.command(MEMBER, 'alerts', 'later')).text).toBe('through the response_url');
    expect(slack.ephemerals(MEMBER)).toHaveLength(2);
    expect(slack.messages()).toEqual([]);
  });

  test('gets presses, menu choices, changed values and redeliveries', async () => {
    const slack = await startSlack();
    const { client } = await connectBolt(slack, mode);
    await client.chat.postMessage({ channel: '#alerts', text: 'card', blocks: [controls] });
    const [card] = slack.messages();

    const press = await slack.press(APPROVER, card, 'fix');
    await press.redeliver();
    await eventually(() => expect(press.text).toBe(`${APPROVER} chose plan-1\n${APPROVER} chose plan-1`));
    const pick = await slack.press(MEMBER, card, 'mute', { option: '1 hour' });
    await eventually(() => expect(pick.text).toBe(`${MEMBER} chose 1h`));
    await slack.press(MEMBER, card, 'Raise the limit', { value: 'overwrite' });
    await eventually(() => expect(card.text).toBe(`${MEMBER} chose overwrite`));
    expect(card.edits).toMatchObject([{ text: 'card' }]);
  });

  test('gets a press in an ephemeral message from its reader alone', async () => {
    const slack = await startSlack();
    await connectBolt(slack, mode);
    const { answers } = await slack.command(MEMBER, 'alerts', 'why');
    await expect(slack.press(APPROVER, answers[0], 'fix')).rejects.toThrow("can't see");
    const press = await slack.press(MEMBER, answers[0], 'fix');
    await eventually(() => expect(press.text).toContain('plan-1'));
  });

  test('gets mentions and shortcuts', async () => {
    const slack = await startSlack();
    await connectBolt(slack, mode);
    const { message } = await slack.mention(MEMBER, 'alerts', 'why <api>');
    await eventually(() => expect(textOf(slack.replies(message))).toBe(`<@${BOT.userId}> why &lt;api&gt;`));
    const paste = slack.say(MEMBER, ALERTS, 'look', { snippet: 'OOMKilled' });
    expect((await slack.shortcut(MEMBER, paste, 'explain')).text).toBe('OOMKilled');
  });
});

test('each payload goes to one of the connections', async () => {
  const slack = await startSlack();
  await connectBolt(slack, 'socket', 'first');
  await connectBolt(slack, 'socket', 'second');
  await slack.command(MEMBER, ALERTS, 'a');
  await slack.command(MEMBER, ALERTS, 'b');
  expect(slack.ephemerals().map(({ text }) => text)).toEqual(['first heard a', 'second heard b']);
});

test.each(['refreshSockets', 'dropSockets'])('Bolt reconnects after %s', async (fault) => {
  const slack = await startSlack();
  await connectBolt(slack);
  slack[fault]();
  await expect(slack.command(MEMBER, ALERTS, 'why')).rejects.toThrow('not connected');
  await eventually(() => slack.connections() === 1);
  expect((await slack.command(MEMBER, ALERTS, 'why')).text).toContain('heard');
});
