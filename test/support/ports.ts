import { randomInt } from 'node:crypto';
import { createSocket } from 'node:dgram';
import { once } from 'node:events';
import getPort from 'get-port';

const HOST = '127.0.0.1';

// Below the range that the system hands out, so that no outgoing connection takes a port while its
// server is being restarted, and above every port that `fetch` refuses.
const FIRST = 11_000;
const END = 30_000;

/** A TCP port that is free, and that no other test on this machine gets while this process lives. */
export async function freePort(): Promise<number> {
  const port = randomInt(FIRST, END);
  const isOurs = (await reserve(port)) && (await getPort({ host: HOST, port })) === port;
  return isOurs ? port : freePort();
}

/** The UDP port of the same number serves as a lock, which the system releases when the process ends. */
async function reserve(port: number): Promise<boolean> {
  const socket = createSocket('udp4').unref();
  try {
    await once(socket.bind(port, HOST), 'listening');
    return true;
  } catch (error) {
    socket.close();
    if ((error as NodeJS.ErrnoException).code === 'EADDRINUSE') return false;
    throw error;
  }
}
