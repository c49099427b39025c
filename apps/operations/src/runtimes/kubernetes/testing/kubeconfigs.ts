import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';

/** A folder for a test file's kubeconfigs, tokens and plugins. */
export function useFolder() {
  const folder = mkdtempSync(join(tmpdir(), 'belay-kubeconfig-'));
  afterAll(() => rmSync(folder, { recursive: true }));

  /** Writes it, and gives its path. Any of them may be run. */
  function file(name: string, content: string | object) {
    const path = join(folder, name);
    const isRaw = typeof content === 'string' || Buffer.isBuffer(content);
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, isRaw ? content : JSON.stringify(content), { mode: 0o700 });
    return path;
  }
  return { folder, file };
}

/** With one context, `test`. */
export const kubeconfigOf = (cluster: object, user: object) => ({
  'current-context': 'test',
  clusters: [{ name: 'test', cluster }],
  users: [{ name: 'me', user }],
  contexts: [{ name: 'test', context: { cluster: 'test', user: 'me' } }],
});
