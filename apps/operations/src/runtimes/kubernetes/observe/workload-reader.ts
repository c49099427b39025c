import type { V1Container, V1Pod } from '@kubernetes/client-node';
import { Injectable } from '@nestjs/common';
import type { WorkloadFacts } from '#contracts';
import { type App, placementOf } from '#domain';
import { Vault } from '#secrets';
import { Clusters } from '../cluster/clusters.js';
import { ignoring } from '../cluster/errors.js';
import type { Contents } from '../cluster/namespace-cache.js';
import { rulesOf, type Workload } from '../kinds/index.js';
import { Manifests } from '../sources/manifests.js';
import { helmReleaseOf, sourceOf } from '../sources/source.js';
import { belaySecretOf, collapsed } from '../workload/env-indirection.js';
import { imageOf, isHeld, MARKS } from '../workload/marks.js';
import { ownersOf } from '../workload/owners.js';
import { readSecrets, secretsOf } from '../workload/secrets.js';
import {
  containersOf,
  isPartitioned,
  isPaused,
  isStopped,
  templateOf,
} from '../workload/workload.js';
import { type ContainerEnv, envOf } from './container-env.js';

type AppIdentity = Pick<App, 'id' | 'organizationId' | 'runtime'>;

/** It holds values in the clear: they go on only through `EnvValues`. */
export interface WorkloadReading {
  facts: WorkloadFacts;
  state: 'running' | 'stopped';
  variables: ContainerEnv['variables'];
}

interface Subject {
  workload: Workload;
  container: V1Container;
  pods: V1Pod[];
  contents: Contents;
}

/** Reads what the record needs to know of a workload. */
@Injectable()
export class WorkloadReader {
  constructor(
    private readonly clusters: Clusters,
    private readonly vault: Vault,
  ) {}

  async read(
    app: AppIdentity,
    { workload, container, pods, contents }: Subject,
  ): Promise<WorkloadReading> {
    const api = this.clusters.api(placementOf(app));
    // A Secret that Belay may not read keeps an app's text back, and not its record.
    const each = secretsOf({ workload, pods }).map((name) =>
      readSecrets(api, [name]).catch(ignoring(403)),
    );
    const secrets = new Map((await Promise.all(each)).flatMap((read) => [...(read ?? [])]));
    const { variables, supplied, configured } = envOf(container, secrets, contents('configmaps'));
    const source = sourceOf(workload);
    const lacking = this.clusters.cache(placementOf(app)).lackingFor(workload.kind);
    return {
      variables,
      state: isStopped(workload) ? 'stopped' : 'running',
      facts: {
        uid: workload.metadata?.uid ?? '',
        image: imageOf(workload, container),
        template: this.vault.sign([app.id, othersPartOf(workload, container)]),
        paused: isPaused(workload),
        onDelete: rulesOf(workload).updatesOnDelete(workload),
        partitioned: isPartitioned(workload) || undefined,
        held: isHeld(workload) || undefined,
        lacking: lacking.length > 0 ? lacking : undefined,
        helm: helmReleaseOf(workload) !== undefined,
        source: source && {
          ...source,
          defines: await new Manifests(api).definedIn(workload, container.name),
        },
        owners: ownersOf(workload, container.name, contents),
        supplied,
        configured,
      },
    };
  }
}

/** The pod template without what Belay writes: when this changes, somebody else has changed it. */
function othersPartOf(workload: Workload, container: V1Container): unknown {
  const template = templateOf(workload);
  const { env, ...rest } = container;
  return [
    template.metadata?.labels,
    { ...template.metadata?.annotations, [MARKS.restartedBy]: undefined },
    { ...template.spec, containers: containersOf(template).filter((each) => each !== container) },
    { ...rest, image: undefined },
    collapsed(env).filter((entry) => entry.valueFrom && !belaySecretOf(entry)),
  ];
}
