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
