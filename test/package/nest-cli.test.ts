import {
  appendFileSync,
  cpSync,
  existsSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  symlinkSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { Child, type Env } from '../support/child.js';
import { PostgresServer } from '../support/postgres.js';
import { makeShape, type Shape } from '../support/shapes.js';

const { projects } = JSON.parse(readFileSync('nest-cli.json', 'utf8'));

test('nest-cli.json has every app and lib but the console, and nothing else', () => {
  const foldersIn = (parent: string, type: string, entryFile: string) =>
    readdirSync(parent)
      .filter((name) => name !== 'console')
      .map((name) => {
        const root = `${parent}/${name}`;
        return [name, { type, root, sourceRoot: `${root}/src`, entryFile }] as const;
      });
  const found = [
    ...foldersIn('apps', 'application', 'main'),
    ...foldersIn('libs', 'library', 'index'),
  ];
  expect(projects).toEqual(Object.fromEntries(found));
  const entries = found.map(([, { sourceRoot, entryFile }]) => `${sourceRoot}/${entryFile}.ts`);
  expect(entries.filter((file) => !existsSync(file))).toEqual([]);
});

// In a copy of the sources, because other suites are running from this folder's `dist`.
describe("Nest's command line", () => {
  const APPS = ['gateway', 'operations', 'notifier', 'cli'];
  const CONFIGS = ['package.json', 'nest-cli.json', 'tsconfig.json', 'tsconfig.build.json'];
  /** Ctrl-C reaches the service too. A signal to Nest alone would end only the shell between them. */
  const NO_SHELL = '--no-shell';
  const started: Child[] = [];
  let folder: string;
  let postgres: PostgresServer;
  let shape: Shape;

  function nest(args: string[], env: Env = {}) {
    const command = [process.execPath, 'node_modules/.bin/nest', ...args];
    const child = new Child(command, { BELAY_DATA_DIR: join(folder, 'data'), ...env }, folder);
    started.push(child);
    return child;
  }

  function start(service: string, ...flags: string[]) {
    const { port, env } = shape.replicas.find((replica) => replica.service === service)!;
    const all = { ...shape.env, ...env, BELAY_PORT: String(port) };
    return { port, child: nest(['start', service, NO_SHELL, ...flags], all) };
  }

  const readiness = async (port: number) => (await fetch(`http://127.0.0.1:${port}/readyz`)).status;

  async function expectSuccess(child: Child) {
    const code = await child.exited;
    expect({ code, output: child.output }).toEqual({ code: 0, output: expect.any(String) });
  }

  beforeAll(async () => {
    folder = mkdtempSync(join(tmpdir(), 'belay-nest-'));
    for (const name of ['apps', 'libs', ...CONFIGS]) {
      cpSync(name, join(folder, name), { recursive: true });
    }
    symlinkSync(resolve('node_modules'), join(folder, 'node_modules'));
    postgres = await PostgresServer.create();
    shape = await makeShape(folder, { server: postgres.url, replicas: 1 });
  });

  afterEach(() => Promise.all(started.splice(0).map((child) => child.end())));

  afterAll(async () => {
    await shape?.close();
    await postgres?.close();
    rmSync(folder, { recursive: true });
  });

  test('`nest build` builds each app', async () => {
    await expectSuccess(nest(['build', ...APPS]));
    const built = APPS.filter((app) => existsSync(join(folder, `dist/apps/${app}/src/main.js`)));
    expect(built).toEqual(APPS);
  }, 300_000);

  test.each(['gateway', 'operations', 'notifier'])(
    '`nest start %s` runs that service until it is told to stop',
    async (service) => {
      const { port, child } = start(service);
      await child.says(new RegExp(`"service":"${service}".*"msg":"Ready"`), 150);
      expect(await readiness(port)).toBe(200);
      await child.end();
      await expectSuccess(child);
      expect(child.output).toContain('Shutting down');
    },
    300_000,
  );

  test('`nest start` with no project runs all of Belay', async () => {
    const { port } = shape.replicas[0]!;
    const child = nest(['start', NO_SHELL], {
      BELAY_PORT: String(port),
      DATABASE_URL: postgres.url,
    });
    await child.says(/Belay is running/, 150);
    expect(await readiness(port)).toBe(200);
  }, 300_000);

  test('`nest start --watch` runs the new code after a change to a lib', async () => {
    const { port, child } = start('notifier', '--watch');
    await child.says(/"msg":"Ready"/, 150);
    appendFileSync(join(folder, 'libs/service/src/bootstrap.ts'), "console.log('Edited');\n");
    await child.says(/Edited.*"msg":"Ready"/s, 150);
    expect(await readiness(port)).toBe(200);
  }, 400_000);
});
