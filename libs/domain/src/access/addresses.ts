import type { RuntimeConfig } from '#contracts';
import type { Scope } from './grant.js';

const seesAll = ({ grant, restricted }: Scope): boolean => !grant && !restricted;

/** A URL or a path may carry a token after its `?` or its `#`. */
export const withoutQuery = (address: string): string => address.replace(/[?#].*/s, '');

/** Agents and restricted members are shown no query. */
export const addressFor = (scope: Scope, address: string): string =>
  seesAll(scope) ? address : withoutQuery(address);

/** The same for each address in a process app's settings. One in a command may also hold a password. */
export function runtimeFor(scope: Scope, runtime: RuntimeConfig): RuntimeConfig {
  if (seesAll(scope) || runtime.kind !== 'process') return runtime;
  const { command, build, healthPath, repository } = runtime;
  return {
    ...runtime,
    command: command.map(withBareUrls),
    build: build?.map(withBareUrls),
    healthPath: healthPath && withoutQuery(healthPath),
    repository: repository && withoutQuery(repository),
  };
}

export const commandFor = (scope: Scope, command: string[]): string[] =>
  seesAll(scope) ? command : command.map(withBareUrls);

const withBareUrls = (text: string): string =>
  text.replaceAll(/:\/\/[^\s'"]*/g, (rest) => withoutQuery(rest).replace(/^:\/\/[^/]*@/, '://'));
