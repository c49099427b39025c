import { once } from 'node:events';
import type { AddressInfo, Server } from 'node:net';

/** Starts a server on a port that the system picks, and resolves to its host and port. */
export async function listen(server: Server): Promise<string> {
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return `127.0.0.1:${(server.address() as AddressInfo).port}`;
}
