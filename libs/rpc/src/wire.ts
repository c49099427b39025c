import { readFileSync } from 'node:fs';
import type { Socket } from 'node:net';
import { join } from 'node:path';
import type { Call, Reason, RefusalDetails } from '#contracts';
import { type Settings, StartupError } from '#settings';

export const PATTERN = 'operation';

export interface Envelope {
  token: string;
  name: string;
  call: Call;
  input: unknown;
  trace: string | null;
}

export interface Auditing {
  /** Operations wrote the call's audit row, in the command's own transaction. */
  audited: boolean;
  /** For the row of a refused command. The gateway writes that, and counts a flood of them. */
  tried?: { tool: string; target?: string; detail?: string };
}

export type Reply = Auditing &
  (
    | { answer: unknown }
    | { refusal: { reason: Reason; message: string; details: RefusalDetails } }
    | { error: string }
  );

/**
 * Nest leaves Nagle's algorithm on, which holds a message back until the one before it is
 * acknowledged. And without probes, a peer whose machine has gone would be waited on for ever.
 */
export const tune = (socket: Socket): Socket => socket.setNoDelay().setKeepAlive(true, 10_000);

/** The files are named as in a Kubernetes TLS Secret, so that one can be mounted as it is. */
export function mutualTls(settings: Settings): Record<'ca' | 'cert' | 'key', Buffer> | undefined {
  const folder = settings.env.BELAY_SERVICE_TLS_DIR;
  if (folder === undefined) return undefined;
  const read = (file: string): Buffer => {
    try {
      return readFileSync(join(folder, file));
    } catch (cause) {
      throw new StartupError(`BELAY_SERVICE_TLS_DIR: cannot read ${file}`, { cause });
    }
  };
  return { ca: read('ca.crt'), cert: read('tls.crt'), key: read('tls.key') };
}
