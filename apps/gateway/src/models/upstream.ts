import { EventSourceParserStream } from 'eventsource-parser/stream';
import { type Dispatcher, getGlobalDispatcher, type Response } from 'undici';
import { z } from 'zod';
import { Refusal } from '#contracts';
import { HIDDEN, Mask, type Vault } from '#secrets';
import { callOut, failureCode, readUpTo } from '#service';
import type { ModelRow, Tokens } from '#store';
import type { ChatRequest } from './chat-request.js';

const MAX_ANSWER_BYTES = 16 * 1024 * 1024;
const MAX_ERROR_BYTES = 64 * 1024;
const MAX_ERROR_WORDS = 1000;

/** The statuses by which an upstream says that the fault is in what the caller sent. */
const CALLERS_FAULTS = [400, 413, 422];

const Count = z.int32().min(0);
const Usage = z.object({ prompt_tokens: Count, completion_tokens: Count });

/** A whole completion, or one chunk of a stream. An upstream's error, which has no choices, is none. */
const Part = z.looseObject({ choices: z.array(z.unknown()), error: z.null().optional() });
export type Part = z.infer<typeof Part>;

const ErrorBody = z.union([
  z.object({ error: z.object({ message: z.string() }) }).transform(({ error }) => error.message),
  z.object({ message: z.string() }).transform(({ message }) => message),
]);

/**
 * `fetch` gives up after five minutes of silence, and a call's limit is its signal's to set. This
 * builds on the global dispatcher, which is the one that knows of a proxy.
 */
const patientDispatcher = (): Dispatcher =>
  getGlobalDispatcher().compose(
    (dispatch) => (options, handler) =>
      dispatch({ ...options, headersTimeout: 0, bodyTimeout: 0 }, handler),
  );

export const placeOfSecret = (modelId: string): string[] => ['model', modelId];

export function tokensOf({ usage }: Part): Tokens | undefined {
  const { data } = Usage.safeParse(usage);
  return data && { prompt: data.prompt_tokens, completion: data.completion_tokens };
}

/** One call to a model's upstream. Whatever it says leaves here without the secret. */
export class Upstream {
  // A true private field, so that logging this cannot print it.
  readonly #secret: string | null;

  /** @param signal aborted with the refusal that says why */
  constructor(
    private readonly model: ModelRow,
    vault: Vault,
    private readonly signal: AbortSignal,
  ) {
    this.#secret = model.sealed && vault.open(model.sealed, placeOfSecret(model.id));
  }

  async send(request: ChatRequest): Promise<Response | Refusal> {
    const { baseUrl, upstreamModel: model } = this.model;
    // A stream says what it used only if it is asked to.
    const metered = request.stream && {
      stream_options: { ...request.stream_options, include_usage: true },
    };
    try {
      const response = await callOut(`${baseUrl.replace(/\/$/, '')}/chat/completions`, {
        method: 'POST',
        headers: {
          'content-type': 'application/json',
          ...(this.#secret && { authorization: `Bearer ${this.#secret}` }),
        },
        body: JSON.stringify({ ...request, model, ...metered }),
        signal: this.signal,
        dispatcher: patientDispatcher(),
      });
      if (!response.ok) return await this.refusalOf(response);
      const isStream = response.headers.get('content-type')?.startsWith('text/event-stream');
      return request.stream && !isStream ? failed('did not answer with a stream') : response;
    } catch (error) {
      return this.brokeOff(error);
    }
  }

  async completion(response: Response): Promise<Part | Refusal> {
    try {
      const { text, cut } = await readUpTo(response, MAX_ANSWER_BYTES);
      return cut ? failed(`answered over ${MAX_ANSWER_BYTES} bytes`) : this.part(text);
    } catch (error) {
      return this.brokeOff(error);
    }
  }

  async *chunks({ body }: Response): AsyncGenerator<Part | Refusal> {
    const events = body
      ?.pipeThrough(new TextDecoderStream())
      .pipeThrough(new EventSourceParserStream({ maxBufferSize: MAX_ANSWER_BYTES }));
    try {
      for await (const { data } of events ?? []) {
        if (data === '[DONE]') return;
        yield this.part(data);
      }
    } catch (error) {
      yield this.brokeOff(error);
    }
  }

  /** Hides only the upstream's secret. The whole mask would mangle an answer about tokens or private keys. */
  private part(text: string): Part | Refusal {
    const secret = this.#secret;
    const hide = (_key: string, value: unknown): unknown =>
      secret && typeof value === 'string' ? value.replaceAll(secret, HIDDEN) : value;
    const { data } = Part.safeParse(parseJson(text, hide));
    return data ? { ...data, model: this.model.name } : failed('answered with no completion');
  }

  /** Its own words are kept only where the caller needs them: others may quote part of the secret. */
  private async refusalOf(response: Response): Promise<Refusal> {
    const { status, headers } = response;
    if (status === 429) {
      const asked = z.coerce.number().int().min(1).max(3600).safeParse(headers.get('retry-after'));
      const message = "The model's upstream is over its own rate limit or quota.";
      return new Refusal('upstream-busy', message, { retryAfterSeconds: asked.data });
    }
    if (status >= 500 || status === 408) return failed(`answered HTTP ${status}`);
    if (!CALLERS_FAULTS.includes(status)) {
      const message = `The model's upstream answered HTTP ${status}. A person must check the model's address, upstream name and secret.`;
      return new Refusal('upstream-misconfigured', message);
    }
    const { text } = await readUpTo(response, MAX_ERROR_BYTES);
    const mask = new Mask(this.#secret ? [{ value: this.#secret, byAgent: false }] : []);
    const words = await mask.text(ErrorBody.safeParse(parseJson(text)).data ?? '');
    const message = `The model's upstream refused the request (HTTP ${status}). ${words.slice(0, MAX_ERROR_WORDS)}`;
    return new Refusal('upstream-refused', message.trim());
  }

  private brokeOff(error: unknown): Refusal {
    const reason: unknown = this.signal.reason;
    return reason instanceof Refusal
      ? reason
      : failed(`gave no full answer (${failureCode(error)})`);
  }
}

const failed = (how: string): Refusal =>
  new Refusal('upstream-failed', `The model's upstream ${how}.`);

/** Undefined if it is none. The parser's own message would quote the text. */
function parseJson(text: string, reviver?: (key: string, value: unknown) => unknown): unknown {
  try {
    return JSON.parse(text, reviver);
  } catch {
    return undefined;
  }
}
