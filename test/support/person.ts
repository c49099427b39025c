import type { Json } from './json.js';

export interface Reply {
  status: number;
  headers: Headers;
  text: string;
  body: Json;
}

export async function readReply(response: Response): Promise<Reply> {
  const { status, headers } = response;
  const text = await response.text();
  const isJson = /json($|;)/.test(headers.get('content-type') ?? '');
  return { status, headers, text, body: isJson && text ? JSON.parse(text) : undefined };
}

/** Somebody who uses the REST API, by a session or by a key. */
export class Person {
  constructor(
    private readonly nextUrl: () => string,
    readonly headers: Record<string, string> = {},
  ) {}

  with(headers: Record<string, string>) {
    return new Person(this.nextUrl, { ...this.headers, ...headers });
  }

  withKey(key: string) {
    return new Person(this.nextUrl, { authorization: `Bearer ${key}` });
  }

  async signIn(email: string, password: string) {
    const { headers, text } = await this.request('POST', '/session', { email, password });
    const cookie = headers.get('set-cookie')?.split(';')[0];
    if (!cookie) throw new Error(`Signing in failed: ${text}`);
    return this.with({ cookie });
  }

  async request(method: string, path: string, body?: unknown) {
    const response = await fetch(`${this.nextUrl()}/api/v1${path}`, {
      method,
      headers: {
        ...(body !== undefined && { 'content-type': 'application/json' }),
        ...this.headers,
      },
      body: typeof body === 'string' ? body : JSON.stringify(body),
    });
    return readReply(response);
  }

  // These throw unless the request succeeds.
  get = (path: string) => this.succeed('GET', path);
  post = (path: string, body?: unknown) => this.succeed('POST', path, body);
  put = (path: string, body: unknown) => this.succeed('PUT', path, body);
  patch = (path: string, body: unknown) => this.succeed('PATCH', path, body);
  delete = (path: string) => this.succeed('DELETE', path);

  /** Waits for the job in an answer to end. */
  async ended({ job }: Json): Promise<Json> {
    const latest = await this.get(`/deployments/${job.id}?waitSeconds=25`);
    return latest.endedAt ? latest : this.ended({ job });
  }

  private async succeed(method: string, path: string, body?: unknown): Promise<Json> {
    const reply = await this.request(method, path, body);
    if (reply.status >= 300) throw new Error(`${method} ${path}: ${reply.status} ${reply.text}`);
    return reply.body;
  }
}
