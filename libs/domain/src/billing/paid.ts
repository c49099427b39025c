import type { AppEvent } from '#contracts';
import { type AppBilling, monthAfter } from './period.js';

export interface Span {
  start: string;
  end: string;
}

/**
 * The period that follows one that ends at `start`. If part of that month is paid for already, it
 * is the rest of the paid time instead, and costs nothing.
 */
export function periodFrom(
  start: string,
  { anchorDay }: AppBilling,
  paid: Span[] = [],
): Span & { isPaid: boolean } {
  const end = monthAfter(start, anchorDay);
  const overlap = paid.find((span) => span.start < end && start < span.end);
  return { start, end: overlap?.end ?? end, isPaid: overlap !== undefined };
}

/** Paid time grows by each charge, and by each stop that moves its end on. */
export function trackPaid(
  { billing: before, paid }: { billing?: AppBilling; paid?: Span[] },
  after: AppBilling | undefined,
  event: AppEvent,
): Span[] | undefined {
  if (!before || !after || event.type === 'billing.configured') return paid;
  const [start, end] = [before.periodEnd, after.periodEnd];
  if (!start || !end || end <= start) return paid;
  const grows =
    event.type === 'billing.renewed'
      ? after.monthlyPrice > 0
      : paid?.some((span) => span.end === start);
  return grows ? withSpan(paid ?? [], { start, end }) : paid;
}

/** Spans that touch become one, so an app that is renewed for years has a single span. */
function withSpan(spans: Span[], added: Span): Span[] {
  const earlier = spans.filter(({ end }) => end < added.start);
  const later = spans.filter(({ start }) => start > added.end);
  const joined = spans.slice(earlier.length, spans.length - later.length).reduce(
    (one, other) => ({
      start: one.start < other.start ? one.start : other.start,
      end: one.end > other.end ? one.end : other.end,
    }),
    added,
  );
  return [...earlier, joined, ...later];
}
