import { readFileSync } from 'node:fs';
import { jest } from '@jest/globals';
import { times } from '../../../../../../test/support/wait.js';
import { useFolder } from '../testing/kubeconfigs.js';
import { ExecPlugin } from './exec-plugin.js';
import type { Exec } from './kubeconfig-file.js';

const { file } = useFolder();
const CLUSTER = { server: 'https://one.test', extensions: [] };
afterEach(() => jest.restoreAllMocks());

/** The script can read the number of this run in `$run`. */
function given(script: string, exec: Partial<Exec> = {}, timeoutMs?: number) {
  const log = file('runs', '');
  const command = file('plugin', `#!/bin/sh\necho >>${log}\nrun=$(($(wc -l <${log})))\n${script}`);
  const plugin = new ExecPlugin({ command, args: [], env: [], ...exec }, CLUSTER, timeoutMs);
  return { plugin, runs: () => readFileSync(log).length };
}

const printing = (status: object = {}) =>
  `cat <<END\n${JSON.stringify({ status: { token: 'token-$run', ...status } })}\nEND`;
const later = (seconds: number) =>
  jest.spyOn(Date, 'now').mockReturnValue(Date.now() + seconds * 1000);

test('a token is kept until it expires', async () => {
  const { plugin } = given(printing({ expirationTimestamp: new Date(Date.now() + 600_000) }));
  await plugin.get();
  expect((await plugin.get()).token).toBe('token-1');
  later(601);
  expect((await plugin.get()).token).toBe('token-2');
});

test('a late 401 for the old token does not discard the new one', async () => {
  const { plugin } = given(printing());
  const old = await plugin.get();
  plugin.refused(old);
  await plugin.get();
  plugin.refused(old);
  expect((await plugin.get()).token).toBe('token-2');
});

test('one that fails is run again, but not for every request', async () => {
  const { plugin, runs } = given(`[ $run -gt 1 ] || exit 1\n${printing()}`);
  await times(3, () => expect(plugin.get()).rejects.toThrow('failed'));
  await expect(plugin.get()).rejects.toThrow('failed');
  expect(runs()).toBe(1);
  later(6);
  expect((await plugin.get()).token).toBe('token-2');
});

test.each<[string, Partial<Exec>, string]>([
  [
    '',
    { command: 'no-such-plugin', installHint: 'Ask for it.\n' },
    "is not installed, or not on Belay's PATH. Ask for it.",
  ],
  [
    '',
    { command: file('unreadable/plugin', '').replace(/plugin$/, '') },
    'cannot be run (EACCES).',
  ],
  [
    'echo hunter2; echo hunter2 >&2; exit 3',
    { args: ['--secret=hunter2'] },
    'failed (exit code 3). Run kubectl with this context to see why.',
  ],
  ['echo hunter2', {}, 'did not print an ExecCredential with a token or a certificate and key.'],
  [
    printing({ token: '', clientKeyData: 'hunter2' }),
    {},
    'did not print an ExecCredential with a token or a certificate and key.',
  ],
  [
    '',
    { interactiveMode: 'Always' },
    'needs a terminal (interactiveMode: Always), and Belay gives it none.',
  ],
])(
  'a fault is one sentence, with nothing that the plugin printed: %#',
  async (script, exec, why) => {
    const error = await given(script, exec)
      .plugin.get()
      .then(
        () => 'no fault',
        (error: Error) => error.message,
      );
    expect(error.replace(/^The credential plugin "\S+" /, '')).toBe(why);
  },
);

test('one that hangs is ended', async () => {
  const { plugin } = given('exec sleep 600', {}, 200);
  await expect(plugin.get()).rejects.toThrow('did not finish in 0.2 seconds');
});
