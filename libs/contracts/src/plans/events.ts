import type { Release } from '../deploys/release.js';
import type { StepOptions } from '../jobs/options.js';
import type { MaskedText } from '../masked-text.js';
import type { Repair } from '../repairs/repair.js';
import type { StepAction, StepChanges } from './views.js';

/** The values that it proposes are sealed elsewhere. */
export interface PlanStep extends Omit<StepOptions, 'toJob'> {
  app: { id: string; path: string };
  action: StepAction;
  changes: StepChanges;
  /** For a rollback: what it returns to, which is settled when the plan is made. */
  release?: Release;
  /** Settled then too, so that what a person approves is what is done. */
  repair?: Repair;
  /** For an env change. */
  remove?: string[];
  note?: MaskedText;
}

export interface PlanRequested {
  type: 'plan.requested';
  planId: string;
  organizationId: string;
  environment: { id: string; path: string };
  steps: PlanStep[];
  undoesDrift: boolean;
  /** By app: how many changes it had seen. */
  basis: Record<string, number>;
  notifies: boolean;
  note?: MaskedText;
}

export interface PlanReplaced {
  type: 'plan.replaced';
  by: string;
}

/** People are told once more that it waits. */
export interface PlanReminded {
  type: 'plan.reminded';
}

export interface PlanDecided {
  type: 'plan.approved' | 'plan.dismissed';
}

/** Its next step was accepted. One that starts no job is done at once. */
export interface PlanStepped {
  type: 'plan.stepped';
  jobId: string | null;
  basis: Record<string, number>;
}

export interface PlanEnded {
  type: 'plan.ended';
  status: 'applied' | 'failed';
  summary?: string;
}

export type PlanEvent =
  PlanRequested | PlanReplaced | PlanReminded | PlanDecided | PlanStepped | PlanEnded;
