import {
  ApiException,
  AuthorizationV1Api,
  CoreV1Api,
  createConfiguration,
  CustomObjectsApi,
  type KubeConfig,
  type KubernetesObject,
  ServerConfiguration,
  type V1Secret,
  type V1Status,
  Watch,
} from '@kubernetes/client-node';
import type { Patch } from 'rfc6902';
import { describeError } from '#telemetry';
import { ClusterError, ignoring, unlessStarting } from './errors.js';
import type { Items, Plural } from './items.js';
import { FIELD_MANAGER, RESOURCES } from './resources.js';
import type { Right } from './rights.js';

const TIMEOUT_MS = 10_000;
/** As kubectl. The time limit is for each page, so a namespace of any size can be listed. */
const PAGE_SIZE = 500;

export interface Listing<Item> {
  items: Item[];
  metadata?: { resourceVersion?: string };
}

/** The client's typed models call the token `_continue`. */
type Page<Item> = Listing<Item> & { metadata?: { continue?: string; _continue?: string } };

export interface LogRequest {
  name: string;
  container: string;
  previous: boolean;
  tailLines: number;
  limitBytes: number;
}

export type HoldsLease = () => Promise<boolean>;

type Address = Record<'group' | 'version' | 'namespace' | 'plural', string>;
export type Selectors = { labelSelector?: string; fieldSelector?: string };

export interface WriteOptions {
  /** The server checks and answers as it would, and stores nothing. */
  dryRun?: boolean;
}

/**
 * The official client, within one namespace, with a time limit and one kind of error. Workloads go
 * through its untyped API, which keeps the fields that a newer cluster has and its models lack.
 */
export class NamespaceApi {
  private readonly core: CoreV1Api;
  private readonly groups: CustomObjectsApi;
  private readonly authorization: AuthorizationV1Api;

  constructor(
    private readonly config: KubeConfig,
    readonly namespace: string,
    /** Asked before each write, which is left out once the lease is lost. */
    private readonly holdsLease: HoldsLease = () =>
      Promise.reject(new Error('Only a job may write to a cluster')),
  ) {
    const configuration = createConfiguration({
      baseServer: new ServerConfiguration(config.getCurrentCluster()?.server ?? '', {}),
      authMethods: { default: config },
      promiseMiddleware: [
        {
          pre(request) {
            request.setSignal(AbortSignal.timeout(TIMEOUT_MS));
            return Promise.resolve(request);
          },
          post: (response) => Promise.resolve(response),
        },
      ],
    });
    this.core = new CoreV1Api(configuration);
    this.groups = new CustomObjectsApi(configuration);
    this.authorization = new AuthorizationV1Api(configuration);
  }

  async list<P extends Plural>(plural: P, selectors: Selectors = {}): Promise<Listing<Items[P]>> {
    const items: Items[P][] = [];
    for (let next: string | undefined; ;) {
      const page = await this.page(plural, { ...selectors, limit: PAGE_SIZE, _continue: next });
      items.push(...page.items);
      next = page.metadata?.continue ?? page.metadata?._continue;
      if (!next) return { items, metadata: page.metadata };
    }
  }

  /** Resolves when the server, or `signal`, ends the watch. */
  async watch(
    plural: Plural,
    query: Record<string, string | number | boolean>,
    onEvent: (type: string, object: unknown) => void,
    signal: AbortSignal,
  ): Promise<void> {
    const { group, version } = RESOURCES[plural];
    const path = `${group ? `/apis/${group}` : '/api'}/${version}/namespaces/${this.namespace}/${plural}`;
    let end = (): void => undefined;
    const ended = new Promise<void>((resolve, reject) => {
      end = resolve;
      // The client reports Belay's own abort as an error, which says nothing of the cluster.
      const done = (error: unknown): void =>
        error && !signal.aborted ? reject(this.failure(error)) : resolve();
      new Watch(this.config).watch(path, query, onEvent, done).then((request) => {
        const abort = (): void => request.abort();
        ended.then(abort, abort);
      }, done);
    });
    signal.addEventListener('abort', end);
    await ended.finally(() => signal.removeEventListener('abort', end));
  }

  /** By a listing, where Belay's Role has no `get`. */
  async get<P extends Exclude<Plural, 'secrets'>>(
    plural: P,
    name: string,
  ): Promise<Items[P] | undefined> {
    const { verbs, ability, pausing = [] } = RESOURCES[plural];
    if (![...verbs, ...(ability?.verbs ?? []), ...pausing].includes('get')) {
      return (await this.list(plural, { fieldSelector: `metadata.name=${name}` })).items[0];
    }
    const request = this.groups.getNamespacedCustomObject({ ...this.address(plural), name });
    return this.answer<Items[P]>(request).catch(ignoring(404));
  }

  /** Resolves to the object as the server stores it. */
  async patch<P extends Plural>(
    plural: P,
    name: string,
    body: Patch,
    options?: WriteOptions,
  ): Promise<Items[P] | undefined> {
    if (!options?.dryRun && !(await this.holdsLease())) return undefined;
    const request = { ...this.writing(plural, options), name, body };
    const ofCore: Partial<Record<Plural, () => Promise<unknown>>> = {
      services: () => this.core.patchNamespacedService(request),
      configmaps: () => this.core.patchNamespacedConfigMap(request),
    };
    return this.answer(ofCore[plural]?.() ?? this.groups.patchNamespacedCustomObject(request));
  }

  secret(name: string): Promise<V1Secret | undefined> {
    const request = this.core.readNamespacedSecret({ namespace: this.namespace, name });
    return this.answer<V1Secret>(request).catch(ignoring(404));
  }

