import { Readable } from 'node:stream';
import { Injectable } from '@nestjs/common';
import { Refusal } from '#contracts';
import { NO_WAY_AROUND, permissionRefusal } from '#domain';
import { Vault } from '#secrets';
import { type Meter, Models, ModelSpend, type Tokens } from '#store';
import type { AgentCall } from '../tools/tool.js';
import { type ChatRequest, readChatRequest } from './chat-request.js';
import { errorBody } from './errors.js';
import { type Part, tokensOf, Upstream } from './upstream.js';

const NOT_GRANTED = new Refusal(
  'grant',
  "This connection's grant holds no such model: it does not exist, or a person has not granted it.",
  { advice: `/v1/models shows all that are granted. ${NO_WAY_AROUND}` },
);

/** Passes a caller's request to a model in its grant, and records what that used. */
@Injectable()
export class Completions {
  constructor(
    private readonly models: Models,
    private readonly spend: ModelSpend,
    private readonly vault: Vault,
  ) {}

  /** Resolves to a whole completion, or to server-sent events once the upstream has accepted. */
  async create(
    call: AgentCall,
    body: unknown,
    signal: AbortSignal,
  ): Promise<Part | Readable | Refusal> {
    const { principal } = call;
    const request = permissionRefusal(principal, 'models') ?? readChatRequest(body);
    if (request instanceof Refusal) return request;
    const [model] = await this.models.grantedTo(principal.connection, request.model);
    call.target = model?.id ?? request.model;
    if (!model) return NOT_GRANTED;

    const upstream = new Upstream(model, this.vault, signal);
    const meter = await this.spend.count(principal.connection.id, model);
    const response = await upstream.send(request);
    if (response instanceof Refusal) {
      // One that was cut short may have used any number of tokens.
      if (!signal.aborted) await meter({ prompt: 0, completion: 0 });
      return response;
    }
    if (request.stream) return Readable.from(relay(upstream.chunks(response), request, meter));

    const completion = await upstream.completion(response);
    const tokens = completion instanceof Refusal ? undefined : tokensOf(completion);
    if (tokens) await meter(tokens);
    return completion;
  }
}

async function* relay(
  chunks: AsyncIterable<Part | Refusal>,
  { stream_options: options }: ChatRequest,
  meter: Meter,
): AsyncGenerator<string> {
  let tokens: Tokens | undefined;
  let failure: Refusal | undefined;
  try {
    for await (const chunk of chunks) {
      if (chunk instanceof Refusal) {
        failure = chunk;
        break;
      }
      tokens = tokensOf(chunk) ?? tokens;
      // A client that did not ask for the usage does not expect a chunk without choices.
      if (options?.include_usage) yield event(chunk);
      else if (chunk.choices.length > 0) yield event({ ...chunk, usage: undefined });
    }
  } finally {
    if (tokens) await meter(tokens);
  }
  yield failure ? event(errorBody(failure)) : 'data: [DONE]\n\n';
}

const event = (data: object): string => `data: ${JSON.stringify(data)}\n\n`;
