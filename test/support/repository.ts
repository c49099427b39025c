import { execFileSync } from 'node:child_process';
import { cpSync, existsSync, mkdtempSync, readFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { devNull } from 'node:os';
import { join } from 'node:path';
import type { Harness } from './harness.js';
import { listen } from './listen.js';

/** A real git repository of `fixtures/versioned.mjs`. It starts with the tag v1. */
export class Repository {
  readonly path: string;

  constructor(private readonly belay: Harness) {
    this.path = mkdtempSync(join(belay.folder, 'repository-'));
    for (const name of ['app.mjs', 'versioned.mjs']) {
      cpSync(join('test/fixtures', name), join(this.path, name));
    }
    this.git('init', '--initial-branch=main');
    this.tag('v1');
  }

  git(...args: string[]) {
    const author = ['-c', 'user.name=Test', '-c', 'user.email=test@example.com'];
    const env = { PATH: process.env.PATH, GIT_CONFIG_GLOBAL: devNull };
    const options = { cwd: this.path, env, encoding: 'utf8', stdio: 'pipe' } as const;
    return execFileSync('git', [...author, ...args], options).trim();
  }

  /** A version that runs with these env vars, and with its name in VERSION. Returns its commit. */
  commit(VERSION: string, env: Record<string, string> = {}) {
    writeFileSync(join(this.path, 'version.json'), JSON.stringify({ VERSION, ...env }));
    this.git('add', '.');
    this.git('commit', '--message', VERSION);
    return this.git('rev-parse', 'HEAD');
  }

  tag(name: string, env: Record<string, string> = {}) {
    this.commit(name, env);
    this.git('tag', '--annotate', '--message', name, name);
  }

  /** A version whose build waits until the returned function is called. */
  slowTag(name: string) {
    const gate = `${this.path}-${name}`;
    this.tag(name, { BUILD_WAITS: gate });
    return () => writeFileSync(gate, '');
  }

  /** An app of this repository, by default running v1. */
  async addApp({
    deploy = true,
    repository = this.path,
    ...options
  }: Parameters<Harness['addApp']>[0] & { repository?: string } = {}) {
    const app = await this.belay.addApp({ ...options, runtime: {}, deploy: false });
    const runtime = {
      ...app.runtime,
      command: app.runtime.command.with(1, 'versioned.mjs'),
      build: [process.execPath, 'versioned.mjs', 'build'],
      repository,
      ...options.runtime,
    };
    await this.belay.owner.patch(`/apps/${app.id}`, { runtime });
    if (deploy) await this.belay.act(app, 'deploy', { version: 'v1' });
    return app;
  }

  /** Serves it over HTTP, as it is now, to those who send these credentials. */
  async serve(credentials: string) {
    this.git('update-server-info');
    const server = createServer(({ url = '', headers }, response) => {
      const file = join(this.path, '.git', new URL(url, 'http://git').pathname);
      if (headers.authorization !== `Basic ${btoa(credentials)}`) {
        response.writeHead(401, { 'www-authenticate': 'Basic' }).end();
      } else if (existsSync(file)) response.end(readFileSync(file));
      else response.writeHead(404).end();
    });
    return listen(server.unref());
  }
}
