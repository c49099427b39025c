import { once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { firstLineFault, start } from './program.js';

let cwd: string;
beforeEach(() => void (cwd = mkdtempSync(join(tmpdir(), 'belay-program-'))));
afterEach(() => rmSync(cwd, { recursive: true }));

async function faultOf(script: string, { program = './start.sh', mode = 0o755, folder = '' } = {}) {
  writeFileSync(join(cwd, 'start.sh'), script, { mode });
  const env = { PATH: `${cwd}:/usr/bin:/bin` };
  const invocation = { command: [program], cwd: join(cwd, folder), env };
  try {
    const [code] = await once((await start(invocation)).child, 'exit');
    return firstLineFault(invocation, code);
  } catch (error) {
    return (error as Error).message;
  }
}

test.each<[string, object, RegExp]>([
  [
    '#!/bin/sh\r\ntrue\r\n',
    {},
    /first line of \.\/start\.sh, \/bin\/sh\\r, was not found\. .*CRLF/,
  ],
  ['#!/bin/sh\r\ntrue\r\n', { program: 'start.sh' }, /was not found\. .*CRLF/],
  ['#!/usr/bin/env sh\r\ntrue\r\n', {}, /, sh\\r, was not found\. .*CRLF/],
  ['#!/bin/sh -e\r\ntrue\r\n', {}, /^\.\/start\.sh has Windows line endings/],
  ['#!/no/such/python\n', {}, /, \/no\/such\/python, was not found\.$/],
  ['#!/usr/bin/env no-such-python\n', {}, /, no-such-python, was not found\.$/],
  ['#!/bin/sh\n', { mode: 0o644 }, /not executable/],
  ['#!/bin/sh\n', { program: './other.sh' }, /^The program \.\/other\.sh was not found/],
  ['#!/bin/sh\n', { program: 'other' }, /not found on the PATH/],
  ['#!/bin/sh\n', { folder: 'gone' }, /^The folder .*gone does not exist/],
])('%j, run with %j, is explained', async (script, options, words) => {
  expect(await faultOf(script, options)).toMatch(words);
});

test('a sound script that fails is not blamed for its first line', async () => {
  expect(await faultOf('#!/usr/bin/env sh\nno-such-program\n')).toBeUndefined();
});
