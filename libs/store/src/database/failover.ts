import type pg from 'pg';

export const READ_ONLY_TRANSACTION = '25006';

/**
 * Takes a pool off a server that is no longer the primary. That server still answers reads, so its
 * connections would stay in use for good, while a new one would reach the new primary.
 */
export class Failover {
  private readonly clients = new Set<pg.Client>();

  /** Discards this connection as soon as the server refuses it a write. */
  watch(client: pg.Client): void {
    this.clients.add(client);
    client.once('end', () => this.clients.delete(client));
    // Without a listener, the error below would end the process.
    client.on('error', () => undefined);
    client.connection.on('errorMessage', (error: pg.DatabaseError) => {
      if (error.code === READ_ONLY_TRANSACTION) this.discard(client, error);
    });
  }

  /** For those that never write, such as the one on which BullMQ listens. */
  discardAll(): void {
    const error = new Error("The database's primary has changed");
    for (const client of this.clients) this.discard(client, error);
  }

  /** On this event the pool, TypeORM and BullMQ each close a connection that they hold. */
  private discard(client: pg.Client, error: Error): void {
    if (this.clients.delete(client)) client.emit('error', error);
  }
}
