import { randomInt } from 'node:crypto';
import getPort from 'get-port';

const [FIRST, EACH, WORKERS] = [12_000, 1000, 20];
const own = FIRST + (Number(process.env.VITEST_POOL_ID ?? 0) % WORKERS) * EACH;
let next = randomInt(EACH);

function* candidates() {
  for (let tries = 0; tries < EACH; tries++) yield own + (next++ % EACH);
}

/**
 * A port for a server that will start in a moment, or start again. Meanwhile the kernel would give one of its own range
 * to anyone, so each test worker has a range below that.
 */
export const freePort = () => getPort({ port: candidates() });
