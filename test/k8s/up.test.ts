import {
  copyFileSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Agent } from '../support/agent.js';
import { type Child, type Env, runBelay, startBelayProcess } from '../support/child.js';
import { freePort } from '../support/ports.js';
import { eventually } from '../support/wait.js';
import {
  addNamespace,
  BELAY_KUBECONFIG,
  belaysRequests,
  kubectl,
  objects,
  setUpCluster,
} from './support/cluster.js';
import { manifestOf } from './support/manifests.js';

const home = mkdtempSync(join(tmpdir(), 'belay-home-'));
const env: Env = { HOME: home, BELAY_DATA_DIR: join(home, 'data') };
const started: Child[] = [];

beforeAll(async () => {
  await setUpCluster();
  mkdirSync(join(home, '.kube'));
  copyFileSync(BELAY_KUBECONFIG, join(home, '.kube', 'config'));
  env.BELAY_PORT = String(await freePort());
});
afterAll(async () => {
  await Promise.all(started.map((child) => child.end('SIGKILL')));
  rmSync(home, { recursive: true, force: true });
});

async function up(...args: string[]) {
  const child = startBelayProcess(['up', ...args], env);
  started.push(child);
  await child.says(/Then ask it/, 150);
  const [, url = '', key = ''] =
    /belay (\S+)\/mcp --header "Authorization: Bearer (\S+)"/.exec(child.output) ?? [];
  return { child, agent: new Agent(() => url, '', key) };
}

describe('a start that cannot work says what to do, and stores nothing', () => {
  async function refusalOf(args: string[], more: Env = {}) {
    const { code, output } = await runBelay(['up', ...args], { ...env, ...more });
    expect([code, existsSync(env.BELAY_DATA_DIR!)]).toEqual([1, false]);
    return output;
  }
  const kubeconfig = (name: string, change: (config: ReturnType<typeof JSON.parse>) => void) => {
    const config = JSON.parse(readFileSync(BELAY_KUBECONFIG, 'utf8'));
    change(config);
    writeFileSync(join(home, name), JSON.stringify(config));
    return { KUBECONFIG: join(home, name) };
  };

  test('a wrong context, or none', async () => {
    expect(await refusalOf(['-n', 'shop', '--context', 'prod'])).toMatch(
      /no context "prod".*Give --context one of: test, alias\.\n$/,
    );
    const withoutCurrent = kubeconfig('no-current', (config) => delete config['current-context']);
    expect(await refusalOf(['-n', 'shop'], withoutCurrent)).toContain('has no current context');
    expect(await refusalOf(['-n', 'shop'], { HOME: join(home, 'none') })).toContain(
      'Set KUBECONFIG',
    );
  });

  test('a cluster that does not answer, or does not know the person', async () => {
    const server = `https://127.0.0.1:${await freePort()}`;
    const away = kubeconfig('away', (config) => (config.clusters[0].cluster.server = server));
    expect(await refusalOf(['-n', 'shop'], away)).toContain(
      `\`kubectl --context test get pods\` reaches ${server}`,
    );
    const expired = kubeconfig('expired', (config) => (config.users[0].user.token = 'expired'));
    expect(await refusalOf(['-n', 'shop'], expired)).toContain('Sign in to that cluster again');
  });

  test('a missing right, an empty namespace, or a list in place of a name', async () => {
    expect(await refusalOf(['-n', 'default'])).toMatch(
      /you may not: get deployments.*\n.*ask for the Role/,
    );
    expect(await refusalOf(['-n', await addNamespace()])).toMatch(
      /nothing to adopt.*\n.*kubectl get namespaces/,
    );
    expect(await refusalOf(['-n', 'a,b'])).toContain('repeat the flag');
  });
});

test('one command adopts two namespaces, prints only the welcome, and writes nothing to the cluster', async () => {
  const [shop, billing] = [await addNamespace(), await addNamespace()];
  for (const [namespace, name] of [
    [shop, 'web'],
    [shop, 'api'],
    [billing, 'ledger'],
  ] as const)
    await objects.create(manifestOf(namespace, name, { idle: true }));
  const before = belaysRequests().length;

  const args = ['--demo', '--namespace', shop, '--namespace', billing];
  const { child, agent } = await up(...args);
  const paths = async (of: Agent) =>
    (await of.call('list_apps')).items.map(({ path }: { path: string }) => path).sort();
  const adopted = [`${shop}/test/api`, `${shop}/test/web`, `${billing}/test/ledger`].sort();
  expect(await paths(agent)).toEqual(adopted);
  await eventually(async () =>
    expect(await agent.call('diagnose_app', { app: 'web' })).toMatchObject({ cause: 'none' }),
  );
  expect(await agent.call('restart_app', { app: 'web' })).toMatchObject({
    reason: 'approval-required',
  });
  expect(await child.end()).toBe(0);

  expect(child.output.split('\n')).toEqual([
    '',
    expect.stringMatching(/^Belay is running at http/),
    `Its data is in ${env.BELAY_DATA_DIR}`,
    `Its log is ${env.BELAY_DATA_DIR}/belay.log`,
    '',
    '  Owner:    owner@belay.test',
    expect.stringMatching(/^ {2}Password: \S+$/),
    '',
    expect.stringMatching(/^Cluster: test \(https:.*\)$/),
    `  ${shop}: 2 apps in ${shop}/test (protected: an agent proposes, and you apply)`,
    `  ${billing}: 1 app in ${billing}/test (protected: an agent proposes, and you apply)`,
    '',
    'Connect an agent:',
    expect.stringMatching(/^ {2}claude mcp add /),
    '',
    'Then ask it:',
    expect.any(String),
    '',
    '',
  ]);
  const writes = belaysRequests()
    .slice(before)
    .filter(
      ({ verb, objectRef }) =>
        !['get', 'list', 'watch'].includes(verb) &&
        objectRef?.resource !== 'selfsubjectaccessreviews',
    );
  expect(writes).toEqual([]);

  await kubectl('-n', shop, 'delete', 'deployment/api');
  const again = await up(...args);
  expect(again.child.output).not.toContain('Password');
  expect(await paths(again.agent)).toEqual(adopted);
});
