import { isDeepStrictEqual } from 'node:util';
import type { Config } from '../../policy/config.ts';
import { reloaded } from '../../policy/reload.ts';
import { digestOf } from '../../text/digest.ts';
import { SECOND } from '../../text/duration.ts';
import { InputError, messageOf } from '../../text/errors.ts';
import { listOf } from '../../text/words.ts';
import type { ClusterContext, Dependencies } from '../context.ts';
import { postNotice } from '../delivery/notices.ts';
import { repeat } from '../repeat.ts';
import { resync } from '../watching/resync.ts';

const READ_EVERY = 5 * SECOND;

export interface ConfigFile {
  /** What it held at the start. */
  source: string;
  read(): string;
  parse(source: string): Config;
}

/** The text of the file, or why it could not be read. */
type Reading = { source: string; error?: undefined } | { source?: undefined; error: string };

/** Puts a changed config file in force. The file is read, not watched: a ConfigMap's volume swaps a link above it. */
export class ConfigReload {
  private settled: Reading;
  private hasComplained = false;
  /** What is still to be done for the latest change, which Redis may hold up. */
  private owed: (() => Promise<void>)[] = [];

  constructor(
    private readonly dependencies: Dependencies,
    private readonly clusters: ClusterContext[],
    private readonly file: ConfigFile,
  ) {
    this.settled = { source: file.source };
    dependencies.metrics.configInForce.set(1);
  }

  start(): void {
    repeat(this.dependencies, 'follow the config file', READ_EVERY, async () => {
      await this.look();
      for (const chore of [...this.owed]) await chore().then(() => this.owed.shift());
    });
  }

  private async look(): Promise<void> {
    const reading = this.read();
    if (isDeepStrictEqual(reading, this.settled)) return;
    // Half a file can be valid, and lack the rule that keeps a log private. So it must read the same twice.
    await this.dependencies.clock.sleep(SECOND);
    if (!isDeepStrictEqual(reading, this.read())) return;
    const change = digestOf([this.settled, reading]);
    this.settled = reading;
    const complaint = this.take(reading);
    this.dependencies.metrics.configInForce.set(complaint ? 0 : 1);
    if (complaint || this.hasComplained)
      this.owed.push(() => this.tell(change, complaint ?? '✅ The config file is in force again.'));
    this.hasComplained = !!complaint;
  }

  private read(): Reading {
    try {
      return { source: this.file.read() };
    } catch (error) {
      return { error: messageOf(error) };
    }
  }

  /** Returns what its author has to be told. */
  private take({ source, error }: Reading): string | undefined {
    const { log } = this.dependencies;
    try {
      if (!source?.trim()) throw new InputError(error ?? 'it is empty (write {} to mean the defaults)');
      const { config, waiting } = reloaded(this.dependencies.config, this.file.parse(source));
      this.adopt(config);
      log[waiting.length ? 'warn' : 'info']({ waitingForRestart: waiting }, 'reloaded the config');
      if (!waiting.length) return undefined;
      return `⚠️ The changed config file is in force, except for ${listOf(waiting.map((key) => `\`${key}\``))}. Restart podmedic for that.`;
    } catch (refusal) {
      log.error({ why: messageOf(refusal) }, 'refused the changed config, and kept the last good one');
      return `⚠️ The changed config file was refused: ${messageOf(refusal)}\nThe last good one stays in force. Mend the file before podmedic restarts.`;
    }
  }

  /** Replaced and not edited, so that work under way ends by the rules that it began with. */
  private adopt(config: Config): void {
    this.dependencies.config = config;
    for (const context of this.clusters) {
      const { cluster, defaultChannel } = context.policy;
      context.config = config;
      context.policy = { ...config, cluster, defaultChannel };
      // Open cards gain and lose buttons and log lines by it.
      this.owed.push(() => resync(context));
    }
  }

  private async tell(change: string, text: string): Promise<void> {
    const [first] = this.clusters;
    if (!first) return;
    const { cluster, policy } = first;
    await postNotice(first, {
      id: `config.${digestOf([cluster, change])}`,
      cluster,
      channel: policy.defaultChannel,
      text,
    });
  }
}
