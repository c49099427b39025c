import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { identify } from '../../apps/operations/src/runtimes/process/keeper/identity.js';
import type { Json } from './json.js';

/** `fixtures/app.mjs`, seen from outside Belay. */
export class SampleApp {
  id = '';

  constructor(
    readonly name: string,
    readonly port: number,
    private readonly startsFile: string,
  ) {}

  get runtime() {
    const command = [process.execPath, resolve('test/fixtures/app.mjs'), this.startsFile];
    return { kind: 'process', command, port: this.port, healthPath: '/health', settleSeconds: 0.3 };
  }

  /** What the running process says of itself: its `pid` and its `env`. */
  async ask(): Promise<Json> {
    return (await fetch(`http://127.0.0.1:${this.port}/`)).json();
  }

  async print(text: string) {
    await (
      await fetch(`http://127.0.0.1:${this.port}/print`, { method: 'POST', body: text })
    ).text();
  }

  /** With BREAKABLE set, it is down from now on. */
  async break() {
    writeFileSync(`${this.startsFile}.broken`, '');
    process.kill((await this.ask()).pid, 'SIGKILL');
  }

  /** The id of every process that it has ever been. */
  starts() {
    return existsSync(this.startsFile)
      ? readFileSync(this.startsFile, 'utf8').trim().split('\n').map(Number)
      : [];
  }

  alive() {
    return this.starts().filter((pid) => identify(pid));
  }
}
