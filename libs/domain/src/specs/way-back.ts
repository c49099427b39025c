import type { Change, Field } from '#contracts';
import type { App } from '../apps/app.js';
import { differs, fieldOf, invert } from './diff.js';

/** These are set without a job, and take effect with whichever job comes next. */
const WAITING: Field[] = ['env', 'process'];

export const waitsForAnyJob = (change: Change): boolean => WAITING.includes(fieldOf(change));

/** The changes that lead from the record back to what last ran. */
export const wayBack = ({ pending }: App): Change[] => invert(pending.filter(differs));

/** The way back from what jobs have brought. What was waiting for a job goes on waiting. */
export const withdrawal = (app: App): Change[] =>
  wayBack(app).filter((change) => !waitsForAnyJob(change));
