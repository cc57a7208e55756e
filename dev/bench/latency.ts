import { setTimeout as delay } from 'node:timers/promises';
import { controlsOf } from '../slack/content.ts';
import { APPROVER } from '../slack/model.ts';
import { median } from './gauges.ts';
import type { Load } from './load.ts';
import { type Rig, until } from './rig.ts';

export const CALM = 'calm';
const SAMPLES = 7;
/** Each card has a reply in its thread, and Slack takes one post a second. */
const CALM_AGAIN_AFTER = 2500;

/** Breaks a pod in a way that is posted at once, and returns when that was. */
export async function breakPod(load: Load, name: string): Promise<number> {
  const pod = await load.placedPod(CALM, name, 'node-1');
  const message =
    'Failed to apply default image tag "A::b": couldn\'t parse image name "A::b": invalid reference format';
  await load.report(pod, { reason: 'InvalidImageName', message });
  const brokeAt = Date.now();
  await load.warning(pod, 0, 'InspectFailed', message);
  return brokeAt;
}

export async function timeToMessage(load: Load, name: string, isTold: () => unknown): Promise<number> {
  const brokeAt = await breakPod(load, name);
  await until(isTold);
  return (Date.now() - brokeAt) / 1000;
}

export async function measureLatencies({ slack, cardOf }: Rig, load: Load) {
  const names = [...'abcdefghij'].slice(0, SAMPLES);
  for (const name of names) await load.deployment(CALM, `slip-${name}`, 1, '100');

  const toMessage: number[] = [];
  for (const name of names) {
    await delay(CALM_AGAIN_AFTER);
    toMessage.push(await timeToMessage(load, `typo-${name}`, () => cardOf(`pod/typo-${name}`)));
  }

  const toWrite: number[] = [];
  for (const name of names.map((letter) => `slip-${letter}`)) {
    const hasButton = (card = cardOf(`deployment/${name}`)) =>
      card && controlsOf(card).some((it) => it.action_id?.startsWith('fix'));
    await until(hasButton);
    const { writtenAt } = await load.watchForWrite(CALM, name);
    await delay(CALM_AGAIN_AFTER);
    const card = cardOf(`deployment/${name}`);
    const pressedAt = Date.now();
    if (card) await slack.press(APPROVER, card, 'fix');
    toWrite.push(((await writtenAt) - pressedAt) / 1000);
  }
  return { toMessage: median(toMessage), toWrite: median(toWrite) };
}
