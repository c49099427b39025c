import type { AppStatus, Billing } from '#contracts';

/** An app's billing, with what it takes to move its period on. */
export interface AppBilling extends Billing {
  /** The day of the month that periods end on, which a short month does not forget. */
  anchorDay: number;
  /** Since when the app has not been meant to run. */
  pausedAt: string | null;
  /** A person has started it after it expired, which buys one month even without `autoRenew`. */
  reactivated: boolean;
}

const DAY_MS = 86_400_000;

export const dayOf = (time: string): number => new Date(time).getUTCDate();

/** When the period ended, if it has. */
export const endedAt = (billing: Billing | undefined, at: string): string | undefined =>
  billing?.periodEnd && billing.periodEnd <= at ? billing.periodEnd : undefined;

/** The same time of day in the next month, in UTC: January 31, February 28, March 31. */
export function monthAfter(time: string, anchorDay: number): string {
  const date = new Date(time);
  // Day 0 of a month is the last day of the month before it.
  date.setUTCMonth(date.getUTCMonth() + 2, 0);
  date.setUTCDate(Math.min(anchorDay, date.getUTCDate()));
  return date.toISOString();
}

export const renews = ({ autoRenew, reactivated }: AppBilling): boolean => autoRenew || reactivated;

/** The end of paid time may fall on any day, and the months after it are counted from that day. */
export function renewed(billing: AppBilling, periodEnd: string): AppBilling {
  const day = dayOf(periodEnd);
  const endsMonth = dayOf(new Date(Date.parse(periodEnd) + DAY_MS).toISOString()) === 1;
  const anchorDay = endsMonth ? Math.max(day, billing.anchorDay) : day;
  return { ...billing, periodEnd, anchorDay, reactivated: false };
}

/** As the app runs again. No time in which it did not run is charged. */
export function resumed(billing: AppBilling, from: AppStatus, at: string): AppBilling {
  const { periodEnd, pausedAt } = billing;
  const running = { ...billing, pausedAt: null };
  if (periodEnd === null) return running;
  if (from === 'unpaid' || from === 'expired') {
    if (periodEnd > at) return running;
    const reactivated = billing.reactivated || from === 'expired';
    return { ...running, periodEnd: at, anchorDay: dayOf(at), reactivated };
  }
  const pausedMs = Math.max(0, Date.parse(at) - Date.parse(pausedAt ?? at));
  const moved = new Date(Date.parse(periodEnd) + pausedMs).toISOString();
  const sameDate = moved.slice(0, 10) === periodEnd.slice(0, 10);
  return { ...running, periodEnd: moved, anchorDay: sameDate ? billing.anchorDay : dayOf(moved) };
}
