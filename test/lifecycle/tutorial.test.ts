// Follows docs/tutorial.md, and holds what it says that each command prints. Needs curl and jq.
import { mkdtempSync, rmSync, symlinkSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { endApps } from '../support/belay.js';
import type { Child } from '../support/child.js';
import { Guide, patternOf } from '../support/guide.js';
import { Person } from '../support/person.js';
import { freePort } from '../support/ports.js';

const folder = mkdtempSync(join(tmpdir(), 'belay-tutorial-'));
const dataDir = join(folder, 'data');
const guide = new Guide('docs/tutorial.md', folder);
let belay: Child;

afterAll(async () => {
  await belay.end();
  endApps(dataDir);
  rmSync(folder, { recursive: true, force: true });
});

test('an agent repairs an outage and is stopped by the guard, and a person has the last word', async () => {
  // The folder stands for a clone that is built already: a build would change files under other tests.
  for (const name of ['package.json', 'dist']) symlinkSync(resolve(name), join(folder, name));
  const port = String(await freePort());
  const url = `http://127.0.0.1:${port}`;
  guide.env.BELAY_URL = url;
  for (const block of guide.blocks) {
    block.commands = block.commands.replaceAll('4780', port);
    block.output &&= block.output.replaceAll('4780', port);
  }

  const start = guide.take('npm start');
  belay = guide.start(start.commands, {
    HOME: folder,
    BELAY_DATA_DIR: dataDir,
    BELAY_PORT: port,
    npm_config_ignore_scripts: 'true',
    npm_config_update_notifier: 'false',
    // Unlike Debian's sh, bash hands its process over to Belay, which then gets npm's signal.
    npm_config_script_shell: 'bash',
  });
  await belay.says(patternOf(start.output!), 150);
  const printed = (pattern: RegExp) => pattern.exec(belay.output)![1]!;
  const owner = await new Person(() => url).signIn('owner@belay.test', printed(/Password: (\S+)/));

  const pasted = guide
    .take('agent()')
    .commands.replace('belay_ak_…', printed(/Bearer (\S+)"/))
    .replace('belay_pk_…', (await owner.post('/personal-keys')).key);
  for (const block of guide.blocks) block.commands = `${pasted}\n${block.commands}`;

  await guide.waitFor('belay apps');
  await guide.waitFor('diagnose_app');
  await guide.run('set_env_vars');
  await guide.waitFor('get_app');
  await guide.run('deploy_app');
  await guide.waitFor('get_app');
  await guide.run('restart_app');
  const [plan] = /\/plans\/\w+/.exec(await guide.run('request_plan'))!;
  await owner.post(`${plan}/apply`);
  await guide.waitFor('belay history');
  await guide.run('--hold');
  await guide.run('belay audit');
  expect(guide.blocks).toEqual([]);
}, 240_000);
