import { homedir, tmpdir } from 'node:os';

/** All that an app, or its build, gets of Belay's own environment. */
export function inherited(): Record<string, string> {
  const { PATH = '/usr/bin:/bin', LANG = 'C.UTF-8' } = process.env;
  return { PATH, LANG, HOME: homedir(), TMPDIR: tmpdir() };
}
