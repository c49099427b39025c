import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import type { LogLine } from '#secrets';
import type { Instance } from '../../../apps/operations/src/runtimes/inspector.js';
import { outerGlobal } from './built.js';

let lastPid = 0;

/** What `fixtures/app.mjs` does as a process, this does as an object. It serves on a real port. */
export class MemoryInstance {
  readonly pid = ++lastPid;
  readonly lines: LogLine[] = [];
  private readonly createdAt = outerGlobal.Date.now();
  exitCode?: number;
  stopped = false;
  private starting?: NodeJS.Timeout;
  private readonly server = createServer((request, response) => {
    void text(request).then((body) => {
      if (request.url === '/print') this.print(body);
      response.setHeader('connection', 'close');
      response.end(JSON.stringify({ pid: this.pid, env: this.env }));
    });
  });

  constructor(
    readonly applyId: string,
    private readonly env: Record<string, string>,
    private readonly changed: () => void,
  ) {
    const { PORT, NEEDS = '', CRASH, SLOW_MS = 0 } = env;
    this.print(`starting with ${JSON.stringify(env)}`);
    const missing = NEEDS.split(',').find((name) => name && !env[name]);
    if (missing || CRASH) {
      this.print(missing ? `fatal: ${missing} is not set` : `fatal: told to crash by ${CRASH}`);
      this.exitCode = 3;
      return;
    }
    const listen = () => this.server.listen(Number(PORT), '127.0.0.1', changed);
    this.starting = setTimeout(listen, Number(SLOW_MS));
  }

  get alive() {
    return !this.stopped && this.exitCode === undefined;
  }

  get listening() {
    return this.server.listening;
  }

  get ready() {
    return this.listening && !this.env.UNHEALTHY;
  }

  get facts(): Instance {
    const { pid, ready, createdAt, stopped } = this;
    return {
      name: String(pid),
      ready,
      restarts: 0,
      createdAt,
      runningSince: createdAt,
      ...(stopped && { ended: true }),
    };
  }

  crash(exitCode: number) {
    this.exitCode = exitCode;
    this.stop();
  }

  stop() {
    this.stopped = true;
    clearTimeout(this.starting);
    this.server.close().closeAllConnections();
    this.changed();
  }

  private print(output: string) {
    const at = new outerGlobal.Date().toISOString();
    for (const line of output.trimEnd().split('\n')) this.lines.push({ at, text: line });
  }
}
