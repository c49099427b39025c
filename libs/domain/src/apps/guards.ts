import type { App } from './app.js';

/** What people have set on an app to hold agents in, or to keep values from them. */
export interface Guards {
  locked: string[];
  plain: string[];
  held: boolean;
  allowManaged: boolean;
  /** How many previews there may be. Zero while they are off. */
  previewLimit: number;
}

/** An app that does not exist yet has those that a new one starts with. */
export const guardsOf = (app: App | undefined): Guards => ({
  locked: app?.env.locked ?? [],
  plain: app?.env.plain ?? [],
  held: app?.held ?? false,
  allowManaged: app?.runtime.kind === 'kubernetes' && app.runtime.allowManaged === true,
  previewLimit: app?.previews?.enabled ? app.previews.limit : 0,
});

/** The first way in which a change gives agents more room, in words. */
export function loosenedGuard(before: Guards, after: Guards): string | undefined {
  const unlocked = before.locked.find((name) => !after.locked.includes(name));
  if (unlocked) return `unlock ${unlocked}`;
  const shown = after.plain.find((name) => !before.plain.includes(name));
  if (shown) return `mark ${shown} plain`;
  if (before.held && !after.held) return 'end a hold';
  if (!before.allowManaged && after.allowManaged) return 'set allowManaged';
  return after.previewLimit > before.previewLimit ? 'allow more previews' : undefined;
}
