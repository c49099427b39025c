// The PostgreSQL and Redis that a site brings, with TLS from a private authority.
import { randomBytes } from 'node:crypto';
import { mkdtempSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { type Network, untilReady } from './containers.js';
import { run } from './shell.js';

const ISSUE = `
  cd "$0"
  new="openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes"
  $new -subj /CN=authority -keyout ca.key -out ca.crt
  $new -subj /CN=servers -keyout tls.key -out tls.crt -CA ca.crt -CAkey ca.key \
    -addext subjectAltName=DNS:servers -addext basicConstraints=CA:FALSE
  chown -R 999 .`;

const POSTGRES = '--ssl=on --ssl_cert_file=/tls/tls.crt --ssl_key_file=/tls/tls.key';
const REDIS =
  '--tls-port 6380 --tls-cert-file /tls/tls.crt --tls-key-file /tls/tls.key --tls-auth-clients no';

export async function startServers(network: Network) {
  const folder = mkdtempSync(join(network.folder, 'servers-'));
  run(['sh', '-ec', ISSUE, folder]);
  const mounts = { '/tls': folder };
  const host = await network.addHost();
  network.name('servers', host);
  const password = randomBytes(16).toString('hex');

  network.start(host, {
    image: 'redis',
    args: ['redis-server', '--save', '', '--requirepass', password, ...REDIS.split(' ')],
    mounts,
  });
  const postgres = network.start(host, {
    image: 'postgres',
    args: POSTGRES.split(' '),
    env: { POSTGRES_USER: 'belay', POSTGRES_DB: 'belay', POSTGRES_PASSWORD: password },
    mounts,
  });
  await untilReady(postgres, () =>
    network.complete(host, { image: 'postgres', command: ['pg_isready', '--host=127.0.0.1'] }),
  );
  return {
    postgres,
    authority: readFileSync(join(folder, 'ca.crt'), 'utf8'),
    databaseUrl: `postgres://belay:${password}@servers/belay?sslmode=verify-full`,
    redisUrl: `rediss://:${password}@servers:6380`,
    plainRedisUrl: `redis://:${password}@servers`,
  };
}

export type Servers = Awaited<ReturnType<typeof startServers>>;
