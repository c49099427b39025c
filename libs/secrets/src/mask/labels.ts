import { looksSecret, nameBefore } from './named-secrets.js';
import type { Span } from './view.js';

const MOST_NAMES = 3;

/** A sentence can give a hidden word away, and then no label may say that it is a password. */
export const labelFor = (name: string | undefined, value: string): string | undefined =>
  name && /^[\w.-]{1,64}$/.test(name) && !(looksSecret(name) && /^[a-z]{1,16}$/i.test(value))
    ? name
    : undefined;

/**
 * Says whose value a hidden stretch is: `••••••(DB_HOST)`. Any match that hides also labels, so a
 * label tells no more about a guess than the hiding does.
 */
export class Labels {
  private readonly namesByStart = new Map<number, Set<string>>();
  private readonly byFormat = new Set<number>();

  add({ start }: Span, name: string): void {
    this.namesByStart.set(start, (this.namesByStart.get(start) ?? new Set<string>()).add(name));
  }

  /** What its format hides is hidden whether a guess is right or wrong, and a label would tell which. */
  withhold({ start }: Span): void {
    this.byFormat.add(start);
  }

  of(bytes: string, { start, end }: Span): string {
    const names = [...(this.namesByStart.get(start) ?? [])].sort();
    const isSaid = names.includes(nameBefore(bytes, start));
    if (names.length === 0 || names.length > MOST_NAMES || isSaid) return '';
    for (let index = start; index < end; index++) if (this.byFormat.has(index)) return '';
    return `(${names.join()})`;
  }
}
