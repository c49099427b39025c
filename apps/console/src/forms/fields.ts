import { readNumber } from './numbers';

/** What a form held when it was sent. */
export class Fields {
  constructor(private readonly data: FormData) {}

  text(name: string): string {
    return this.all(name)[0] ?? '';
  }

  /** Undefined if it was left blank. */
  optional(name: string): string | undefined {
    return this.text(name).trim() || undefined;
  }

  /** Of a `NumberField`, which lets no form be sent with anything but a number or a blank. */
  number(name: string): number | undefined {
    return readNumber(this.text(name));
  }

  checked(name: string): boolean {
    return this.data.has(name);
  }

  /** The words of one field, between commas or spaces. */
  list(name: string): string[] {
    return this.text(name)
      .split(/[\s,]+/)
      .filter(Boolean);
  }

  equals(other: Fields): boolean {
    return JSON.stringify([...this.data]) === JSON.stringify([...other.data]);
  }

  /** Every field of that name. */
  all(name: string): string[] {
    return this.data.getAll(name).filter((value) => typeof value === 'string');
  }
}
