import { setImmediate } from 'node:timers/promises';
import { workerData } from 'node:worker_threads';
import { LRUCache } from 'lru-cache';
import type { MaskedText } from '#contracts';
import { Mask, type Secret, type TextOptions } from '#secrets';

// This runs on a thread of its own, so that masking holds up no call. It keeps the masks.

/** The secrets that an app has now. Under one `key` they are only ever added to. */
export interface SecretIndex {
  key: string;
  /** Oldest first. */
  ids: string[];
}

export interface MaskTask {
  apps: SecretIndex[];
  /** By id, those that the thread has said it lacks. */
  opened: Map<string, Secret>;
  /** Values to hide in these texts alone. */
  values: string[];
  texts: string[];
  options?: TextOptions;
}

export type MaskReply = { masked: MaskedText[]; reach: number } | { missing: string[][] };

interface Kept {
  ids: Set<string>;
  /** Of all its values together. */
  characters: number;
  /** Resolves when it hides all of those. */
  mask: Promise<Mask>;
}

/** The masks of 32 apps with many secrets are kept, or of 256 with few: a storm of alerts goes through many. */
const LARGE_MASK = 64 * 1024;
const KEPT = { maxSize: 32 * LARGE_MASK, smallest: LARGE_MASK / 8 };
const SLICE_MS = 2;

/** Belay's own keys, which every app's mask hides. */
const OWN_KEYS = (workerData as string[]).map((value) => ({
  value,
  byAgent: false,
  wholeOnly: true,
}));

const kept = new LRUCache<string, Kept>({
  maxSize: KEPT.maxSize,
  sizeCalculation: ({ characters }) => Math.min(Math.max(characters, KEPT.smallest), LARGE_MASK),
});

export default async function work(task: MaskTask): Promise<MaskReply> {
  const { apps, opened, values, texts, options } = task;
  const missing = apps.map((app) => unknownIds(app).filter((id) => !opened.has(id)));
  if (missing.some((ids) => ids.length > 0)) return { missing };

  // All are looked up before any is kept, since keeping one may push another out.
  const entries = apps.map((app) => ({ app, entry: kept.get(app.key) }));
  const ofApps = await Promise.all(entries.map(({ app, entry }) => extend(app, opened, entry)));
  const own = values.map((value) => ({ value, byAgent: false }));
  const mask = (await teach(new Mask(), own)).include(ofApps);
  const masked: MaskedText[] = [];
  for (const text of texts) masked.push(await mask.text(text, options));
  return { masked, reach: mask.reach };
}

function unknownIds({ key, ids }: SecretIndex): string[] {
  const known = kept.get(key)?.ids;
  return ids.filter((id) => !known?.has(id));
}

function extend(
  app: SecretIndex,
  opened: Map<string, Secret>,
  entry: Kept = { ids: new Set(), characters: 0, mask: Promise.resolve(new Mask(OWN_KEYS)) },
): Promise<Mask> {
  const added = app.ids.filter((id) => !entry.ids.has(id));
  for (const id of added) entry.ids.add(id);
  const secrets = added.flatMap((id) => opened.get(id) ?? []);
  entry.mask = entry.mask.then((mask) => teach(mask, secrets));
  entry.characters += secrets.reduce((sum, { value }) => sum + value.length, 0);
  // The cache weighs an entry only when it is new.
  kept.delete(app.key);
  kept.set(app.key, entry);
  return entry.mask;
}

/** It pauses often, so that other tasks get their turn. */
async function teach(mask: Mask, secrets: Secret[]): Promise<Mask> {
  let pausedAt = performance.now();
  for (const secret of secrets) {
    mask.add(secret);
    if (performance.now() - pausedAt < SLICE_MS) continue;
    await setImmediate();
    pausedAt = performance.now();
  }
  return mask;
}
