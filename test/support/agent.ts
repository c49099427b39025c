import { Client, StreamableHTTPClientTransport } from '@modelcontextprotocol/client';
import type { Json } from './json.js';
import { readReply } from './person.js';

export const JSON_HEADERS = {
  'content-type': 'application/json',
  accept: 'application/json, text/event-stream',
};

export const rpc = (method: string, params?: unknown, id: unknown = 1) => ({
  jsonrpc: '2.0',
  id,
  method,
  params,
});

export const toolCall = (name: string, args: unknown = {}, id: unknown = 1) =>
  rpc('tools/call', { name, arguments: args }, id);

/** A connection's agent: the official client, with its requests spread over the gateway's replicas. */
export class Agent {
  /** Every body that Belay sent it. */
  readonly heard: string[] = [];
  private connected?: Promise<Client>;

  constructor(
    private readonly nextUrl: () => string,
    readonly id: string,
    readonly key: string,
    private readonly query = '',
  ) {}

  withKey(key: string) {
    return new Agent(this.nextUrl, this.id, key, this.query);
  }

  at(query: string) {
    return new Agent(this.nextUrl, this.id, this.key, query);
  }

  client() {
    return (this.connected ??= this.connect());
  }

  /** The structured answer, be it a result or a refusal. */
  async call(name: string, args: Record<string, unknown> = {}): Promise<Json> {
    const result = await (await this.client()).callTool({ name, arguments: args });
    return result.structuredContent;
  }

  /** Waits for the job in an answer to end. */
  async ended(answer: Json): Promise<Json> {
    if (!answer.job) throw new Error(`There is no job in ${JSON.stringify(answer)}`);
    const latest = await this.call('get_deployment', { id: answer.job.id, waitSeconds: 25 });
    return latest.job?.endedAt ? latest.job : this.ended(latest);
  }

  /** Waits for a plan to end. */
  async planEnded({ id }: Json): Promise<Json> {
    const { plan } = await this.call('get_plan', { id, waitSeconds: 25 });
    return plan.endedAt ? plan : this.planEnded(plan);
  }

  /** Plain HTTP, for what no well-behaved client would send or show. */
  async post(body: unknown, headers: Record<string, string> = {}, method = 'POST') {
    const response = await this.fetch({
      method,
      headers: { ...JSON_HEADERS, authorization: `Bearer ${this.key}`, ...headers },
      body: typeof body === 'string' ? body : JSON.stringify(body),
    });
    return readReply(response);
  }

  private async connect() {
    const client = new Client(
      { name: 'test', version: '1' },
      { versionNegotiation: { mode: 'auto' } },
    );
    const transport = new StreamableHTTPClientTransport(new URL(`${this.nextUrl()}/mcp`), {
      requestInit: { headers: { authorization: `Bearer ${this.key}` } },
      fetch: (_url, init) => this.fetch(init),
    });
    await client.connect(transport);
    return client;
  }

  private async fetch(init?: RequestInit) {
    const response = await fetch(`${this.nextUrl()}/mcp${this.query}`, init);
    this.heard.push(await response.clone().text());
    return response;
  }
}
