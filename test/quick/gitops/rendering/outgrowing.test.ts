import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { expect, test } from 'vitest';
import { onOutgrowing } from '../../../../src/gitops/rendering/outgrowing.ts';

test.for([
  [
    'holds more than its limit is noticed',
    'globalThis.held = Buffer.alloc(300e6, 1); setInterval(() => {}, 1000)',
    'SIGKILL',
  ],
  [
    'has only reserved that much is left alone',
    'globalThis.held = Buffer.allocUnsafe(300e6); setTimeout(() => {}, 200)',
    null,
  ],
])('a process that %s', async ([, script, signal]) => {
  const child = spawn(process.execPath, ['-e', script]);
  onOutgrowing(child, 200e6, () => child.kill('SIGKILL'));
  expect((await once(child, 'close'))[1]).toBe(signal);
});
