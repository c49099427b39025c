import { type Action, JOB_WORDS, Refusal } from '#contracts';
import { type Job, stepOf } from '../apps/app.js';

export const busy = ({ id, kind, ...job }: Job): Refusal =>
  new Refusal('busy', `The app is busy: its ${kind} job ${id} is at the step "${stepOf(job)}".`, {
    advice: 'get_deployment with that id and waitSeconds returns when it ends.',
    retryAfterSeconds: JOB_WORDS[kind].checkAfterSeconds,
  });

export const alreadyRunning = (): Refusal =>
  new Refusal('already-running', 'The app is already running.', {
    advice: 'If it is not healthy, use diagnose_app, then restart_app or set_env_vars.',
  });

export const alreadyStopped = (): Refusal =>
  new Refusal('already-stopped', 'The app is already stopped.', {
    advice: 'There is nothing to do.',
  });

export const stopped = (action: Action): Refusal =>
  new Refusal('stopped', `The app is stopped, so there is nothing to ${action}.`, {
    advice: 'Use start_app if it should run.',
  });

export const notDeployed = (): Refusal =>
  new Refusal('not-deployed', 'The app has never been deployed.', {
    advice: 'diagnose_app says what it needs.',
  });

export const nothingToRollBackTo = (why: string): Refusal =>
  new Refusal('wrong-state', `There is nothing to roll back to. ${why}`, {
    advice: "list_deployments shows each job's version and result.",
  });

export const notForProcesses = (why: string): Refusal =>
  new Refusal('wrong-state', `The app is a process, and no Kubernetes workload. ${why}`, {
    advice: 'diagnose_app says what else may help.',
  });

export const expired = (): Refusal =>
  new Refusal('expired', "The app's paid period is over, and only a person can start it.", {
    advice: 'Tell a person.',
  });

export const unpaid = (): Refusal =>
  new Refusal('unpaid', 'The app is unpaid. It starts by itself once the wallet is topped up.', {
    advice: 'Tell a person.',
  });

export const deleting = (): Refusal =>
  new Refusal('deleting', 'A person is deleting the app, which nobody can take back.', {
    advice: 'Leave it alone.',
  });

export const held = (): Refusal =>
  new Refusal('held', 'A person stopped the app and put it on hold: only a person can start it.', {
    advice: 'Tell a person why it should run.',
  });

export const heldByAnnotation = (): Refusal =>
  new Refusal(
    'held',
    'A person has put the annotation belay/hold on the workload: no agent can change the app while that is there.',
    { advice: 'Tell a person what you found.' },
  );

export const parentHeld = (): Refusal =>
  new Refusal('held', 'A person put the app on hold, so only a person can run a preview of it.', {
    advice: 'Tell a person why it should run.',
  });

export const approvalRequired = (): Refusal =>
  new Refusal(
    'approval-required',
    "The app's environment is protected: every change there needs a person's approval.",
    { advice: 'Propose it with request_plan, which a person can then apply.' },
  );
