import { amountOf, Bounds, type KubernetesRuntime } from '#contracts';
import type { App } from './app.js';

/** What people have set on an app to hold agents in, or to keep values from them. */
export interface Guards {
  locked: string[];
  plain: string[];
  held: boolean;
  allowManaged: boolean;
  gitops: NonNullable<KubernetesRuntime['gitops']>;
  allowPastMigrations: boolean;
  bounds: Record<keyof Bounds, string | number | null>;
  /** How many previews there may be. Zero while they are off. */
  previewLimit: number;
}

/** An app that does not exist yet has those that a new one starts with. */
export const guardsOf = (app: App | undefined): Guards => ({
  ...guardsIn(app?.runtime.kind === 'kubernetes' ? app.runtime : {}),
  locked: app?.env.locked ?? [],
  plain: [...(app?.env.plain ?? []), ...(app?.env.plainAhead ?? [])],
  held: app?.held ?? false,
  previewLimit: app?.previews?.enabled ? app.previews.limit : 0,
});

/** Those of a new app with these settings. */
export function guardsIn(runtime: Partial<KubernetesRuntime>): Guards {
  const {
    allowManaged = false,
    allowPastMigrations = false,
    gitops = 'refuse',
    bounds = {},
  } = runtime;
  return {
    locked: [],
    plain: [],
    held: false,
    allowManaged,
    gitops,
    allowPastMigrations,
    bounds: { minReplicas: null, maxReplicas: null, maxCpu: null, maxMemory: null, ...bounds },
    previewLimit: 0,
  };
}

/** The first way in which a change gives agents more room, in words. */
export function loosenedGuard(before: Guards, after: Guards): string | undefined {
  const unlocked = before.locked.find((name) => !after.locked.includes(name));
  if (unlocked) return `unlock ${unlocked}`;
  const shown = after.plain.find((name) => !before.plain.includes(name));
  if (shown) return `mark ${shown} plain`;
  if (before.held && !after.held) return 'end a hold';
  if (!before.allowManaged && after.allowManaged) return 'set allowManaged';
  if (before.gitops !== 'pause' && after.gitops === 'pause') return 'let jobs pause a sync';
  if (!before.allowPastMigrations && after.allowPastMigrations) return 'set allowPastMigrations';
  if (mayBeWider(before.bounds, after.bounds)) return 'add, widen or remove a bound';
  return after.previewLimit > before.previewLimit ? 'allow more previews' : undefined;
}

/** A bound that is added or removed may be wider than the room that there is without it. */
const mayBeWider = (before: Guards['bounds'], after: Guards['bounds']): boolean =>
  Bounds.keyof().options.some((name) => {
    const [was, is] = [before[name], after[name]];
    if (was === null || is === null) return was !== is;
    const rise = amountOf(String(is)) - amountOf(String(was));
    return name === 'minReplicas' ? rise < 0 : rise > 0;
  });
