import { once } from 'node:events';
import { readdirSync, readFileSync, readlinkSync } from 'node:fs';
import { connect, createServer } from 'node:net';
import { type Identity, ifVisible, liveProcesses } from './identity.js';
import type { ProcessTree } from './process-tree.js';

const CONNECT_MS = 2000;
/** Not `localhost`, which on many hosts means only one of them. */
export const LOOPBACKS = ['127.0.0.1', '::1'];

/** A container engine listens for an app such as `docker run -p`, and is no child of it. */
const PORT_FORWARDERS =
  /^(docker|containerd|rootless|podman|conmon|pasta|passt|slirp4netns|systemd$)/;
const LISTENING = '0A';
/** As `/proc/net` writes them: any address, 127.0.0.1 (also mapped to IPv6), and ::1. */
const REACHED_BY_LOOPBACK = /^(0+|(0{16}FFFF0000)?0100007F|0{24}01000000)$/;

export async function accepts(port: number): Promise<boolean> {
  for (const host of LOOPBACKS) {
    const socket = connect({ host, port, signal: AbortSignal.timeout(CONNECT_MS) });
    const connected = await once(socket, 'connect').then(
      () => true,
      () => false,
    );
    socket.destroy();
    if (connected) return true;
  }
  return false;
}

/** On any address of this host, also one that a health check never asks. */
export async function isBound(port: number): Promise<boolean> {
  const server = createServer((socket) => socket.destroy()).listen(port);
  try {
    await once(server, 'listening');
    await once(server.close(), 'close');
    return false;
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'EADDRINUSE';
  }
}

/** True only where the system shows it: on Linux, for a program that Belay's user may look at. */
export function isHeldOutside(tree: ProcessTree, port: number): boolean {
  if (!tree.isComplete) return false;
  const own = new Set(tree.members().flatMap(openFiles));
  const others = listeningSockets(port).filter((socket) => !own.has(socket));
  if (others.length === 0) return false;
  const holders = liveProcesses().filter((each) =>
    openFiles(each).some((file) => others.includes(file)),
  );
  // Asked again, since the app may have started a process meanwhile.
  const members = new Set(tree.members().map(({ pid }) => pid));
  return (
    holders.length > 0 && !holders.some((each) => members.has(each.pid) || forwardsPorts(each))
  );
}

function listeningSockets(port: number): string[] {
  return ['tcp', 'tcp6']
    .flatMap(
      (table) => ifVisible(() => readFileSync(`/proc/net/${table}`, 'utf8').split('\n')) ?? [],
    )
    .flatMap((row) => {
      const fields = row.trim().split(/\s+/);
      const [[address = '', hexPort = ''] = [], state, inode] = [
        fields[1]?.split(':'),
        fields[3],
        fields[9],
      ];
      const isOnPort = Number.parseInt(hexPort, 16) === port && REACHED_BY_LOOPBACK.test(address);
      return state === LISTENING && isOnPort ? `socket:[${inode}]` : [];
    });
}

const openFiles = ({ pid }: Identity): string[] =>
  (ifVisible(() => readdirSync(`/proc/${pid}/fd`)) ?? []).flatMap(
    (descriptor) => ifVisible(() => readlinkSync(`/proc/${pid}/fd/${descriptor}`)) ?? [],
  );

const forwardsPorts = ({ pid }: Identity): boolean =>
  PORT_FORWARDERS.test(ifVisible(() => readFileSync(`/proc/${pid}/comm`, 'utf8').trim()) ?? '');
