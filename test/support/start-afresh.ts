import { afterAll, vi } from 'vitest';

// Quick test files share a process, and nothing but its loaded libraries may carry over from one to the next.
vi.resetModules();
const { PATH } = process.env;

afterAll(() => {
  vi.useRealTimers();
  vi.restoreAllMocks();
  vi.unstubAllEnvs();
  process.env.PATH = PATH;
});
