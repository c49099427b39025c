import type { EnvEvent } from '#contracts';
import type { App } from '../apps/app.js';
import { withChanges } from './changes.js';
import { mayBePlain } from './plain.js';

export function evolveEnv(app: App, event: EnvEvent): App {
  const { env } = app;
  if (event.type === 'env.marked') {
    const plain = marked(env.plain, event.name, event.plain);
    const locked = marked(env.locked, event.name, event.locked);
    return { ...app, env: { ...env, plain, locked } };
  }

  const variables = withChanges(env.variables, event.after);
  return {
    ...app,
    env: {
      ...env,
      version: event.envVersion,
      variables,
      plain: env.plain.filter((name) => mayBePlain({ ...app, env: { ...env, variables } }, name)),
    },
  };
}

function marked(names: string[], name: string, mark: boolean | undefined): string[] {
  if (mark === undefined) return names;
  const others = names.filter((other) => other !== name);
  return mark ? [...others, name].sort() : others;
}
