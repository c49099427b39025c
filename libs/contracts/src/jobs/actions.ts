import { z } from 'zod';
import type { Permission } from '../access/roles.js';
import { AppRef } from '../apps/commands.js';
import { Note } from '../fields.js';
import type { Operation } from '../operation.js';
import { ActionAnswer, DryRunAnswer } from './commands.js';
import { type ActionOption, ActionOptions, StepOptions } from './options.js';
import { JobKind } from './views.js';

/** A job that is asked for by its name. Env changes, undos and deletions have commands of their own. */
export const Action = JobKind.exclude(['env', 'undo', 'delete']);
export type Action = z.infer<typeof Action>;

interface ActionDeclaration {
  permission: Permission;
  takes: ActionOption[];
  /** Those of them that must be given. */
  requires?: ActionOption[];
  /** The command line's help. */
  summary: string;
  tool: {
    toolset: 'apps' | 'deployments' | 'repair';
    title: string;
    description: string;
    write: { destructive: boolean; idempotent: boolean };
  };
}

/** The route, the tools, the command line and the steps of plans are all made from this table. */
export const ACTIONS: Record<Action, ActionDeclaration> = {
  restart: {
    permission: 'operate',
    takes: ['instance', 'dryRun'],
    summary: 'restart an app, or one of its instances',
    tool: {
      toolset: 'apps',
      title: 'Restart an app',
      description:
        'Restarts a running app, or one instance of it. Answers at once with a job: follow it with get_deployment. Counts as one change. Sent again within two minutes, it runs only once.',
      write: { destructive: true, idempotent: false },
    },
  },
  stop: {
    permission: 'operate',
    takes: ['hold'],
    summary: 'stop an app',
    tool: {
      toolset: 'apps',
      title: 'Stop an app',
      description:
        'Stops an app: it serves nothing until start_app. Answers at once with a job: follow it with get_deployment. Counts as one change.',
      write: { destructive: true, idempotent: true },
    },
  },
  start: {
    permission: 'operate',
    takes: [],
    summary: 'start an app',
    tool: {
      toolset: 'apps',
      title: 'Start an app',
      description:
        'Starts a stopped app, with any env changes made meanwhile. Answers at once with a job: follow it with get_deployment. Counts as one change.',
      write: { destructive: false, idempotent: true },
    },
  },
  deploy: {
    permission: 'deploy',
    takes: ['version'],
    summary: 'deploy a version of an app',
    tool: {
      toolset: 'deployments',
      title: 'Deploy a version',
      description:
        "Deploys a version from the app's own image repository or git repository, in a job that is reverted if it breaks a healthy app. Follow it with get_deployment. Counts as one change.",
      write: { destructive: true, idempotent: false },
    },
  },
  rollback: {
    permission: 'deploy',
    takes: ['toJob'],
    summary: 'return to an earlier version',
    tool: {
      toolset: 'deployments',
      title: 'Roll an app back',
      description:
        'Returns to an earlier version: by default the last one before this that was not seen to fail. All else, env vars too, stays as it is. Follow the job with get_deployment. Counts as one change.',
      write: { destructive: true, idempotent: false },
    },
  },
  restore: {
    permission: 'repair',
    takes: ['before', 'dryRun'],
    requires: ['before'],
    summary: 'undo what was changed outside Belay, from one change on',
    tool: {
      toolset: 'repair',
      title: 'Restore an app',
      description:
        'Undoes all that was changed outside Belay from the change `before` on (see diagnose_app, list_changes): pod template, replicas, ConfigMaps, Services and routes, also deleted ones. Never Secrets. Follow the job with get_deployment. Counts as one change.',
      write: { destructive: true, idempotent: true },
    },
  },
  scale: {
    permission: 'repair',
    takes: ['replicas', 'dryRun'],
    requires: ['replicas'],
    summary: 'set how many instances of an app run',
    tool: {
      toolset: 'repair',
      title: 'Scale an app',
      description:
        'Sets how many instances of a running app run, within its bounds: by default half to twice what a person set. Under an autoscaler, scaling up raises its minimum to that count, and scaling down lowers its maximum. Follow the job with get_deployment. Counts as one change.',
      write: { destructive: true, idempotent: true },
    },
  },
  resize: {
    permission: 'repair',
    takes: ['container', 'cpuRequest', 'cpuLimit', 'memoryRequest', 'memoryLimit', 'dryRun'],
    summary: "set a container's CPU and memory",
    tool: {
      toolset: 'repair',
      title: 'Resize an app',
      description:
        "Sets a container's CPU or memory (500m, 1Gi) and replaces the pods, within the app's bounds: by default half to twice what a person set. Follow the job with get_deployment. Counts as one change.",
      write: { destructive: true, idempotent: true },
    },
  },
};

const ActionInput = z.strictObject({ app: AppRef, note: Note.optional(), ...ActionOptions.shape });

/** In its type every option is optional, so an input with only some of them has the type of one with all. */
export function actionInput(action: Action, options = ACTIONS[action].takes): typeof ActionInput {
  const shape = options.map((option) => {
    const schema = ActionOptions.shape[option];
    const isRequired = ACTIONS[action].requires?.includes(option);
    const { description } = schema;
    return [option, isRequired ? schema.unwrap().meta({ description }) : schema] as const;
  });
  return ActionInput.pick({ app: true, note: true }).extend(
    Object.fromEntries(shape),
  ) as unknown as typeof ActionInput;
}

export const ActionOutcome = z.union([ActionAnswer, DryRunAnswer]);
export type ActionOutcome = z.infer<typeof ActionOutcome>;

export type ActionOperation = Operation<typeof ActionInput, typeof ActionOutcome>;

const operationOf = (action: Action): ActionOperation => ({
  name: `${action}_app`,
  permission: ACTIONS[action].permission,
  input: actionInput(action),
  output: ActionOutcome,
});

export const ACTION_OPERATIONS = Object.fromEntries(
  Action.options.map((action) => [action, operationOf(action)]),
) as Record<Action, ActionOperation>;

export const stepOptionsOf = (action: Action): (keyof StepOptions)[] =>
  StepOptions.keyof().options.filter((option) => ACTIONS[action].takes.includes(option));
