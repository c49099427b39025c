import type { Agent, ClientRequest } from 'node:http';
import type { RequestOptions } from 'node:https';
import { type Cluster, KubeConfig, type RequestContext, type User } from '@kubernetes/client-node';

/** What one request signs in with, in the client's terms. */
export type Credential = Omit<User, 'name'>;

export interface CredentialSource {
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

/** One context of a kubeconfig, which asks for its credential before each request. */
export class ContextConfig extends KubeConfig {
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
    this.intercept(request.getAgent() as RequestTaker, credential);
  }

  /** The client calls this for a watch. */
  override async applyToFetchOptions(options: RequestOptions): Promise<FetchOptions> {
    const credential = await this.parts.credentials.get();
    this.signInWith(credential);
    const fetchOptions = await super.applyToFetchOptions(options);
    this.intercept(fetchOptions.agent as RequestTaker, credential);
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
   * The client can neither repeat a header nor tell which credential was refused. It does make an
   * agent for each request, and the agent sees both the request and its answer.
   */
  private intercept(agent: RequestTaker, credential: Credential): void {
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
  }
}
