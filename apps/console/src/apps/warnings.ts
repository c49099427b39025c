import { announceBilling } from '../billing/resumed';
import { warn } from '../forms/use-action';

/** What the answer to an action says, beside its job. */
export function announceWarnings(result: {
  warning?: string;
  billing?: { summary: string };
}): void {
  announceBilling(result);
  warn(result.warning);
}
