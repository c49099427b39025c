// Nearly every request is a call of a known tool with nothing special about it. The SDK would make
// a server and a transport for each, only to pass it on. `plain-call.test.ts` holds this to the SDK.
import { isJSONRPCRequest, SERVER_INFO_META_KEY } from '@modelcontextprotocol/server';
import type { ToolResult } from '../guard/guard.js';
import { toolResult } from '../tools/answers.js';
import type { Tool } from '../tools/tool.js';
import {
  acceptRefusal,
  BATCH_REVISION,
  eraOf,
  field,
  hasEnvelope,
  isToolCall,
  LEGACY_REVISIONS,
  MODERN_REVISION,
} from './message.js';
import { SERVER_INFO } from './protocol.js';
import type { McpReply } from './reply.js';

const PLAIN_PARAMS = new Set(['name', 'arguments', '_meta']);
const MODERN_FIELDS = { resultType: 'complete', _meta: { [SERVER_INFO_META_KEY]: SERVER_INFO } };

const revisionOf = (headers: Headers): string =>
  headers.get('mcp-protocol-version') ?? BATCH_REVISION;

/** False leaves the message to the SDK, which has the words for whatever may be wrong with it. */
export function isPlainCall(
  headers: Headers,
  message: unknown,
  tools: ReadonlyMap<string, Tool>,
): boolean {
  const params = field(message, 'params');
  const name = field(params, 'name');
  if (!isToolCall(message) || typeof name !== 'string' || !tools.has(name)) return false;
  if (
    acceptRefusal(headers) ||
    !Object.keys(params as object).every((key) => PLAIN_PARAMS.has(key))
  )
    return false;

  const revision = revisionOf(headers);
  if (LEGACY_REVISIONS.includes(revision))
    return isJSONRPCRequest(message) && !hasEnvelope(message);
  return (
    revision === MODERN_REVISION &&
    headers.has('mcp-method') &&
    headers.get('mcp-name') === name &&
    field(message, 'id') !== undefined &&
    eraOf(headers, message) === 'modern'
  );
}

export function answerPlainCall(headers: Headers, message: unknown, answer: ToolResult): McpReply {
  const result = {
    ...toolResult(answer),
    ...(revisionOf(headers) === MODERN_REVISION && MODERN_FIELDS),
  };
  return {
    status: 200,
    body: JSON.stringify({ jsonrpc: '2.0', id: field(message, 'id'), result }),
  };
}
