import { join } from 'node:path';
import { AxeBuilder } from '@axe-core/playwright';
import type { Page } from 'playwright-core';
import { PHONE } from './browser.js';

const { SCREENSHOTS } = process.env;

const MACHINE_TEXT = {
  'a raw id': /(?<![\w/])(?!call_)[a-z]{3,4}_[0-9a-z]{26}\b/,
  JSON: /[{[]"\w+"[:,\]]/,
  "a validator's wording": /Too (small|big):|Invalid (input|option|string)|expected \w+, received/,
  'a missing value': /\b(undefined|NaN|Invalid Date)\b|\[object /,
};

/** Logs, differences and text to paste elsewhere are shown as they are, so they are left out. */
const WORDS_ON_SHOW = `(() => {
  const page = document.body.cloneNode(true);
  page.querySelectorAll('pre, style, script, [aria-label=Differences]').forEach((each) => each.remove());
  const walker = document.createTreeWalker(page, NodeFilter.SHOW_TEXT);
  const words = [...document.querySelectorAll('input[role=combobox]')].map(({ value }) => value);
  while (walker.nextNode()) words.push(walker.currentNode.data);
  return words.join(' ');
})()`;

const OVERFLOW = `Math.max(
  document.documentElement.scrollWidth - document.documentElement.clientWidth,
  ...[...document.querySelectorAll('[role=dialog]')].map((each) => each.scrollWidth - each.clientWidth),
)`;

const SMALL_CONTROLS = `[...document.querySelectorAll('.mantine-Button-root, .mantine-ActionIcon-root, nav a')]
  .filter((each) => each.checkVisibility() && each.offsetHeight < 44 && !each.closest('.mantine-Input-section'))
  .map((each) => each.ariaLabel ?? each.textContent)`;

const TABS_OUT_OF_VIEW = `[...document.querySelectorAll('nav [aria-current]')]
  .filter((each) => each.getBoundingClientRect().left < 0 || each.getBoundingClientRect().right > innerWidth)
  .map((each) => each.textContent)`;

/** What is wrong with the page as it is now. With SCREENSHOTS set to a folder, it is saved there. */
export async function faultsOf(page: Page, name: string): Promise<string[]> {
  if (SCREENSHOTS) {
    const fullPage = (await page.getByRole('dialog').count()) === 0;
    await page.screenshot({
      path: join(SCREENSHOTS, `${name}.png`),
      animations: 'disabled',
      fullPage,
    });
  }
  const words = await page.evaluate<string>(WORDS_ON_SHOW);
  const faults = Object.entries(MACHINE_TEXT).flatMap(([what, pattern]) =>
    (words.match(new RegExp(pattern, 'g')) ?? []).map((found) => `shows ${what}: ${found}`),
  );
  if (await page.locator('#root :is(img[src="x"], script, b, a[href^="javascript"])').count())
    faults.push('markup became elements');
  if (await page.evaluate<number>(OVERFLOW)) faults.push('wider than the screen');
  if (page.viewportSize()!.width === PHONE.viewport.width) {
    for (const label of await page.evaluate<string[]>(SMALL_CONTROLS))
      faults.push(`too small for a thumb: ${label}`);
    for (const label of await page.evaluate<string[]>(TABS_OUT_OF_VIEW))
      faults.push(`out of view: ${label}`);
  }
  const { violations } = await new AxeBuilder({ page })
    .setLegacyMode()
    .options({ resultTypes: ['violations'] })
    .analyze();
  for (const { id, impact, nodes } of violations)
    if (impact === 'serious' || impact === 'critical') faults.push(`${id}: ${nodes[0]?.html}`);
  return faults.map((fault) => `${name}: ${fault}`);
}

/** The page has no fault on a phone, nor at its own width. */
export async function expectSound(page: Page, name: string) {
  const own = page.viewportSize()!;
  for (const viewport of own.width === PHONE.viewport.width ? [own] : [PHONE.viewport, own]) {
    await page.setViewportSize(viewport);
    await page.evaluate('new Promise((drawn) => requestAnimationFrame(() => setTimeout(drawn)))');
    expect(await faultsOf(page, `${name}-${viewport.width}`)).toEqual([]);
  }
}
