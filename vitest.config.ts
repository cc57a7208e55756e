import { defineConfig } from 'vitest/config';
import { compileModes } from './dev/build/compile-modes.ts';
import { SlowFirst } from './test/support/slow-first.ts';

const MINUTE = 60_000;
const setupFiles = ['test/support/clean-up.ts'];
export const onTheLab = {
  globalSetup: ['test/support/lab-setup.ts'],
  setupFiles,
  testTimeout: 10 * MINUTE,
  hookTimeout: 10 * MINUTE,
  maxConcurrency: 200,
};
/** Each of these fills the machine, or breaks what the whole cluster depends on. */
const ALONE = 'test/lab/alone/*.test.ts';
/** Those three mostly wait for the bot's default waits, so the quick tests run meanwhile. */
const SIDE_BY_SIDE = { maxWorkers: 5, sequence: { groupOrder: 2, setupFiles: 'list' } } as const;

export default defineConfig({
  test: {
    globalSetup: ['test/support/build-setup.ts'],
    teardownTimeout: MINUTE,
    sequence: { sequencer: SlowFirst },
    projects: [
      {
        plugins: [compileModes()],
        test: {
          ...SIDE_BY_SIDE,
          name: 'quick',
          include: ['test/quick/**/*.test.ts'],
          setupFiles,
          // The first test to need a program installs it.
          testTimeout: 3 * MINUTE,
          hookTimeout: 3 * MINUTE,
        },
      },
      {
        plugins: [compileModes()],
        test: {
          ...onTheLab,
          name: 'lab',
          include: ['test/lab/**/*.test.ts'],
          exclude: [ALONE],
          // These mostly wait for Kubernetes, so more of them run at once than there are cores.
          maxWorkers: 6,
          sequence: { groupOrder: 1 },
        },
      },
      {
        plugins: [compileModes()],
        test: {
          ...onTheLab,
          ...SIDE_BY_SIDE,
          name: 'alone',
          include: [ALONE],
          setupFiles: ['test/support/take-turns.ts', ...setupFiles],
        },
      },
    ],
  },
});
