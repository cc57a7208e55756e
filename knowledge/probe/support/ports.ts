import type { Container } from '../../../src/objects/kinds.ts';
import { portsAnnouncedIn } from '../../../src/program/listening.ts';
import { listOf, unique } from '../../../src/text/words.ts';
import { type Probe, portNumberOf, portOf } from './probes.ts';

interface PortMistake {
  says: string;
  /** The port that was meant, when only one can have been. */
  meant?: number;
  line?: string;
}

export function announcesPort(container: Container, probe: Probe, log: readonly string[]): boolean {
  return portsAnnouncedIn(log).some(({ port, isLoopback }) => !isLoopback && port === portNumberOf(container, probe));
}

/** The line in which the program, as the last thing it did, announced a port other than the probe's. */
export function lastWordOnOtherPort(container: Container, probe: Probe, log: readonly string[]): string | undefined {
  const [last] = portsAnnouncedIn(log.slice(-1));
  const isSidePort = /metric|prometheus|debug|jmx|pprof/i.test(last?.line ?? '');
  return last && !isSidePort && last.port !== portNumberOf(container, probe) ? last.line : undefined;
}

/** Why a probe's connections are refused, when the container's ports or its log show it. */
export function findPortMistake(container: Container, probe: Probe, log: readonly string[]): PortMistake | undefined {
  const written = portOf(probe);
  if (written === undefined) return undefined;
  const port = portNumberOf(container, probe);
  const announced = portsAnnouncedIn(log);
  const same = announced.filter((entry) => entry.port === port);
  if (same.length) {
    const says = `the program listens on 127.0.0.1 only, and probes come to the pod's address. It must listen on 0.0.0.0`;
    return same.every(({ isLoopback }) => isLoopback) ? { says, line: same[0]?.line } : undefined;
  }

  const ports = (container.ports ?? []).filter(({ protocol = 'TCP' }) => protocol === 'TCP');
  const declared = unique(ports.map(({ containerPort }) => containerPort));
  // A program may open its metrics port long before its main one, so the log alone never overrules a declared port.
  if (port !== undefined && declared.includes(port)) return undefined;
  const heard = announced.filter((entry) => !declared.length || declared.includes(entry.port));
  const candidates = heard.length ? unique(heard.map((entry) => entry.port)) : declared;
  if (!candidates.length)
    return port === undefined ? { says: `the container has no port named ${written}` } : undefined;

  const named = ports.filter(({ name }) => /^(http|web|health)/.test(name ?? '')).map((entry) => entry.containerPort);
  const [meant, ...rivals] = candidates.length > 1 ? candidates.filter((entry) => named.includes(entry)) : candidates;
  const withName = (number: number) => {
    const name = ports.find(({ containerPort }) => containerPort === number)?.name;
    return name ? `${number} (${name})` : `${number}`;
  };
  const has = heard.length ? 'its log says that it listens on' : 'the container declares only';
  const problem = port === undefined ? `no port is named ${written}` : `nothing listens on ${port}`;
  return {
    says: `${problem}, and ${has} ${listOf(candidates.map(withName))}`,
    meant: rivals.length ? undefined : meant,
    line: heard[0]?.line,
  };
}
