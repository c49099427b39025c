import type { ServerResponse } from 'node:http';
import { type BeforeApplicationShutdown, Injectable } from '@nestjs/common';
import { Refusal } from '#contracts';

const MAX_MINUTES = 10;
const SHUTDOWN_GRACE_MS = 20_000;

const CLIENT_GONE = new Refusal('client-gone', 'The client hung up.');
const TOO_LONG = new Refusal('timeout', `The model took over ${MAX_MINUTES} minutes.`);
const SHUTTING_DOWN = new Refusal('unavailable', 'This replica of Belay is shutting down.');

/** Ends a call to an upstream when its client has gone, its time is up, or the gateway must stop. */
@Injectable()
export class UpstreamAborts implements BeforeApplicationShutdown {
  private readonly open = new Set<AbortController>();

  /** The signal's reason is a refusal. */
  for(response: ServerResponse): AbortSignal {
    if (response.destroyed) return AbortSignal.abort(CLIENT_GONE);
    const call = new AbortController();
    const timer = setTimeout(() => call.abort(TOO_LONG), MAX_MINUTES * 60_000);
    this.open.add(call);
    response.once('close', () => {
      clearTimeout(timer);
      this.open.delete(call);
      call.abort(CLIENT_GONE);
    });
    return call.signal;
  }

  beforeApplicationShutdown(): void {
    const cutAll = (): void => this.open.forEach((call) => call.abort(SHUTTING_DOWN));
    setTimeout(cutAll, SHUTDOWN_GRACE_MS).unref();
  }
}
