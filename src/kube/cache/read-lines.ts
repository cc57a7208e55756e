import type { IncomingMessage } from 'node:http';
import { finished } from 'node:stream/promises';

const LONGEST_REST = 250;
/** So many bursts in a row are read at once, as one failure makes a few. */
const BURSTS_WITHOUT_REST = 6;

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
  let isInBurst = false;
  let calmAt = 0;
  const wake = () => {
    isInBurst = false;
    socket.resume();
  };
  const endBurst = () => {
    const now = Date.now();
    calmAt = Math.max(calmAt, now) + LONGEST_REST;
    const rest = calmAt - now - BURSTS_WITHOUT_REST * LONGEST_REST;
    // Once the response is complete, the socket may be serving another request.
    if (rest <= 0 || response.complete) return wake();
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
    if (isInBurst) return;
    isInBurst = true;
    onBurst();
    setImmediate(endBurst);
  });
  return finished(response);
}
