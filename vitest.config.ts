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
/** Each of these fills the machine. */
const ALONE = 'test/lab/alone/*.test.ts';
/** It breaks what the whole cluster depends on, so it runs beside the tests that need no cluster. */
const DISRUPTIVE = 'test/lab/cluster-dns.test.ts';
const FIRST_WORKERS = 4;

export default defineConfig({
  test: {
    globalSetup: ['test/support/build-setup.ts'],
    teardownTimeout: MINUTE,
    sequence: { sequencer: SlowFirst },
    projects: [
      {
        plugins: [compileModes()],
        test: {
          name: 'quick',
          include: ['test/quick/**/*.test.ts'],
          maxWorkers: FIRST_WORKERS,
          sequence: { groupOrder: 0, setupFiles: 'list' },
          // A new process for each file would spend longer on loading libraries than most files do on their tests.
          isolate: false,
          setupFiles: ['test/support/start-afresh.ts', ...setupFiles],
          // The first test to need a program installs it.
          testTimeout: 3 * MINUTE,
          hookTimeout: 3 * MINUTE,
        },
      },
      {
        plugins: [compileModes()],
        test: {
          ...onTheLab,
          name: 'disruptive',
          include: [DISRUPTIVE],
          maxWorkers: FIRST_WORKERS,
          sequence: { groupOrder: 0 },
        },
      },
      {
        plugins: [compileModes()],
        test: {
          ...onTheLab,
          name: 'lab',
          include: ['test/lab/**/*.test.ts'],
          exclude: [ALONE, DISRUPTIVE],
          // These mostly wait for Kubernetes, so more of them run at once than there are cores.
          maxWorkers: 6,
          sequence: { groupOrder: 1 },
        },
      },
      {
        plugins: [compileModes()],
        test: {
          ...onTheLab,
          name: 'alone',
          include: [ALONE],
          // Beside other tests, pods that should be healthy starve, fail their own timeouts and get cards.
          maxWorkers: 1,
          sequence: { groupOrder: 2 },
        },
      },
    ],
  },
});
