import type { EnvEvent } from '#contracts';
import type { App } from '../apps/app.js';
import { withChanges } from './changes.js';
import { mayBePlain } from './plain.js';

export function evolveEnv(app: App, event: EnvEvent): App {
  const { env } = app;
  const { plainAhead = [] } = env;
  if (event.type === 'env.marked') {
    const plain = marked(env.plain, event.name, event.plain);
    const locked = marked(env.locked, event.name, event.locked);
    const ahead = event.plain === undefined ? event.ahead : false;
    return withPlain(
      { ...app, env: { ...env, locked } },
      plain,
      marked(plainAhead, event.name, ahead),
    );
  }

  const variables = withChanges(env.variables, event.after);
  const changed = { ...app, env: { ...env, version: event.envVersion, variables } };
  const isSet = (name: string): boolean => mayBePlain(changed, name);
  return withPlain(
    changed,
    [...new Set([...env.plain, ...plainAhead])].filter(isSet).sort(),
    plainAhead.filter((name) => !isSet(name)),
  );
}

function withPlain(app: App, plain: string[], ahead: string[]): App {
  const { plainAhead: _before, ...env } = app.env;
  return { ...app, env: { ...env, plain, ...(ahead.length > 0 && { plainAhead: ahead }) } };
}

function marked(names: string[], name: string, mark: boolean | undefined): string[] {
  if (mark === undefined) return names;
  const others = names.filter((other) => other !== name);
  return mark ? [...others, name].sort() : others;
}
