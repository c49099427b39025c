import type { Health } from '#contracts';
import { type App, CAUSES, type Condition, type Nature } from '#domain';
import type { Examination } from '../runtimes/inspector.js';

type Shown = Pick<Condition, 'ready' | 'faulty' | 'unreachable'>;

export function conditionIn({ state }: App, { ready, findings }: Examination): Shown {
  const runs = state === 'running';
  const has = (...natures: Nature[]): boolean =>
    runs && findings.some(({ cause }) => natures.includes(CAUSES[cause].nature));
  return { ready: runs && ready, faulty: has('fault', 'failing'), unreachable: has('unreachable') };
}

/** Every rollout has a moment with too few instances, which is not yet the result of its change. */
export function healthAfter(
  { state }: App,
  health: Health,
  { faulty, unreachable }: Shown,
): Health {
  if (state !== 'running' || unreachable) return 'down';
  if (faulty) return health === 'healthy' ? 'degraded' : health;
  return health === 'healthy' ? health : 'unknown';
}
