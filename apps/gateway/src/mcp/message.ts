import {
  classifyInboundRequest,
  type JSONRPCNotification,
  type JSONRPCRequest,
  PROTOCOL_VERSION_META_KEY,
} from '@modelcontextprotocol/server';
import {
  errorReply,
  INVALID_PARAMS,
  type McpReply,
  SERVER_ERROR,
  UNSUPPORTED_REVISION,
} from './reply.js';

export const BATCH_REVISION = '2025-03-26';
export const LEGACY_REVISIONS = ['2025-11-25', '2025-06-18', BATCH_REVISION];
export const MODERN_REVISION = '2026-07-28';
export const REVISIONS = [MODERN_REVISION, ...LEGACY_REVISIONS];

export const MAX_DEPTH = 32;

/** A field of JSON that nobody has checked yet. */
export const field = (json: unknown, name: string): unknown =>
  typeof json === 'object' && json !== null ? (json as Record<string, unknown>)[name] : undefined;

export const isToolCall = (message: unknown): boolean => field(message, 'method') === 'tools/call';

export function isTooDeep(json: unknown, depth = 0): boolean {
  if (typeof json !== 'object' || json === null) return false;
  return depth >= MAX_DEPTH || Object.values(json).some((inner) => isTooDeep(inner, depth + 1));
}

export function acceptRefusal(headers: Headers): McpReply | undefined {
  const accept = headers.get('accept') ?? '';
  if (accept.includes('application/json') && accept.includes('text/event-stream')) return undefined;
  const message = 'Accept must name application/json and text/event-stream.';
  return errorReply(406, { code: SERVER_ERROR, message });
}

/** Whether it has any of the `_meta` that came with the modern revision. */
export const hasEnvelope = ({ params }: JSONRPCRequest | JSONRPCNotification): boolean =>
  Object.keys(params?._meta ?? {}).some((key) => key.startsWith('io.modelcontextprotocol/'));

export const eraOf = (headers: Headers, body: unknown): 'legacy' | 'modern' | 'reject' =>
  classifyInboundRequest({
    httpMethod: 'POST',
    protocolVersionHeader: headers.get('mcp-protocol-version') ?? undefined,
    mcpMethodHeader: headers.get('mcp-method') ?? undefined,
    body,
  }).kind;

const isTooOld = (revision: unknown): boolean =>
  typeof revision === 'string' && /^\d{4}-\d\d-\d\d$/.test(revision) && revision < BATCH_REVISION;

/**
 * Refuses a revision that is not served. `initialize` only proposes one, and the SDK answers with
 * another that the client may step down to. From one that is too old there is no step down.
 */
export function revisionRefusal(
  header: string | undefined,
  message: unknown,
): McpReply | undefined {
  const params = field(message, 'params');
  const claimed = field(field(params, '_meta'), PROTOCOL_VERSION_META_KEY);
  // The SDK has an error of its own for a header that contradicts the body.
  if (header !== undefined && claimed !== undefined && header !== claimed) return undefined;
  const offered =
    field(message, 'method') === 'initialize' ? field(params, 'protocolVersion') : undefined;
  const named = [header, claimed, isTooOld(offered) && offered].filter(
    (each) => typeof each === 'string',
  );
  const requested = named.find((revision) => !REVISIONS.includes(revision))?.slice(0, 40);
  if (requested === undefined) return undefined;

  const error = {
    code: isTooOld(requested) ? INVALID_PARAMS : UNSUPPORTED_REVISION,
    message: `Unsupported protocol version. Belay serves ${REVISIONS.join(', ')}.`,
    data: { supported: REVISIONS, requested },
  };
  return errorReply(400, error, field(message, 'id'));
}
