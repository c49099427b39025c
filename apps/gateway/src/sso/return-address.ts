import { z } from 'zod';
import { NOT_PAGES } from '../console/not-pages.js';

/** The address must fit into a cookie. */
const MAX_LENGTH = 2000;

const BASE = 'http://belay.invalid';

/** Reads the text as a browser would, for which `/\host` and `/<tab>/host` lead to another site. */
function pageOf(text: string): string | undefined {
  if (!text.startsWith('/') || !URL.canParse(text, BASE)) return undefined;
  const { origin, pathname, search } = new URL(text, BASE);
  const page = pathname + search;
  const isPage = origin === BASE && !page.startsWith('//') && !NOT_PAGES.test(page);
  return isPage && JSON.stringify(page).length <= MAX_LENGTH ? page : undefined;
}

export const ReturnAddress = z
  .string()
  .transform(pageOf)
  .pipe(z.string(`Must be the path of a page of the console, of under ${MAX_LENGTH} characters`))
  .describe('The page of the console to come back to, such as /agents');
