import type { Agent, ClientRequest } from 'node:http';
import { Agent as HttpsAgent, type RequestOptions } from 'node:https';
import { isDeepStrictEqual } from 'node:util';
import { type Cluster, KubeConfig, type RequestContext, type User } from '@kubernetes/client-node';

/** What one request signs in with, in the client's terms. */
export type Credential = Omit<User, 'name'>;

export interface CredentialSource {
  /** The same object, until the credential changes. */
  get(): Promise<Credential>;
  /** The server has answered 401 to a request that carried this credential. */
  refused?(credential: Credential): void;
}

export interface ContextParts {
  name: string;
  namespace?: string;
  cluster: Cluster;
  credentials: CredentialSource;
  /** For every request. A list is sent as one line for each value. */
  headers?: Record<string, string | string[] | undefined>;
}

type FetchOptions = Awaited<ReturnType<KubeConfig['applyToFetchOptions']>>;

/** Node hands each request to this method of its agent. Its types leave the method out. */
interface RequestTaker extends Agent {
  addRequest(request: ClientRequest, options: unknown): void;
}

/** Load balancers drop an idle connection after a minute or more, and some do not say so. */
const IDLE_CONNECTION_MS = 30_000;

/** One context of a kubeconfig, which asks for its credential before each request. */
export class ContextConfig extends KubeConfig {
  private pool?: { agent: Agent; credential: Credential; tls: object };

  constructor(private readonly parts: ContextParts) {
    super();
    const { name, namespace, cluster } = parts;
    this.loadFromOptions({
      clusters: [cluster],
      users: [],
      contexts: [{ name, namespace, cluster: cluster.name, user: name }],
      currentContext: name,
    });
  }

  /** The client calls this for a request. */
  override async applySecurityAuthentication(request: RequestContext): Promise<void> {
    const credential = await this.parts.credentials.get();
    this.signInWith(credential);
    await super.applySecurityAuthentication(request);
    const own = request.getAgent() as Agent;
    // The agent for a proxy is of another class, and its connections are not kept.
    const isDirect = own.constructor === HttpsAgent;
    request.setAgent(
      isDirect ? this.pooled(own as HttpsAgent, credential) : this.intercept(own, credential),
    );
  }

  /** The client calls this for a watch. */
  override async applyToFetchOptions(options: RequestOptions): Promise<FetchOptions> {
    const credential = await this.parts.credentials.get();
    this.signInWith(credential);
    const fetchOptions = await super.applyToFetchOptions(options);
    this.intercept(fetchOptions.agent as Agent, credential);
    return fetchOptions;
  }

  private signInWith(credential: Credential): void {
    // The client's own error would quote the token.
    if (/[^ -~]/.test(credential.token ?? '')) {
      throw new Error(
        'Its token has a line break, or another character that a header cannot hold.',
      );
    }
    this.users = [{ ...credential, name: this.currentContext }];
  }

  /**
   * The client makes an agent, and so a TLS handshake, for each request. This one keeps its connections,
   * for as long as the credential and the certificates stay the same.
   */
  private pooled({ options: tls }: HttpsAgent, credential: Credential): Agent {
    if (this.pool?.credential !== credential || !isDeepStrictEqual(this.pool.tls, tls)) {
      const agent = new HttpsAgent({ ...tls, keepAlive: true, timeout: IDLE_CONNECTION_MS });
      this.pool = { agent: this.intercept(agent, credential), credential, tls };
    }
    return this.pool.agent;
  }

  /**
   * The client can neither repeat a header nor tell which credential was refused. An agent
   * serves one credential, and sees both a request and its answer.
   */
  private intercept(given: Agent, credential: Credential): Agent {
    const agent = given as RequestTaker;
    const { headers = {}, credentials } = this.parts;
    const send = agent.addRequest.bind(agent);
    agent.addRequest = (request, options) => {
      for (const [name, value] of Object.entries(headers)) {
        if (value?.length) request.setHeader(name, value);
      }
      request.once('response', ({ statusCode }) => {
        if (statusCode === 401) credentials.refused?.(credential);
      });
      send(request, options);
    };
    return agent;
  }
}
