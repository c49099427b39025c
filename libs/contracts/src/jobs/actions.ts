import { z } from 'zod';
import type { Permission } from '../access/roles.js';
import { AppRef } from '../apps/commands.js';
import { ToJob, Version } from '../deploys/commands.js';
import { Note } from '../fields.js';
import type { Operation } from '../operation.js';
import { ActionAnswer } from './commands.js';
import { JobKind } from './views.js';

/** A job that is asked for by its name. Env changes and deletions have commands of their own. */
export const Action = JobKind.exclude(['env', 'delete']);
export type Action = z.infer<typeof Action>;

export const ActionOptions = z.strictObject({
  version: Version.optional(),
  toJob: ToJob.optional(),
  hold: z.boolean().optional().describe('With `stop`: no agent can start it again'),
});
export type ActionOptions = z.infer<typeof ActionOptions>;
export type ActionOption = keyof ActionOptions;

/** Tools and plans have only these. */
export const AgentOptions = ActionOptions.omit({ hold: true });
export type AgentOptions = z.infer<typeof AgentOptions>;

interface OptionWords {
  /** The error when it is given to an action that does not take it. */
  misplaced: string;
  /** A flag, or else an argument, and its help. */
  cli: [syntax: string, help: string];
}

export const OPTION_WORDS: Record<ActionOption, OptionWords> = {
  hold: { misplaced: 'Only a stop can hold', cli: ['--hold', 'so that no agent can start it'] },
  version: {
    misplaced: 'Only a deploy takes a version',
    cli: ['[version]', 'an image tag or digest; a git branch, tag or commit'],
  },
  toJob: {
    misplaced: 'Only a rollback returns to a job',
    cli: [
      '--to-job <id>',
      'the successful job whose version to return to (default: the version before this one)',
    ],
  },
};

interface ActionDeclaration {
  permission: Permission;
  takes: ActionOption[];
  /** The command line's help. */
  summary: string;
  tool: {
    toolset: 'apps' | 'deployments';
    title: string;
    description: string;
    write: { destructive: boolean; idempotent: boolean };
  };
}

/** The route, the tools, the command line and the steps of plans are all made from this table. */
export const ACTIONS: Record<Action, ActionDeclaration> = {
  restart: {
    permission: 'operate',
    takes: [],
    summary: 'restart an app',
    tool: {
      toolset: 'apps',
      title: 'Restart an app',
      description:
        'Restarts a running app. Answers at once with a job: follow it with get_deployment. Counts as one change. Sent again within two minutes, it runs only once.',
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
        'Returns to an earlier version that ran well: by default the one before this. Env vars stay as they are. Follow the job with get_deployment. Counts as one change.',
      write: { destructive: true, idempotent: false },
    },
  },
};

const ActionInput = z.strictObject({ app: AppRef, note: Note.optional(), ...ActionOptions.shape });

/** Every option is optional, so an input with only some of them has the type of one with all. */
export function actionInput(options: ActionOption[]): typeof ActionInput {
  const shape = options.map((option) => [option, ActionOptions.shape[option]] as const);
  return ActionInput.pick({ app: true, note: true }).extend(
    Object.fromEntries(shape),
  ) as unknown as typeof ActionInput;
}

export type ActionOperation = Operation<typeof ActionInput, typeof ActionAnswer>;

const operationOf = (action: Action): ActionOperation => ({
  name: `${action}_app`,
  permission: ACTIONS[action].permission,
  input: actionInput(ACTIONS[action].takes),
  output: ActionAnswer,
});

export const ACTION_OPERATIONS = Object.fromEntries(
  Action.options.map((action) => [action, operationOf(action)]),
) as Record<Action, ActionOperation>;

/** Those of an action's options that an agent may give. */
export const agentOptionsOf = (action: Action): (keyof AgentOptions)[] =>
  AgentOptions.keyof().options.filter((option) => ACTIONS[action].takes.includes(option));
