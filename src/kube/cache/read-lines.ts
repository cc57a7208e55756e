import type { IncomingMessage } from 'node:http';
import { finished } from 'node:stream/promises';

const REST = 250;
/** So many bursts in a row are read at once, as one failure makes a few. */
const BURSTS_WITHOUT_REST = 6;
/** After a burst of this size more is probably waiting, and an API server hangs up on a watcher that falls behind. */
const BACKLOG = 200_000;

/**
 * Hands over each line of a response, in bursts. Waking up for every event of a storm costs more than parsing it,
 * so a socket that stays busy rests between bursts. Rejects if the response breaks off or `onLine` throws.
 */
export function readLines(
  response: IncomingMessage,
  onLine: (line: string) => void,
  onBurst: () => void,
): Promise<void> {
  const { socket } = response;
  let unfinished = '';
  let burst = 0;
  let calmAt = 0;
  const wake = () => {
    burst = 0;
    socket.resume();
  };
  const endBurst = () => {
    // Once the response is complete, the socket may be serving another request.
    if (burst >= BACKLOG || response.complete) return wake();
    const now = performance.now();
    calmAt = Math.max(calmAt, now) + REST;
    const rest = calmAt - now - BURSTS_WITHOUT_REST * REST;
    if (rest <= 0) return wake();
    socket.pause();
    setTimeout(wake, rest);
  };

  response.setEncoding('utf8').on('data', (chunk: string) => {
    const lines = (unfinished + chunk).split('\n');
    unfinished = lines.pop() ?? '';
    try {
      for (const line of lines) if (line) onLine(line);
    } catch (error) {
      response.destroy(error as Error);
    }
    if (!burst) {
      onBurst();
      setImmediate(endBurst);
    }
    burst += chunk.length;
  });
  return finished(response);
}
