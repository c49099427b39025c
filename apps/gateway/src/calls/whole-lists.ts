import type { z } from 'zod';
import { NumberedPageQuery, type Page } from '#contracts';

/** For a list that is always read whole. Without a `limit`, it is answered whole too. */
export const WholeListQuery = NumberedPageQuery.extend({
  limit: NumberedPageQuery.shape.limit.unwrap().optional(),
});
export type WholeListQuery = z.infer<typeof WholeListQuery>;

/** Its cursor counts the items before the page. */
export function pageWithin<Item>(all: Item[], { limit, cursor }: WholeListQuery): Page<Item> {
  const start = Number(cursor ?? 0);
  const end = start + (limit ?? all.length);
  return { items: all.slice(start, end), next: end < all.length ? String(end) : null };
}
