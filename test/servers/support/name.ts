import { once } from 'node:events';
import { type AddressInfo, connect, createServer, type Socket } from 'node:net';
import { pipeline } from 'node:stream';

/** Stands for a DNS name that is moved in a failover: connections that are open stay where they are. */
export class Name {
  private readonly open = new Map<Socket, number>();
  private readonly server = createServer({ noDelay: true }, (socket) => {
    this.open.set(socket, this.target);
    const onward = connect({ port: this.target, host: '127.0.0.1', noDelay: true });
    pipeline(socket, onward, socket, () => this.open.delete(socket));
  });

  /** @param target the port that new connections reach */
  private constructor(public target: number) {}

  static async of(target: number) {
    const name = new Name(target);
    await once(name.server.listen(0, '127.0.0.1'), 'listening');
    return name;
  }

  /** The same URL, by way of this name. */
  in(url: string) {
    return Object.assign(new URL(url), { port: (this.server.address() as AddressInfo).port }).href;
  }

  connectionsTo(port: number) {
    return [...this.open.values()].filter((target) => target === port).length;
  }

  close() {
    this.server.close();
    for (const socket of this.open.keys()) socket.destroy();
  }
}
