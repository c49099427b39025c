import { Refusal } from '#contracts';

/** An API server said no, or with no `status`, could not be reached. */
export class ClusterError extends Error {
  constructor(
    message: string,
    readonly status?: number,
    /** The `reason` of the server's Status, such as `AlreadyExists`. */
    readonly reason?: string,
  ) {
    super(message);
  }
}

export const hasStatus = (error: unknown, ...statuses: number[]): boolean =>
  error instanceof ClusterError && statuses.some((status) => status === error.status);

/** A PodDisruptionBudget forbids an eviction. A server that is only busy answers 429 too. */
export const isOverBudget = (error: unknown): boolean =>
  hasStatus(error, 429) && (error as Error).message.includes('disruption budget');

const STARTING_MS = 20_000;
const unreachedAt = new WeakMap<object, number>();

/**
 * An API server that has just started denies everything, until it has read its RBAC rules. So a denial that comes soon after
 * the cluster could not be reached is a fault that will pass, and says nothing of Belay's rights.
 */
export function unlessStarting(cluster: object, error: ClusterError, now: number): ClusterError {
  if (error.status === undefined) unreachedAt.set(cluster, now);
  const isSoon = now - (unreachedAt.get(cluster) ?? -Infinity) < STARTING_MS;
  return isSoon && error.status === 403 ? new ClusterError(error.message, 503) : error;
}

/** For `catch`: these answers mean "nothing", and all else is still an error. */
export const ignoring =
  (...statuses: number[]) =>
  (error: unknown): undefined => {
    if (!hasStatus(error, ...statuses)) throw error;
  };

/** For `catch`, around reads: what the server says of those holds no value of an app's. */
export function asRefusal(error: unknown): Refusal {
  if (!(error instanceof ClusterError)) throw error;
  if (error.status === 400) return new Refusal('invalid-arguments', error.message);
  const passing = error.status === undefined || error.status === 429 || error.status >= 500;
  return new Refusal(passing ? 'unavailable' : 'runtime-unavailable', error.message, {
    advice: passing ? undefined : 'Tell a person.',
  });
}
