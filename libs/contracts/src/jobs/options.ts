import { z } from 'zod';
import { KubernetesName } from '../apps/runtime.js';
import { ToJob, Version } from '../deploys/commands.js';
import { Id, line } from '../fields.js';
import { Replicas } from '../repairs/bounds.js';
import { Quantity } from '../repairs/quantity.js';

export const ActionOptions = z.strictObject({
  version: Version.optional(),
  toJob: ToJob.optional(),
  instance: line(253).optional().describe('Only this one instance'),
  before: Id.optional().describe("A change's id"),
  replicas: Replicas.optional(),
  container: KubernetesName.optional(),
  cpuRequest: Quantity.optional(),
  cpuLimit: Quantity.optional(),
  memoryRequest: Quantity.optional(),
  memoryLimit: Quantity.optional(),
  dryRun: z.boolean().optional().describe('Only say what it would do'),
  hold: z.boolean().optional().describe('With `stop`: no agent can start it again'),
});
export type ActionOptions = z.infer<typeof ActionOptions>;
export type ActionOption = keyof ActionOptions;

/** The steps of plans have only these, and only these decide whether a call is a repeat. */
export const StepOptions = ActionOptions.omit({ hold: true, dryRun: true });
export type StepOptions = z.infer<typeof StepOptions>;

interface OptionWords {
  /** The error when it is given to an action that does not take it. */
  misplaced: string;
  /** A flag, or else an argument, and its help. */
  cli: [syntax: string, help: string, parse?: (text: string) => unknown];
}

const OF_RESIZE = 'Only a resize takes this';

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
  instance: {
    misplaced: 'Only a restart takes an instance',
    cli: ['--instance <name>', 'only this one, as `belay describe` names it'],
  },
  before: {
    misplaced: 'Only a restore goes back before a change',
    cli: ['<before>', 'the id of the first change to undo, from `belay changes`'],
  },
  replicas: {
    misplaced: 'Only a scale takes replicas',
    cli: ['<replicas>', 'how many instances should run', Number],
  },
  container: { misplaced: OF_RESIZE, cli: ['--container <name>', "(default: the app's own)"] },
  cpuRequest: { misplaced: OF_RESIZE, cli: ['--cpu-request <quantity>', 'such as 250m'] },
  cpuLimit: { misplaced: OF_RESIZE, cli: ['--cpu-limit <quantity>', 'such as 1'] },
  memoryRequest: { misplaced: OF_RESIZE, cli: ['--memory-request <quantity>', 'such as 256Mi'] },
  memoryLimit: { misplaced: OF_RESIZE, cli: ['--memory-limit <quantity>', 'such as 1Gi'] },
  dryRun: {
    misplaced: 'Only a restart, a restore, a scale or a resize has a dry run',
    cli: ['--dry-run', 'show what it would change, and change nothing'],
  },
};
