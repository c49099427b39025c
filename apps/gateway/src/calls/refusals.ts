import type { z } from 'zod';
import { type FieldProblem, Refusal } from '#contracts';

const MAX_ISSUES = 5;

export const unavailable = (): Refusal =>
  new Refusal('unavailable', 'Belay cannot reach its database, and answers nothing unrecorded.', {
    advice: 'A change that you sent may or may not have been made: read the status first.',
    retryAfterSeconds: 5,
  });

/** Says where the input is wrong and what was expected. */
export const describeIssues = (issues: z.core.$ZodIssue[]): string =>
  `${fieldProblems(issues)
    .map(({ path, message }) => (path ? `${path}: ${message}` : message))
    .join('; ')}.`;

export const fieldProblems = (issues: z.core.$ZodIssue[]): FieldProblem[] =>
  issues.slice(0, MAX_ISSUES).map(({ path, message }) => ({ path: path.join('.'), message }));
