import {
  AuthorizationResponseError,
  ClientError,
  ResponseBodyError,
  WWWAuthenticateChallengeError,
} from 'openid-client';
import { failureCode } from '#service';
import { describeError } from '#telemetry';

/** The OAuth error code that the provider answered with, such as `invalid_grant`. */
export function errorCodeOf(error: unknown): string | undefined {
  const answered =
    error instanceof ResponseBodyError || error instanceof AuthorizationResponseError;
  return answered && /^[a-z_]{1,40}$/.test(error.error) ? error.error : undefined;
}

export function statusOf(error: unknown): number | undefined {
  if (error instanceof ResponseBodyError || error instanceof WWWAuthenticateChallengeError) {
    return error.status;
  }
  return error instanceof ClientError && error.cause instanceof Response
    ? error.cause.status
    : undefined;
}

/** In openid-client's fixed words. The provider's own description may quote a token or a secret. */
export function causeOf(error: unknown): string {
  const status = statusOf(error);
  const answer = [status && `HTTP ${status}`, errorCodeOf(error)].filter(Boolean).join(' ');
  if (answer) return `the provider answered ${answer}`;
  if (error instanceof ClientError && error.cause instanceof Error) {
    return `${error.message}: ${error.cause.message}`;
  }
  return error instanceof TypeError
    ? `the provider cannot be reached (${failureCode(error)})`
    : describeError(error);
}
