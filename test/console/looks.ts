import { join } from 'node:path';
import { AxeBuilder } from '@axe-core/playwright';
import type { Page } from 'playwright-core';
import { PHONE } from './browser.js';

const { SCREENSHOTS } = process.env;

/** The page fits a phone and has no serious fault. With SCREENSHOTS set to a folder, it is saved there. */
export async function expectSound(page: Page, name: string) {
  for (const viewport of [PHONE.viewport, page.viewportSize()!]) {
    await page.setViewportSize(viewport);
    const width = await page.evaluate<number>('document.documentElement.scrollWidth');
    expect(width).toBeLessThanOrEqual(viewport.width);
    if (!SCREENSHOTS) continue;
    const path = join(SCREENSHOTS, `${name}-${viewport.width}.png`);
    await page.screenshot({ path, animations: 'disabled' });
  }
  const { violations } = await new AxeBuilder({ page }).setLegacyMode().analyze();
  const serious = violations.filter(({ impact }) => impact === 'serious' || impact === 'critical');
  expect(serious.map(({ id, nodes }) => `${id}: ${nodes[0]?.html}`)).toEqual([]);
}
