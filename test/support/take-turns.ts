import { lock } from 'proper-lockfile';
import { afterAll, inject } from 'vitest';

// A setup file: those that load it have the lab one at a time, while tests that need no cluster run beside them.
const release = await lock(`${inject('lab').kubeconfig}-alone`, {
  realpath: false,
  stale: 120_000,
  retries: { retries: 3600, factor: 1 },
});
afterAll(() => release());
