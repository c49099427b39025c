import type { Belay } from '../support/belay.js';
import type { Replica } from '../support/shapes.js';
import { Relay } from './relay.js';

export type Server = 'operations' | 'PostgreSQL' | 'Redis' | 'the API server';

/** Gives each replica a way of its own to each server, so that one can be cut off while the others go on. */
export class Network {
  private readonly links: { from?: Replica; to: Server; relay: Relay }[] = [];

  /** For a Belay that is prepared, and has not started. */
  static async around(belay: Belay) {
    const network = new Network();
    const { DATABASE_URL, REDIS_URL, ...shared } = belay.env;
    belay.env = shared;
    for (const replica of belay.shape.replicas) {
      const env: Replica['env'] = {
        ...replica.env,
        DATABASE_URL: await network.link('PostgreSQL', DATABASE_URL!, replica),
        REDIS_URL: await network.link('Redis', REDIS_URL!, replica),
      };
      if (replica.service === 'gateway') {
        const urls = env
          .BELAY_OPERATIONS_ADDRESS!.split(',')
          .map((address) => network.link('operations', `tcp://${address}`, replica));
        env.BELAY_OPERATIONS_ADDRESS = (await Promise.all(urls))
          .map((url) => new URL(url).host)
          .join();
      }
      replica.env = env;
    }
    return network;
  }

  /** Resolves to the address that the replica is to use, or that all are. */
  async link(to: Server, url: string, from?: Replica) {
    const relay = await Relay.to(url);
    this.links.push({ from, to, relay });
    return relay.url;
  }

  to(server: Server) {
    return this.links.filter(({ to }) => to === server);
  }
}
