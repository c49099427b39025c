import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { BELAY, Child, type Env } from './child.js';
import { codeBlocksOf } from './markdown.js';
import { eventually } from './wait.js';

/**
 * What a page shows of some output, as a pattern. The page may leave out lines before and after,
 * and elsewhere must mark what it leaves out: `…` stands for any part of a line, or alone for any
 * lines. Columns may have other widths.
 */
export function patternOf(shown: string) {
  const lines = shown.split('\n').map((line) => {
    if (line.trim() === '…') return String.raw`(.*\n)*?`;
    const literal = line.replaceAll(/[$()*+.?[\\\]^{|}]/g, String.raw`\$&`);
    return `${literal.replaceAll(/ *… */g, '.*').replaceAll(/ +/g, ' +')}\n`;
  });
  return new RegExp(`^${lines.join('')}`, 'm');
}

/**
 * The `sh` blocks of a page of the docs, to be run in their order as a reader would. A
 * `text output` block after one says what it prints.
 */
export class Guide {
  readonly blocks: { commands: string; output?: string }[];
  readonly env: Env;

  constructor(
    page: string,
    readonly folder: string,
  ) {
    this.blocks = codeBlocksOf(page).flatMap(({ lang, value }, index, all) => {
      const next = all[index + 1];
      const output = next?.meta === 'output' ? next.value : undefined;
      return lang === 'sh' ? { commands: value, output } : [];
    });
    const bin = join(folder, 'bin');
    mkdirSync(bin, { recursive: true });
    writeFileSync(join(bin, 'belay'), `#!/bin/sh\nexec '${process.execPath}' '${BELAY}' "$@"\n`, {
      mode: 0o755,
    });
    this.env = { PATH: `${bin}:${process.env.PATH}` };
  }

  /** Takes the next block, which must hold this text. */
  take(expected: string) {
    const block = this.blocks.shift();
    expect(block?.commands).toContain(expected);
    return block!;
  }

  start(commands: string, env: Env = {}) {
    const bash = ['bash', '--norc', '-euo', 'pipefail', '-c', commands];
    return new Child(bash, { ...this.env, ...env }, this.folder);
  }

  /** Runs a block, which must succeed and print what the page shows. Resolves to what it printed. */
  async check({ commands, output }: Guide['blocks'][number]) {
    const child = this.start(commands);
    expect([await child.exited, child.output]).toEqual([0, expect.any(String)]);
    if (output !== undefined) expect(child.stdout).toMatch(patternOf(output));
    return child.stdout;
  }

  /** Takes the next block, which only reads, and runs it until it prints what the page shows. */
  waitFor(expected: string) {
    const block = this.take(expected);
    return eventually(() => this.check(block), 60);
  }

  /** Takes the next block, and checks it. */
  run(expected: string, edit = (commands: string) => commands) {
    const { commands, output } = this.take(expected);
    return this.check({ commands: edit(commands), output });
  }
}
