import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fromMarkdown } from 'mdast-util-from-markdown';
import { BELAY, Child, type Env } from '../../support/child.js';

/** The shell blocks of a page of the docs, to be run in their order as a reader would. */
export class Guide {
  readonly blocks: string[];
  readonly env: Env;

  constructor(
    page: string,
    readonly folder: string,
  ) {
    this.blocks = fromMarkdown(readFileSync(page)).children.flatMap((node) =>
      node.type === 'code' && node.lang === 'sh' ? node.value : [],
    );
    const bin = join(folder, 'bin');
    mkdirSync(bin, { recursive: true });
    writeFileSync(join(bin, 'belay'), `#!/bin/sh\nexec '${process.execPath}' '${BELAY}' "$@"\n`, {
      mode: 0o755,
    });
    this.env = { PATH: `${bin}:${process.env.PATH}` };
  }

  /** Starts the next block, which must hold this text. */
  start(expected: string, { edit = (block: string) => block, env = {} } = {}) {
    const block = this.blocks.shift() ?? '';
    expect(block).toContain(expected);
    return new Child(
      ['bash', '-euo', 'pipefail', '-c', edit(block)],
      { ...this.env, ...env },
      this.folder,
    );
  }

  /** Resolves to what it has printed. */
  async run(expected: string, edit?: (block: string) => string) {
    const child = this.start(expected, { edit });
    expect([await child.exited, child.output]).toEqual([0, expect.any(String)]);
    return child.stdout;
  }
}
