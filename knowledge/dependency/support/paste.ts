import type { Verdict } from '../../../src/diagnosis/finding.ts';
import type { Hit, PasteCase } from '../../../src/diagnosis/mode.ts';
import { verdictFrom } from '../../../src/diagnosis/signs.ts';
import { isAddress, isLoopback } from '../../../src/network/addresses.ts';
import { type Endpoint, endpointIn } from '../../../src/program/wordings/calls/endpoint.ts';
import { describeFailure, NO_ANSWER, SOCKET_FILE, withPort } from './words.ts';

const NEARBY = 400;
const LAST_LINE = 130;
/** The pod has a neighbour that is there to be dialled on loopback. */
const HAS_LOCAL_PROXY =
  /cloud[-_]?sql|sql-proxy|pgbouncer|daprd?\b|vault-agent|sidecar|port-forward|:150\d\d\b|:4191\b/i;

/** Each mode asks about the same error, and it is judged once. */
const judgements = new WeakMap<Hit['clue'], ReturnType<typeof judge>>();

/** The verdict on a pasted failed call, if it is of this mode. A hit of the mode's own patterns stands as it is. */
export function pastedAs(id: string, { text, hits }: PasteCase): Verdict | undefined {
  const hit = hits.find(({ clue }) => clue.error);
  if (hit && !judgements.has(hit.clue)) judgements.set(hit.clue, judge(hit, text));
  const judged = hit && judgements.get(hit.clue);
  if (!hit || judged?.id !== id) {
    const own = hits.find(({ clue }) => !clue.error);
    return own && verdictFrom(own);
  }
  const { host, address, port } = endpointOf(hit, text);
  const isLookUp = hit.clue.error?.kind === 'name-not-found';
  const { path, protocol } = hit.values;
  const reached = host && `${withPort(host, port)}${address && address !== host ? ` (${address})` : ''}`;
  const target = isLookUp ? host : (path ?? reached ?? protocol?.replace('HTTP', 'an HTTP server'));
  const failure = describeFailure({ failure: hit.clue.reason ?? '', isLookUp }, target);
  const verdict = verdictFrom(hit);
  return {
    ...verdict,
    confidence: judged.isInferred && verdict.confidence === 'certain' ? 'likely' : verdict.confidence,
    cause: `The program ${failure} ${judged.says}`.trim(),
  };
}

/** An error that names no host, or only an address, often follows a line that has the name. */
function endpointOf({ index, values: { host, address, port } }: Hit, text: string): Endpoint {
  const own = { host, address, port: Number(port) || undefined };
  if (host && !isAddress(host)) return own;
  const from = Math.max(0, index - NEARBY);
  const near = endpointIn(text.slice(from, index + NEARBY), index - from);
  if (host) return near.address === host ? near : own;
  // Loopback may as well be where it listens itself.
  return near.host && isLoopback(near.host) && !/connect\w* to \S{0,12}(?:localhost|127\.0)/i.test(text) ? {} : near;
}

function judge(hit: Hit, text: string) {
  const { reason, error } = hit.clue;
  const { host = '', address = '', port } = endpointOf(hit, text);
  if (reason === 'no-answer') return { id: 'network.dns-down', says: NO_ANSWER };
  if (error?.kind === 'name-not-found') return { id: 'dependency.name-not-found', says: aboutName(host, reason) };
  // Every start waits for a moment. It is a failure when it goes on, or when nothing follows.
  const goesOn = (error?.count ?? 0) > 1 || /Init:\d/.test(text) || text.length - hit.index < LAST_LINE;
  if (reason === 'waiting' && !goesOn) return undefined;
  // A worker waits for messages or for jobs all day, and those are no hosts.
  const isHost = /[.-]/.test(host) || /Init:\d/.test(text);
  if (reason === 'waiting-for-name' && (!isHost || (error?.count ?? 0) < 2)) return undefined;
  if (reason === 'failed-for-name' && !isHost) return undefined;
  if (reason === 'socket-file') return { id: 'dependency.unreachable', says: SOCKET_FILE };
  const isLocal = reason === 'local-socket' || (isLoopback(host) && reason !== 'reset' && reason !== 'gateway');
  if (isLocal && !HAS_LOCAL_PROXY.test(text))
    return {
      id: 'dependency.localhost',
      says: 'In a pod, localhost is the pod itself, and not another pod or the node.',
    };

  const [name = ''] = isAddress(host) ? [] : host.split('.');
  const row = serviceRows(text).find((it) => it.name === name || [host, address].includes(it.address));
  if (row && port && row.address !== 'None' && !row.ports.includes(`${port}`))
    return { id: 'dependency.wrong-port', says: `The Service ${row.name} has only port ${row.ports.join(', ')}.` };
  const service = row?.name ?? name;
  if (service && hasNoReadyPod(text, service))
    return { id: 'dependency.unavailable', says: `The paste shows no ready pod for ${service}.`, isInferred: true };
  if (reason === 'timeout' && /kind: NetworkPolicy\b|Policy Types: /.test(text))
    return {
      id: 'network.policy-blocked',
      says: 'The paste has a NetworkPolicy, and a call that one forbids times out.',
      isInferred: true,
    };
  return { id: 'dependency.unreachable', says: 'The text does not show why.' };
}

function aboutName(host: string, reason: string | undefined): string {
  if (reason === 'try-again') return 'The resolver gave no final answer, so cluster DNS may be down or out of reach.';
  if (/[${}%<]/.test(host)) return 'That is a placeholder that was never filled in.';
  return host && !host.includes('.')
    ? "A name without a dot is looked up among the Services of the pod's own namespace."
    : '';
}

/** The rows of `kubectl get services`, found by their type, which is rare enough to search a large paste for. */
function serviceRows(text: string) {
  const row =
    / (?:ClusterIP|NodePort|LoadBalancer) (?<=([a-z\d-]{1,63}) \w{8,12} )(\S{4,39}) \S{1,200} (\d[\d:/,A-Z]{4,200})/g;
  return [...text.matchAll(row)].map(([, name = '', address = '', ports = '']) => ({
    name,
    address,
    ports: ports.split(',').map((it) => it.replace(/\D.*/, '')),
  }));
}

/** By the rows of `kubectl get pods`, `deployments` and `endpoints`. */
function hasNoReadyPod(text: string, service: string): boolean {
  const stem = service.replace(/-(?:service|svc|headless|hl)$/, '').replace(/[^\w-]/g, '');
  const rows = new RegExp(
    String.raw`(?<![\w-])${stem}(-\d{1,3}|(?:-[a-z\d]{6,10})?-[a-z\d]{5})? (\d{1,2})/(\d{1,2}) (?=(\d)?)`,
    'g',
  );
  const areDown = [...text.matchAll(rows)].flatMap(([, suffix, ready, wanted, digit]) => {
    // A pod's row counts containers and goes on with a status. A workload's counts pods and goes on with a number.
    if (!digit) return [ready === '0' || Number(ready) < Number(wanted)];
    return suffix ? [] : [ready === '0'];
  });
  if (areDown.length) return areDown.every(Boolean);
  return text.includes('ENDPOINTS') && text.includes(` ${service} <none> `);
}
