import { describe, expect, test } from 'vitest';
import { controlsOf, readContent, textOf } from '../../../dev/slack/content.ts';
import { newIncident } from '../../../src/incident/incident.ts';
import { renderExplanation, renderRemembered, renderScan } from '../../../src/render/slack/answers.ts';
import { combine } from '../../../src/render/slack/blocks.ts';
import { renderCard } from '../../../src/render/slack/card.ts';
import { backgroundBlocks } from '../../../src/render/slack/diagnosis.ts';
import { renderGroup, renderSummary } from '../../../src/render/slack/lists.ts';
import { code, codeBlock, link, md, mention } from '../../../src/render/slack/markup.ts';
import { renderNote } from '../../../src/render/slack/notes.ts';
import { renderStatus } from '../../../src/render/slack/status.ts';

test.for([
  [md`${'<!channel> & <@U1>'}`, '&lt;!channel&gt; &amp; &lt;@U1&gt;'],
  [md`${'@here'}`, '@\u200bhere'],
  [md`${'run `ls`'}`, 'run `ls`'],
  [md`${'a ` b'}`, "a ' b"],
  [code('a`b\nc'), "`a'b c`"],
  [codeBlock('a ``` b`'), "```a ''' b'```"],
  [link('https://l.test/?a=1&b=|>', '<x>'), '<https://l.test/?a=1&amp;b=%7C%3E|&lt;x&gt;>'],
  [mention('S123'), '<!subteam^S123>'],
  [mention('U1><!channel'), undefined],
])('markup %#', ([markup, source]) => {
  expect(markup?.source).toBe(source);
});

test.for([
  ['https://kubernetes.io/docs/concepts/storage/persistent-volumes/#binding', 'Persistent volumes: binding'],
  ['https://kubernetes-csi.github.io/docs/deploying.html', 'Deploying'],
  ['https://wiki.example.test/pages/4711', 'wiki.example.test'],
])('%s is labelled %s', ([url, label]) => {
  const blocks = backgroundBlocks({ id: 'some.mode', detail: [], links: [url] });
  expect(textOf({ text: '', blocks })).toContain(`|${label}>`);
});

const HOSTILE = '<!channel> <https://evil.test|here> ``` @everyone postgres://u:Zr8-hunter2@db & ';

describe.for([1, 30, 400])('text that Slack would act on, %s times over', (times) => {
  const text = HOSTILE.repeat(times);
  const many = Array.from({ length: 12 }, (_, at) => `${at} ${text}`);
  const diagnosis = {
    ...{ id: 'some.mode', title: HOSTILE, confidence: 'likely', cause: text, owner: text, links: [] },
    ...{ evidence: many, changes: many, unread: many, detail: many, next: [`a:\n${text}`, ...many] },
  };
  const ref = { apiVersion: 'apps/v1', kind: 'Deployment', namespace: 'shop', name: HOSTILE };
  const incidents = Array.from({ length: 100 }, (_, at) => ({
    ...newIncident(`id${at}`, 'prod', ref, { channel: 'alerts', links: [] }, 0),
    ...{ phase: { name: 'open' }, findings: [diagnosis, diagnosis] },
  }));
  const [incident] = incidents;
  const group = { kind: 'group', culprit: { kind: 'webhook', name: HOSTILE }, isMain: true, routedTo: 'alerts' };
  const post = (content) => ({ id: 'post', cluster: 'prod', content });
  const status = () => renderStatus({ cluster: 'prod', incidents, mutes: [] });
  const card = () => renderCard(incident, { alike: incidents, now: 0 });

  test.for(
    Object.entries({
      card,
      resolved: () =>
        renderCard(
          { ...incident, phase: { name: 'resolved', at: 0, ending: { how: 'off', why: HOSTILE } } },
          { alike: [], now: 0 },
        ),
      unexplained: () => renderCard({ ...incident, phase: { name: 'unexplained' } }, { alike: [], now: 0 }),
      thread: () => renderNote({ type: 'detail', mode: incident.findings[0].id }, incident),
      rise: () => renderNote({ type: 'rise', episode: 0 }, incident),
      summary: () => renderSummary(post({ kind: 'summary' }), incidents),
      group: () => renderGroup(post(group), group, incidents),
      line: () => renderGroup(post(group), { ...group, isMain: false }, incidents),
      explanation: () => renderExplanation(incident.findings),
      remembered: () => renderRemembered(HOSTILE, incident),
      scan: () =>
        renderScan(
          'prod',
          incidents.map(() => ({ ref, finding: diagnosis })),
          100,
          [text],
        ),
      'status of six clusters': () => combine(Array.from({ length: 6 }, status)),
    }),
  )("stays text in a %s, within Slack's limits", ([, render]) => {
    const shown = textOf(readContent(render()));
    expect(shown).not.toMatch(/<!channel|<https:\/\/evil|@everyone|hunter2/);
    expect(shown.split('```').length % 2).toBe(1);
  });

  test('a card keeps its buttons', () => {
    expect(controlsOf(card()).map(({ action_id }) => action_id)).toEqual([
      'events_0',
      'changes_0',
      'take_0',
      'mute_0',
      'check_0',
    ]);
  });
});
