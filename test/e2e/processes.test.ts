import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { createServer, type Server } from 'node:http';
import { join } from 'node:path';
import { AppFolder } from '../../apps/operations/src/runtimes/process/keeper/folder.js';
import { identify } from '../../apps/operations/src/runtimes/process/keeper/identity.js';
import { pairs, useBelay } from '../support/belay.js';
import { Repository } from '../support/repository.js';
import { eventually } from '../support/wait.js';

const belay = useBelay();
const onLinux = process.platform === 'linux' ? test : test.skip;

const NO_PORT = { port: undefined, healthPath: undefined };
const shell = (script: string) => ['sh', '-c', script];
const logsOf = async (path: string): Promise<string> =>
  (await belay.owner.get(`${path}/logs`)).logs;

describe('a port that another program holds', () => {
  const strangers: Server[] = [];
  afterEach(() => strangers.splice(0).forEach((server) => server.close().closeAllConnections()));
  async function takePort(port: number, host = '127.0.0.1') {
    const server = createServer((_request, response) => response.end());
    strangers.push(server);
    await once(server.listen(port, host), 'listening');
    return server;
  }
  const failsOn = (port: number) => ({
    status: 'failed',
    summary: "Failed, because another program holds the app's port.",
    cause: { kind: 'port-taken', detail: expect.stringContaining(`holds port ${port}`) },
  });

  test('fails the deploy, and the app starts once it is free', async () => {
    const app = await belay.addApp({ deploy: false });
    const stranger = await takePort(app.port);
    expect(await belay.act(app, 'deploy')).toMatchObject(failsOn(app.port));
    expect(await (await belay.connect()).call('diagnose_app', { app: app.id })).toMatchObject({
      cause: 'port-taken',
      nextStep: expect.stringContaining('another port'),
    });
    stranger.close().closeAllConnections();
    await eventually(async () =>
      expect((await belay.owner.get(`/apps/${app.id}`)).health).toBe('healthy'),
    );
  });

  onLinux('is no health of the app either if it is taken after the start', async () => {
    const command = shell('echo started; exec sleep 300');
    const app = await belay.addApp({ deploy: false, runtime: { command } });
    const job = belay.act(app, 'deploy');
    await eventually(async () => expect(await logsOf(`/apps/${app.id}`)).toBe('started'));
    await takePort(app.port);
    expect(await job).toMatchObject(failsOn(app.port));
  });

  onLinux('is the cause for an app that dies at the bind, on whichever address', async () => {
    const command = [process.execPath, '-e', 'net.createServer().listen(process.env.PORT)'];
    const app = await belay.addApp({ deploy: false, runtime: { command } });
    await takePort(app.port, '127.0.0.2');
    expect(await belay.act(app, 'deploy')).toMatchObject(failsOn(app.port));
  });

  onLinux("is not the port of the app's own daemon", async () => {
    const app = await belay.addApp({ deploy: false });
    const daemon = `(env -i PORT=$PORT setsid ${app.runtime.command.join(' ')} >/dev/null 2>&1 &)`;
    const runtime = { ...app.runtime, command: shell(`${daemon}; exec sleep 300`) };
    await belay.owner.patch(`/apps/${app.id}`, { runtime });
    expect((await belay.act(app, 'deploy')).status).toBe('succeeded');
    expect((await belay.act(app, 'restart')).status).toBe('succeeded');
    expect(app.alive()).toEqual(app.starts().slice(1));
    await belay.act(app, 'stop');
    expect(app.alive()).toEqual([]);
  });
});

onLinux(
  "all that an app started ends with a restart, a crash, its keeper's death and a stop",
  async () => {
    const bystander = await belay.addApp();
    const file = join(belay.folder, 'children');
    const child = `sleep 120 >/dev/null 2>&1 & echo $! >>${file}`;
    const script = `setsid ${child}; (env -i setsid ${child}); exec sleep 300`;
    const app = await belay.addApp({ runtime: { ...NO_PORT, command: shell(script) } });
    const folder = AppFolder.of(belay.folder, app.id);
    const alive = () =>
      readFileSync(file, 'utf8')
        .trim()
        .split('\n')
        .map((pid) => identify(Number(pid)) !== undefined);
    const onlyOfRun = (run: number) =>
      eventually(() => expect(alive()).toEqual([...Array(2 * run - 2).fill(false), true, true]));

    await onlyOfRun(1);
    await belay.act(app, 'restart');
    await onlyOfRun(2);
    process.kill(folder.status()!.app!.pid, 'SIGKILL');
    await onlyOfRun(3);
    process.kill(folder.liveKeeper()!.pid, 'SIGKILL');
    await onlyOfRun(4);
    expect((await belay.act(app, 'stop')).status).toBe('succeeded');
    expect(alive()).not.toContain(true);
    expect([bystander.starts().length, bystander.alive().length]).toEqual([1, 1]);
  },
);