  /** One of that name that is there already is left as it is. */
  async create<P extends Plural>(plural: P, body: Items[P], options?: WriteOptions): Promise<void> {
    if (!(await this.holdsLease())) return;
    const request = { ...this.writing(plural, options), body: body as object };
    const ofCore: Partial<Record<Plural, () => Promise<unknown>>> = {
      services: () => this.core.createNamespacedService(request),
      secrets: () => this.core.createNamespacedSecret(request),
      configmaps: () => this.core.createNamespacedConfigMap(request),
    };
    const creation = ofCore[plural]?.() ?? this.groups.createNamespacedCustomObject(request);
    // A race on a ResourceQuota is a 409 too, and then nothing was made.
    await this.answer(creation).catch((error: ClusterError) => {
      if (error.reason !== 'AlreadyExists') throw error;
    });
  }

  /** Deletes that very object, and never a later one of its name. */
  async delete(
    plural: Plural,
    { metadata }: KubernetesObject,
    options?: WriteOptions,
  ): Promise<void> {
    if (!(await this.holdsLease())) return;
    const { name = '', uid } = metadata ?? {};
    // With a body, the server takes its options from there alone.
    const body = { preconditions: { uid }, dryRun: options?.dryRun ? ['All'] : undefined };
    const request = { ...this.address(plural), name, body };
    const ofCore: Partial<Record<Plural, () => Promise<unknown>>> = {
      pods: () => this.core.deleteNamespacedPod(request),
      services: () => this.core.deleteNamespacedService(request),
      secrets: () => this.core.deleteNamespacedSecret(request),
      configmaps: () => this.core.deleteNamespacedConfigMap(request),
    };
    const deletion = ofCore[plural]?.() ?? this.groups.deleteNamespacedCustomObject(request);
    await this.answer(deletion).catch(ignoring(404, 409));
  }

  /** Evicts that very pod, if it is still there. The server answers 429 if a PodDisruptionBudget forbids it. */
  async evict({ name, uid }: { name: string; uid: string }): Promise<void> {
    if (!(await this.holdsLease())) return;
    const { namespace } = this;
    const body = { metadata: { name, namespace }, deleteOptions: { preconditions: { uid } } };
    const eviction = this.core.createNamespacedPodEviction({ namespace, name, body });
    await this.answer(eviction).catch(ignoring(404, 409));
  }

  log(request: LogRequest): Promise<string> {
    const { namespace } = this;
    return this.answer(this.core.readNamespacedPodLog({ ...request, namespace, timestamps: true }));
  }

  /** Those of the rights that Belay does not have here. */
  async denied(rights: Right[]): Promise<Right[]> {
    const allowed = await Promise.all(rights.map((right) => this.may(right)));
    return rights.filter((_right, index) => !allowed[index]);
  }

  private page<P extends Plural>(
    plural: P,
    query: Selectors & { limit: number; _continue?: string },
  ): Promise<Page<Items[P]>> {
    const request = { ...this.address(plural), ...query };
    const ofCore: Partial<Record<Plural, () => Promise<unknown>>> = {
      pods: () => this.core.listNamespacedPod(request),
      services: () => this.core.listNamespacedService(request),
      secrets: () => this.core.listNamespacedSecret(request),
      events: () => this.core.listNamespacedEvent(request),
      configmaps: () => this.core.listNamespacedConfigMap(request),
      persistentvolumeclaims: () => this.core.listNamespacedPersistentVolumeClaim(request),
      nodes: () => this.core.listNode(query),
    };
    return this.answer(ofCore[plural]?.() ?? this.groups.listNamespacedCustomObject(request));
  }

  private async may(right: Right): Promise<boolean> {
    const body = { spec: { resourceAttributes: { ...right, namespace: this.namespace } } };
    const review = this.authorization.createSelfSubjectAccessReview({ body });
    return (await this.answer<Awaited<typeof review>>(review)).status?.allowed === true;
  }

  private writing(
    plural: Plural,
    { dryRun }: WriteOptions = {},
  ): Address & { fieldManager: string; dryRun?: string } {
    return {
      ...this.address(plural),
      fieldManager: FIELD_MANAGER,
      dryRun: dryRun ? 'All' : undefined,
    };
  }

  private address(plural: Plural): Address {
    const { group, version, resource = plural } = RESOURCES[plural];
    return { group, version, namespace: this.namespace, plural: resource };
  }

  private answer<Body>(request: Promise<unknown>): Promise<Body> {
    return (request as Promise<Body>).catch((error: unknown) => {
      throw this.failure(error);
    });
  }

  private failure(error: unknown): ClusterError {
    return unlessStarting(this.config, this.errorOf(error), performance.now());
  }

  private errorOf(error: unknown): ClusterError {
    const cluster = `The cluster "${this.config.getCurrentContext()}"`;
    if (error instanceof ApiException) {
      const { message = '', reason } = statusIn(error.body);
      return new ClusterError(`${cluster} answers ${error.code}: ${message}`, error.code, reason);
    }
    // That is how a watch reports a refusal.
    const { statusCode } = error as { statusCode?: number };
    const what = statusCode ? `answers a watch with ${statusCode}` : 'cannot be reached';
    return new ClusterError(`${cluster} ${what}: ${describeError(error)}`, statusCode);
  }
}

function statusIn(body: unknown): V1Status {
  try {
    return { ...((typeof body === 'string' ? JSON.parse(body) : body) as V1Status) };
  } catch {
    return { message: String(body) };
  }
}
