import { mkdir, readdir, readFile, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { makeCertificate } from './certificate.ts';
import { type Daemon, startDaemon } from './daemon.ts';
import { freePort } from './free-port.ts';
import { newFolder } from './paths.ts';
import { program, redisOfVersion } from './programs.ts';

export interface RedisOptions {
  password?: string;
  tls?: boolean;
  valkey?: boolean;
  /** An older release of Redis, such as 6.2. */
  version?: string;
  /** More flags for the server, such as `--maxmemory-policy allkeys-lru`. */
  args?: string[];
}

/** A real server on a free loopback port. What it has acknowledged survives a kill. */
export async function startRedis({ password, tls, valkey, version, args = [] }: RedisOptions = {}) {
  const file = await (version ? redisOfVersion(version) : program(valkey ? 'valkey-server' : 'redis-server'));
  const folder = newFolder('redis');
  const data = join(folder, 'data');
  const port = String(await freePort());
  const { cert, key } = tls ? await makeCertificate(folder) : {};
  const listen =
    cert && key
      ? ['--port', '0', '--tls-port', port, '--tls-cert-file', cert, '--tls-key-file', key, '--tls-auth-clients', 'no']
      : ['--port', port];
  const flags = [
    ...['--bind', '127.0.0.1', ...listen, '--dir', data, '--save', '', '--appendonly', 'yes'],
    // By default, a write that has been acknowledged may wait for a slow disk.
    ...['--appendfsync', 'no'],
    ...(password ? ['--requirepass', password] : []),
    ...args,
  ];

  let server: Daemon;
  async function start() {
    await mkdir(data, { recursive: true });
    server = startDaemon(file, flags);
    await server.until(() => server.output().includes('Ready to accept connections'));
  }
  const kill = () => server.stop('SIGKILL');

  await start();
  return {
    url: `${tls ? 'rediss' : 'redis'}://${password ? `:${encodeURIComponent(password)}@` : ''}127.0.0.1:${port}`,
    /** With TLS: the authority that a client must trust. */
    caFile: cert,
    port: Number(port),
    kill,
    /** Everything that has been written to it, from its append-only files. */
    async dump() {
      const files = (await readdir(data, { recursive: true })).filter((name) => name.endsWith('.aof'));
      return (await Promise.all(files.map((name) => readFile(join(data, name), 'utf8')))).join();
    },
    /** Comes back on the same port, killing the server first if it still runs. */
    async restart({ empty = false } = {}) {
      await kill();
      if (empty) await rm(data, { recursive: true });
      await start();
    },
    async stop() {
      await kill();
      await rm(folder, { recursive: true, force: true });
    },
  };
}

/** A real Sentinel that watches the primary on a loopback port under a name, and acts on its own word. */
export async function startSentinel(name: string, primaryPort: number, password: string) {
  const folder = newFolder('sentinel');
  const [file, port] = [join(folder, 'sentinel.conf'), await freePort()];
  const settings = [`port ${port}`, 'bind 127.0.0.1', `dir ${folder}`, `requirepass ${password}`];
  const watch = [
    `monitor ${name} 127.0.0.1 ${primaryPort} 1`,
    `down-after-milliseconds ${name} 3000`,
    `failover-timeout ${name} 5000`,
  ];
  await writeFile(file, [...settings, ...watch.map((line) => `sentinel ${line}`)].join('\n'));
  const server = startDaemon(await program('redis-server'), [file, '--sentinel']);
  await server.until(() => server.output().includes('+slave'));
  return {
    port,
    async stop() {
      await server.stop('SIGKILL');
      await rm(folder, { recursive: true, force: true });
    },
  };
}
