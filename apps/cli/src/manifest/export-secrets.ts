import { looksSecret, Mask } from '#secrets';
import type { Secret } from './variables.js';

/** Gives each secret of an export a variable of its own. */
export class SecretNames {
  readonly names = new Set<string>();
  private readonly mask = new Mask();

  /** @param words what it belongs to, such as the app's path and the check's name */
  secret(...words: string[]): Secret {
    const stem = `BELAY_${words.join('_')}`.toUpperCase().replaceAll(/[^A-Z\d]+/g, '_');
    let env = stem;
    for (let number = 2; this.names.has(env); number++) env = `${stem}_${number}`;
    this.names.add(env);
    return { env };
  }

  /** A header's entry, if there is a header. Its value is always secret. */
  header(name: string | null, ...words: string[]): object | undefined {
    return name ? { name, value: this.secret(...words, 'header') } : undefined;
  }

  /** Belay stores an address in the clear, and somebody may have put a token in it all the same. */
  async address(url: string, ...words: string[]): Promise<string | Secret> {
    const hasKey = [...new URL(url).searchParams.keys()].some(
      (key) => looksSecret(key) || /key|sig|auth/i.test(key),
    );
    return hasKey || (await this.mask.text(url)) !== url ? this.secret(...words, 'url') : url;
  }

  /** The same, for each argument. What comes before one may show that it is secret, as `--password` does. */
  async command(all: string[], ...words: string[]): Promise<(string | Secret)[]> {
    const result: (string | Secret)[] = [];
    for (const [index, argument] of all.entries()) {
      const masked = await this.mask.text(all.slice(0, index + 1).join(' '), { isSettings: true });
      result.push(masked.endsWith(argument) ? argument : this.secret(...words, String(index)));
    }
    return result;
  }
}
