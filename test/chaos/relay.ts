import { once } from 'node:events';
import { type AddressInfo, connect, createServer, type Socket } from 'node:net';

/** Stands in the way to a server, so that the network can be cut. */
export class Relay {
  private readonly links = new Set<Socket[]>();
  private readonly listener = createServer({ noDelay: true, allowHalfOpen: true }, (client) =>
    this.link(client),
  );
  private cut?: 'hold' | 'reset';

  private constructor(private readonly server: URL) {}

  static async to(url: string) {
    const relay = new Relay(new URL(url));
    await once(relay.listener.listen(0, '127.0.0.1').unref(), 'listening');
    return relay;
  }

  get url() {
    const { port } = this.listener.address() as AddressInfo;
    return Object.assign(new URL(this.server), { port }).href;
  }

  /** As after a failover: open connections hear nothing more, not even a reset, and new ones work. */
  silence() {
    for (const link of this.links) for (const socket of link) socket.unpipe().pause();
    this.links.clear();
  }

  /** As when packets are lost: what is sent meanwhile arrives after `mend`, even if its sender has given up. */
  hold() {
    this.cut = 'hold';
    for (const link of this.links) for (const socket of link) socket.cork();
  }

  /** As by a firewall: every connection is reset, new ones too, until `mend`. */
  reset() {
    this.cut = 'reset';
    for (const link of this.links) for (const socket of link) socket.destroy();
  }

  mend() {
    this.cut = undefined;
    for (const link of this.links) for (const socket of link) socket.uncork();
  }

  private link(client: Socket) {
    if (this.cut === 'reset') return void client.resetAndDestroy();
    const { hostname: host, port } = this.server;
    const server = connect({ host, port: Number(port), noDelay: true, allowHalfOpen: true });
    const link = [client, server];
    this.links.add(link);
    // Ending a socket would send what it holds.
    client.pipe(server, { end: false }).pipe(client, { end: false });
    const hangUp = () => {
      if (this.cut === 'hold') return void setTimeout(hangUp, 100);
      if (this.links.delete(link)) for (const socket of link) socket.destroySoon();
    };
    for (const socket of link) {
      socket.on('error', hangUp).on('end', hangUp).on('close', hangUp);
      if (this.cut) socket.cork();
    }
  }
}
