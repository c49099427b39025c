import { SampleApp } from '../sample-app.js';
import type { MemoryRuntime } from './memory-runtime.js';

/** The sample app, on the in-memory runtime. */
export class MemoryApp extends SampleApp {
  constructor(
    name: string,
    port: number,
    private readonly memory: MemoryRuntime,
  ) {
    super(name, port, 'no-starts-file');
  }

  override get runtime() {
    return { ...super.runtime, settleSeconds: 0 };
  }

  override async break() {
    this.instances.at(-1)?.crash(4);
  }

  override starts() {
    return this.instances.map(({ pid }) => pid);
  }

  override alive() {
    return this.instances.filter(({ alive }) => alive).map(({ pid }) => pid);
  }

  private get instances() {
    return this.memory.instancesOf(this.id);
  }
}
