import { once } from 'node:events';
import { mkdirSync, rmSync } from 'node:fs';
import { connect, createServer, type Server } from 'node:net';
import { join } from 'node:path';
import { json } from 'node:stream/consumers';
import { z } from 'zod';
import { StartupError } from '#settings';
import { describeError } from '#telemetry';

// Only one process can open the embedded database, so `belay admin` asks the one that has it.

const Answer = z.union([z.object({ said: z.string() }), z.object({ failed: z.string() })]);

const folderIn = (dataDir: string): string => join(dataDir, 'admin');
const socketIn = (dataDir: string): string => join(folderIn(dataDir), 'sock');

/** The caller holds the data folder's lock. Only Belay's own user can reach the socket. */
export async function serveAdminSocket(
  dataDir: string,
  execute: (request: unknown) => Promise<string>,
): Promise<Server> {
  const answer = async (request: Buffer): Promise<z.infer<typeof Answer>> => {
    try {
      return { said: await execute(JSON.parse(request.toString())) };
    } catch (error) {
      return { failed: describeError(error) };
    }
  };
  rmSync(folderIn(dataDir), { recursive: true, force: true });
  mkdirSync(folderIn(dataDir), { mode: 0o700 });
  const server = createServer({ allowHalfOpen: true }, (socket) => {
    const chunks: Buffer[] = [];
    socket.on('error', () => socket.destroy());
    socket.on('data', (chunk) => chunks.push(chunk));
    socket.on(
      'end',
      () => void answer(Buffer.concat(chunks)).then((reply) => socket.end(JSON.stringify(reply))),
    );
  });
  await once(server.listen(socketIn(dataDir)), 'listening');
  return server;
}

/** Undefined if no Belay is running on that folder. */
export async function sendToAdminSocket(
  dataDir: string,
  request: object,
): Promise<string | undefined> {
  const socket = connect(socketIn(dataDir));
  if (!(await once(socket, 'connect').catch(() => undefined))) return undefined;
  const answer = await json(socket.end(JSON.stringify(request))).then(
    (reply) => Answer.parse(reply),
    () => ({ failed: 'Belay stopped before it answered.' }),
  );
  if ('failed' in answer) throw new StartupError(answer.failed);
  return answer.said;
}
