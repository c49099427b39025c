// Stands in for a container engine, so that commands and settings run just as they are written.
// A container gets a network, names, a user, mounts and a read-only root. It does not get its image:
// programs come from this machine, and Belay from this checkout.
import { appendFileSync, mkdtempSync, readlinkSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { Child, type Env } from '../support/child.js';
import { eventually } from '../support/wait.js';
import { run } from './shell.js';

export interface Container {
  image: string;
  /** In place of the image's entry point. */
  command?: string[];
  args?: string[];
  env?: Env;
  /** Folders of this machine, by their path in the container. */
  mounts?: Record<string, string>;
  /** The same, for those that it may write to. */
  writableMounts?: Record<string, string>;
  user?: number;
}

export interface Host {
  address: string;
  /** Put before a command, to run it in this host's network namespace. */
  enter: string[];
}

const AS_THE_POSTGRES_IMAGE = `
  export PGDATA=/tmp/data
  echo "$POSTGRES_PASSWORD" >/tmp/password
  initdb --no-sync --username="$POSTGRES_USER" --pwfile=/tmp/password
  echo 'host all all all scram-sha-256' >$PGDATA/pg_hba.conf
  echo dynamic_shared_memory_type=mmap >>$PGDATA/postgresql.conf
  echo "CREATE DATABASE $POSTGRES_DB" | postgres --single postgres
  exec postgres -F -h '*' -k /tmp "$@"`;

const ENTRY_POINTS: Record<string, string[]> = {
  belay: ['node', '/app/dist/apps/cli/src/main.js'],
  postgres: ['sh', '-ec', AS_THE_POSTGRES_IMAGE, 'postgres'],
  redis: [],
};

const prefixOf = (program: string) =>
  dirname(dirname(run(['sh', '-c', `realpath "$(command -v ${program})"`])));

const SYSTEM = [
  '/usr',
  '/bin',
  '/lib',
  '/lib64',
  ...['node', 'postgres', 'redis-server'].map(prefixOf),
];
const PACKAGE = ['package.json', 'dist', 'demo', 'node_modules'];

const ip = (args: string, enter: string[] = []) => run([...enter, 'ip', ...args.split(' ')]);

/** Hosts on a bridge in the test cluster's network namespace, which leads nowhere else. */
export class Network {
  readonly folder = mkdtempSync(join(tmpdir(), 'belay-manifests-'));
  /** Where the tests run, and the API server. The stand-in kubelet's pods are in 10.244/16. */
  readonly node: Host = { address: '10.245.0.1', enter: [] };
  private readonly children: Child[] = [];
  private static hosts = 1;

  constructor() {
    if (!ip('netns identify').startsWith('k8s-')) throw new Error('Use test/manifests/run.sh');
    ip('link add pods up type bridge');
    ip(`address add ${this.node.address}/24 dev pods`);
    writeFileSync(join(this.folder, 'hosts'), '127.0.0.1 localhost\n');
    // initdb wants its user to have a name.
    writeFileSync(join(this.folder, 'passwd'), 'postgres:x:999:999::/tmp:/bin/sh\n');
  }

  async addHost(): Promise<Host> {
    const number = ++Network.hosts;
    // `cat` holds the namespace for as long as this process holds its input.
    const { pid } = this.own(new Child(['unshare', '--net', 'cat'], {})).process;
    const namespace = `/proc/${pid}/ns/net`;
    await eventually(() =>
      expect(readlinkSync(namespace)).not.toBe(readlinkSync('/proc/self/ns/net')),
    );
    const host = { address: `10.245.0.${number}`, enter: ['nsenter', `--net=${namespace}`] };
    ip(`link add host${pid} up master pods type veth peer name eth0 netns ${pid}`);
    ip(`address add ${host.address}/24 dev eth0`, host.enter);
    ip('link set eth0 up', host.enter);
    ip('link set lo up', host.enter);
    return host;
  }

  name(name: string, { address }: Host) {
    appendFileSync(join(this.folder, 'hosts'), `${address} ${name}\n`);
  }

  start(host: Host, { image, command, args = [], env, mounts, writableMounts, user }: Container) {
    const name = image.split(':')[0]!;
    const id = user ?? (name === 'belay' ? 1000 : 999);
    const binds = {
      ...Object.fromEntries(SYSTEM.map((path) => [path, path])),
      ...Object.fromEntries(PACKAGE.map((path) => [`/app/${path}`, resolve(path)])),
      '/etc/hosts': join(this.folder, 'hosts'),
      '/etc/passwd': join(this.folder, 'passwd'),
      ...mounts,
    };
    const sandbox = [
      ...'bwrap --die-with-parent --unshare-pid --dev /dev --proc /proc'.split(' '),
      ...(name === 'postgres' ? ['--perms', '1777', '--tmpfs', '/tmp'] : []),
      // Without --dir, the folders above a mount would be open to root alone.
      ...Object.entries(binds).flatMap(([to, from]) => [
        '--dir',
        dirname(to),
        '--ro-bind-try',
        from,
        to,
      ]),
      ...Object.entries(writableMounts ?? {}).flatMap(([to, from]) => ['--bind', from, to]),
      ...`--remount-ro / --chdir /app setpriv --reuid=${id} --regid=${id} --clear-groups`.split(
        ' ',
      ),
    ];
    const program = [...(command ?? ENTRY_POINTS[name]!), ...args];
    return this.own(new Child([...host.enter, ...sandbox, ...program], { HOME: '/', ...env }));
  }

  /** Runs a container to its end, and throws unless it succeeds. */
  async complete(host: Host, container: Container) {
    const child = this.start(host, container);
    if ((await child.exited) !== 0) throw new Error(child.output);
  }

  async close() {
    await Promise.all(this.children.map((child) => child.end('SIGKILL')));
    ip('link delete pods');
    rmSync(this.folder, { recursive: true });
  }

  private own(child: Child) {
    this.children.push(child);
    return child;
  }
}

/** Waits for a probe to pass, and shows what the container said if it dies first. */
export async function untilReady(child: Child, probe: () => Promise<unknown>) {
  await eventually(() => child.running && probe(), 90);
  if (!child.running) throw new Error(child.output);
}
