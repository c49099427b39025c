import { homedir, tmpdir } from 'node:os';

/** All that an app, or its build, gets besides its own variables. */
export function inherited(): Record<string, string> {
  const { PATH = '/usr/bin:/bin', LANG = 'C.UTF-8' } = process.env;
  // Python holds back what it prints to a pipe, and loses that when it is stopped.
  return { PATH, LANG, HOME: homedir(), TMPDIR: tmpdir(), PYTHONUNBUFFERED: '1' };
}
