import { type JobView, Refusal } from '#contracts';
import type { FoundApp, FoundEnvironment } from '#store';
import type { Target, ToolContext } from './tool.js';

interface Lookup<Argument extends string, Found> {
  kind: Target<unknown, unknown>['kind'];
  argument: Argument;
  find: (ref: string, context: ToolContext) => Promise<Found | Refusal>;
  idOf: (found: Found) => string;
}

/** The audit row gets the target's id, or what was asked for if the grant holds no such thing. */
export function target<Argument extends string, Found>({
  kind,
  argument,
  find,
  idOf,
}: Lookup<Argument, Found>): Target<Record<Argument, string>, Found> {
  return {
    kind,
    argument,
    async find(args, context) {
      const found = await find(args[argument], context);
      context.call.target = found instanceof Refusal ? args[argument] : idOf(found);
      return found;
    },
  };
}

export const anApp = target<'app', FoundApp>({
  kind: 'app',
  argument: 'app',
  find: (ref, { apps, call }) => apps.find(call.scope, ref),
  idOf: ({ app }) => app.id,
});

export const aJob = target<'id', JobView>({
  kind: 'deployment',
  argument: 'id',
  find: (id, { jobs, call }) => jobs.find(call.scope, id),
  idOf: ({ id }) => id,
});

export const anEnvironment = target<'environment', FoundEnvironment>({
  kind: 'environment',
  argument: 'environment',
  find: (ref, { projects, call }) => projects.findEnvironment(call.scope, ref),
  idOf: ({ id }) => id,
});

export const maybe = <Args, Found>(
  required: Target<Args, Found>,
): Target<Partial<Args>, Found | undefined> => ({
  ...required,
  find: (args, context) =>
    required.argument in args ? required.find(args as Args, context) : Promise.resolve(undefined),
});