test("Python is told not to hold back its output, unless the app's own variable says otherwise", async () => {
  const app = await belay.addApp();
  expect((await app.ask()).env.PYTHONUNBUFFERED).toBe('1');
  const set = pairs({ PYTHONUNBUFFERED: '' });
  await belay.owner.ended(await belay.owner.patch(`/apps/${app.id}/env`, { set }));
  expect((await app.ask()).env.PYTHONUNBUFFERED).toBe('');
});

test('the health check is sent with the Host that is set', async () => {
  const server = `http.createServer((request, response) => {
    response.writeHead(request.headers.host === 'shop.example.test' ? 200 : 400).end();
  }).listen(process.env.PORT, '127.0.0.1')`;
  const runtime = { command: [process.execPath, '-e', server], healthHost: 'shop.example.test' };
  const app = await belay.addApp({ deploy: false, runtime });
  expect((await belay.act(app, 'deploy')).status).toBe('succeeded');
});

test('a script with Windows line endings is named as the cause, of a build and of a start', async () => {
  const repository = new Repository(belay);
  writeFileSync(join(repository.path, 'run.sh'), '#!/bin/sh\r\ntrue\r\n', { mode: 0o755 });
  repository.tag('v2');
  const detail = expect.stringMatching(/interpreter on the first line.* not found.*CRLF/);
  for (const [setting, kind] of [
    ['build', 'build-failed'],
    ['command', 'cannot-start'],
  ] as const) {
    const app = await repository.addApp({ deploy: false, runtime: { [setting]: ['./run.sh'] } });
    expect((await belay.act(app, 'deploy', { version: 'v2' })).cause).toEqual({ kind, detail });
  }
});

test("a failed build's log shows the error after a progress bar, and how much of a long line is cut", async () => {
  const repository = new Repository(belay);
  const bar = Array.from({ length: 1000 }, (_, n) => `\rcopying ${n + 1}/1000`).join('');
  const BUILD_SAYS = `${'z. '.repeat(10_000)}\n${bar}\rError: disk is full`;
  repository.tag('v2', { BUILD_SAYS, BUILD_FAILS: '1' });
  const app = await repository.addApp({ deploy: false });
  const { id } = await belay.act(app, 'deploy', { version: 'v2' });
  expect(await logsOf(`/deployments/${id}`)).toMatch(
    /\[… 25904 characters cut …\]\ncopying 1000\/1000\nError: disk is full$/,
  );
});

describe('what a commit only points to', () => {
  function addSubmodule(to: Repository, path: string, of: Repository, url = of.path) {
    to.git('-c', 'protocol.file.allow=always', 'submodule', 'add', of.path, path);
    to.git('config', '--file=.gitmodules', `submodule.${path}.url`, url);
  }
  async function logOfDeploy(repository: Repository, address: string, script: string) {
    const runtime = { ...NO_PORT, build: shell(script), command: ['sleep', '300'] };
    const app = await repository.addApp({ deploy: false, repository: address, runtime });
    const job = await belay.act(app, 'deploy', { version: 'v2' });
    expect(job.status).toBe('succeeded');
    return logsOf(`/deployments/${job.id}`);
  }

  test('is fetched, or else named in the log', async () => {
    const [repository, theme, fonts] = [1, 2, 3].map(() => new Repository(belay)) as [
      Repository,
      Repository,
      Repository,
    ];
    addSubmodule(theme, 'fonts', fonts);
    theme.commit('theme');
    addSubmodule(repository, 'gone', fonts, join(belay.folder, 'gone'));
    addSubmodule(repository, 'theme', theme);
    const pointer = `version https://git-lfs.github.com/spec/v1\noid sha256:${'a'.repeat(64)}\nsize 9\n`;
    writeFileSync(join(repository.path, 'm.bin'), pointer);
    writeFileSync(join(repository.path, 'whole.bin'), 'content');
    writeFileSync(join(repository.path, '.gitattributes'), '*.bin filter=lfs\n');
    repository.tag('v2');

    const logs = await logOfDeploy(repository, repository.path, 'test -f theme/fonts/app.mjs');
    expect(logs.match(/^Left out: .*/gm)).toEqual([
      expect.stringContaining('the Git LFS content of "m.bin", because'),
      expect.stringContaining('the submodule "gone"'),
    ]);
  });

  test("is never a folder of Belay's host, nor fetched from another host with the credentials", async () => {
    const [repository, other] = [new Repository(belay), new Repository(belay)];
    addSubmodule(repository, 'elsewhere', other, `http://${await other.serve('ci:pass-of-git')}/`);
    addSubmodule(repository, 'local', other);
    repository.tag('v2');
    const address = `http://ci:pass-of-git@${await repository.serve('ci:pass-of-git')}/`;

    const logs = await logOfDeploy(repository, address, 'true');
    expect(logs.match(/(?<=^Left out: the submodule )"\w+"/gm)).toEqual(['"elsewhere"', '"local"']);
  });
});
