import type { V1Container, V1Pod } from '@kubernetes/client-node';
import { Injectable } from '@nestjs/common';
import { LRUCache } from 'lru-cache';
import type { WorkloadFacts } from '#contracts';
import { type App, placementOf } from '#domain';
import { Vault } from '#secrets';
import { EnvValues } from '../../../env/env-values.js';
import { Clusters } from '../cluster/clusters.js';
import { ignoring } from '../cluster/errors.js';
import type { ScaledObject } from '../cluster/resources.js';
import { rulesOf, type Workload } from '../kinds/index.js';
import { belaySecretOf, MARKS, secretPrefix } from '../workload/marks.js';
import { isHelms, ownersOf } from '../workload/owners.js';
import type { WorkloadTree } from '../workload/tree.js';
import { allContainers, readSecrets, type SecretContents, secretsOf } from '../workload/secrets.js';
import { containersOf, isPaused, replicasOf, templateOf } from '../workload/workload.js';
import { type ContainerEnv, envOf } from './container-env.js';

type AppIdentity = Pick<App, 'id' | 'organizationId' | 'runtime'>;

/** It holds values in the clear: they go on only through `EnvValues`. */
export interface WorkloadReading {
  facts: WorkloadFacts;
  state: 'running' | 'stopped';
  variables: ContainerEnv['variables'];
  /** What the other Secrets that it refers to hold. */
  reachable: string[];
}

interface Subject {
  workload: Workload;
  container: V1Container;
  pods: V1Pod[];
  scalers: ScaledObject[];
}

/** Reads what the record needs to know of a workload. */
@Injectable()
export class WorkloadReader {
  /** What each app's mask last learnt, so that a read of its log need not open all of its values. */
  private readonly learnt = new LRUCache<string, string>({ max: 10_000 });

  constructor(
    private readonly clusters: Clusters,
    private readonly values: EnvValues,
    private readonly vault: Vault,
  ) {}

  async read(
    app: AppIdentity,
    { workload, container, pods, scalers }: Subject,
  ): Promise<WorkloadReading> {
    const api = this.clusters.api(placementOf(app));
    // A Secret that Belay may not read keeps an app's text back, and not its record.
    const each = secretsOf({ workload, pods }).map((name) =>
      readSecrets(api, [name]).catch(ignoring(403)),
    );
    const secrets = new Map((await Promise.all(each)).flatMap((read) => [...(read ?? [])]));
    const { variables, supplied } = envOf(container, secrets);
    return {
      variables,
      state: replicasOf(workload) > 0 ? 'running' : 'stopped',
      reachable: foreignValues(app, secrets),
      facts: {
        uid: workload.metadata?.uid ?? '',
        image: container.image ?? '',
        template: this.vault.sign([app.id, othersPartOf(workload, container)]),
        paused: isPaused(workload),
        onDelete: rulesOf(workload).updatesOnDelete(workload),
        helm: isHelms(workload),
        owners: ownersOf(workload, container.name, scalers),
        supplied,
      },
    };
  }

  /**
   * What is learnt is kept, because a log outlives the rotation of a Secret. So are literals that
   * the record lacks: a sidecar's, an older revision's, and those that were set a moment ago.
   */
  async learnSecrets(app: App, tree: WorkloadTree): Promise<void> {
    const names = secretsOf(tree).filter((name) => !isOwn(app, name));
    const secrets = await readSecrets(this.clusters.api(placementOf(app)), names);
    const literals = [templateOf(tree.workload), ...tree.revisions.map(({ template }) => template)]
      .flatMap(({ spec }) => allContainers(spec))
      .flatMap(({ env = [] }) => env.flatMap(({ value }) => value ?? []));
    const foreign = foreignValues(app, secrets);
    const signature = this.vault.sign([foreign, literals]);
    if (this.learnt.get(app.id) === signature) return;

    const recorded = await this.values.everySet(app);
    const unrecorded = literals.filter((value) => !recorded.has(value));
    await this.values.remember(app, [...foreign, ...unrecorded]);
    this.learnt.set(app.id, signature);
  }
}

const isOwn = ({ id }: AppIdentity, secret: string): boolean => secret.startsWith(secretPrefix(id));

/** The app's own values are left out: the record knows which are plain, and which an agent set. */
const foreignValues = (app: AppIdentity, secrets: SecretContents): string[] =>
  [...secrets].flatMap(([name, data]) => (isOwn(app, name) ? [] : Object.values(data)));

/** The pod template without what Belay writes: when this changes, somebody else has changed it. */
function othersPartOf(workload: Workload, container: V1Container): unknown {
  const template = templateOf(workload);
  const { env = [], ...rest } = container;
  return [
    template.metadata?.labels,
    { ...template.metadata?.annotations, [MARKS.restartedBy]: undefined },
    { ...template.spec, containers: containersOf(template).filter((each) => each !== container) },
    { ...rest, image: undefined },
    env.filter((entry) => entry.valueFrom && !belaySecretOf(entry)),
  ];
}
