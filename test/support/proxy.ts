import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { type AddressInfo, connect, type Server } from 'node:net';
import { type Duplex, pipeline } from 'node:stream';
import { createServer as createTlsServer } from 'node:tls';
import { makeCertificate } from '../../dev/lab/certificate.ts';
import { freePort } from '../../dev/lab/free-port.ts';
import { cleanUp } from './clean-up.ts';
import { tempFolder } from './cli.ts';
import { startSlack } from './servers.ts';

async function listen(server: Server): Promise<number> {
  await once(server.listen(0, '127.0.0.1'), 'listening');
  cleanUp(() => void server.close());
  return (server.address() as AddressInfo).port;
}

const relay = (socket: Duplex, port: number) => pipeline(socket, connect(port, '127.0.0.1'), socket, () => {});

/** An HTTP proxy that tunnels to loopback alone, where it finds every name in .test. It notes each tunnel's HOST:PORT. */
export async function startProxy() {
  const tunnels: string[] = [];
  const server = createServer().on('connect', ({ url = '' }, socket) => {
    tunnels.push(url);
    const [host, port] = url.split(':');
    if (host !== '127.0.0.1' && !host?.endsWith('.test')) return void socket.end('HTTP/1.1 403 Forbidden\r\n\r\n');
    socket.write('HTTP/1.1 200 OK\r\n\r\n');
    relay(socket, Number(port));
  });
  return { url: `http://127.0.0.1:${await listen(server)}`, tunnels };
}

/** The stand-in behind a certificate that nobody trusts unless told to. */
export async function startSlackWithTls() {
  const { cert, key } = await makeCertificate(tempFolder());
  const port = await freePort();
  const front = createTlsServer({ cert: readFileSync(cert), key: readFileSync(key) }, (socket) => relay(socket, port));
  let connections = 0;
  front.on('connection', () => connections++);
  return {
    connections: () => connections,
    slack: await startSlack({ port, url: `https://127.0.0.1:${await listen(front)}` }),
    caFile: cert,
  };
}
