import { setTimeout as sleep } from 'node:timers/promises';
import { Redis } from 'ioredis';
import type { PostgresServer } from '../support/postgres.js';
import type { Replica } from '../support/shapes.js';
import type { Dice } from './dice.js';
import type { Network, Server } from './network.js';
import type { Replicas } from './replicas.js';
import type { Stage } from './stage.js';

export interface Fault {
  kind: string;
  /** Two faults at once never have the same. */
  victim: string;
  /** Resolves when the victim is back. */
  strike(): Promise<unknown>;
}

/** One kind of fault. The dice choose its victim and its length. */
export type Deal = (dice: Dice) => Fault;

export interface Machinery {
  postgres: PostgresServer;
  network: Network;
  replicas: Replicas;
}

const SERVICES = ['gateway', 'operations', 'notifier'] as const;
const SILENCE_MS = 10_000;

/** In rounds that each hold every kind, so that a short run meets them all. */
export function* deal(kinds: Deal[], dice: Dice): Generator<Fault, never> {
  for (;;) {
    const round = [...kinds];
    while (round.length > 0) yield round.splice(dice.between(0, round.length - 1), 1)[0]!(dice);
  }
}

export const outage =
  (kind: string, victim: string, begin: () => unknown, end: () => unknown, mostMs = 6000): Deal =>
  (dice) => {
    const ms = dice.between(500, mostMs);
    const strike = async () => {
      await begin();
      await sleep(ms);
      await end();
    };
    return { kind, victim, strike };
  };

/** One replica's way to the server, or that of all. It may last longer than a lease, and than a request may take. */
export const cut =
  (network: Network, server: Server): Deal =>
  (dice) => {
    const links = network.to(server);
    const one = dice.oneIn(3) ? undefined : dice.pick(links).from;
    const relays = links.filter(({ from }) => !one || from === one).map(({ relay }) => relay);
    const how = dice.pick(['hold', 'reset'] as const);
    return outage(
      `cut ${one ? `one ${one.service}` : 'all'} off from ${server} (${how})`,
      `the way to ${server}`,
      () => relays.forEach((relay) => relay[how]()),
      () => relays.forEach((relay) => relay.mend()),
      12_000,
    )(dice);
  };

/** Those that need no cluster. */
export function serviceFaults(stage: Stage, { postgres, network, replicas }: Machinery): Deal[] {
  const { mailbox, shape } = stage.belay;
  const redis = shape.redis!;
  const empty = async () => {
    const client = new Redis(redis.url);
    await client.flushall().finally(() => client.disconnect());
  };
  // The server would drop what is left of those connections only when its keep-alive ran out.
  const silence = async () => {
    const backends = await shape.sql(
      `SELECT pid FROM pg_stat_activity WHERE application_name = 'belay'`,
    );
    for (const { relay } of network.to('PostgreSQL')) relay.silence();
    await sleep(SILENCE_MS);
    const pids = backends.map(({ pid }) => pid);
    await shape.sql('SELECT pg_terminate_backend(unnest($1::integer[]))', [pids]);
  };
  const end =
    (service: Replica['service'], signal: NodeJS.Signals): Deal =>
    (dice) => {
      const replica = dice.pick(replicas.of(service));
      const strike = () => replicas.replace(replica, signal);
      return { kind: `${signal} ${service}`, victim: replicas.nameOf(replica), strike };
    };
  // Often for longer than a lease, and than PostgreSQL lets a transaction idle.
  const pause =
    (service: Replica['service']): Deal =>
    (dice) => {
      const replica = dice.pick(replicas.of(service));
      const send = (signal: NodeJS.Signals) => () => replicas.childOf(replica).process.kill(signal);
      const victim = replicas.nameOf(replica);
      return outage(`pause ${service}`, victim, send('SIGSTOP'), send('SIGCONT'), 18_000)(dice);
    };
  const stopPostgres = (kind: string, mode: 'fast' | 'immediate') =>
    outage(
      kind,
      'PostgreSQL',
      () => postgres.stop(mode),
      () => postgres.start(),
    );

  return [
    ...SERVICES.map((service) => end(service, 'SIGKILL')),
    ...SERVICES.map(pause),
    (dice) => end(dice.pick(SERVICES), 'SIGTERM')(dice),
    () => ({ kind: 'empty Redis', victim: 'Redis', strike: empty }),
    outage(
      'stop Redis',
      'Redis',
      () => redis.stop(),
      () => redis.start(),
    ),
    stopPostgres('restart PostgreSQL', 'fast'),
    stopPostgres('crash PostgreSQL', 'immediate'),
    () => ({ kind: 'silence PostgreSQL', victim: 'PostgreSQL', strike: silence }),
    outage(
      'stop the mail server',
      'mail',
      () => mailbox.stop(),
      () => mailbox.start(),
    ),
    cut(network, 'operations'),
    cut(network, 'PostgreSQL'),
    cut(network, 'Redis'),
  ];
}
