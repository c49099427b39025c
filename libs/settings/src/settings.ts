import { isIPv6 } from 'node:net';
import { type Environment, parseEnvironment } from './environment.js';
import { StartupError } from './startup-error.js';

export const DEFAULT_PORTS = { gateway: 4780, operations: 4782, notifier: 4783 } as const;
export type Service = keyof typeof DEFAULT_PORTS;

export class Settings {
  constructor(readonly env: Environment) {}

  /** The same settings, with a value for each of these that is unset. */
  withDefaults(defaults: Partial<Environment>): Settings {
    return new Settings({ ...defaults, ...this.env });
  }

  /** Stops the start, naming all of these that are unset. */
  demand(...names: (keyof Environment)[]): void {
    const missing = names.filter((name) => this.env[name] === undefined);
    if (missing.length > 0) throw unset(missing);
  }

  required<Name extends keyof Environment>(name: Name): NonNullable<Environment[Name]> {
    const value = this.env[name];
    if (value === undefined) throw unset([name]);
    return value;
  }

  /** An origin, with no slash at its end. */
  get publicUrl(): string {
    const { BELAY_PUBLIC_URL, BELAY_HOST, BELAY_PORT = DEFAULT_PORTS.gateway } = this.env;
    const host = ['0.0.0.0', '::'].includes(BELAY_HOST) ? '127.0.0.1' : BELAY_HOST;
    return BELAY_PUBLIC_URL ?? `http://${isIPv6(host) ? `[${host}]` : host}:${BELAY_PORT}`;
  }
}

const unset = (names: string[]): StartupError =>
  new StartupError(names.map((name) => `${name}: must be set`).join('\n'));

/** The settings of this process. Throws a `StartupError` that names each one that is wrong. */
export const readSettings = (): Settings => new Settings(parseEnvironment(process.env));
