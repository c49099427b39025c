import { Injectable } from '@nestjs/common';
import {
  type Acceptance,
  type AppEvent,
  createPreview,
  type InputOf,
  type PreviewAnswer,
  Refusal,
} from '#contracts';
import {
  type App,
  briefOf,
  type ChangeRequest,
  decideFirstDeploy,
  type Decision,
  findRepeat,
  hoursAfter,
  previewRefusal,
  previewSettingsOf,
  previewVariables,
  type RecentCall,
  requestOf,
  type Scope,
} from '#domain';
import { APPS, Apps, Jobs, newId, Previews } from '#store';
import { GitCredentials } from '../deploys/git-credentials.js';
import { prepareValues } from '../env/assignments.js';
import { EnvValues } from '../env/env-values.js';
import type { AppStream, Execution } from '../execution/execution.js';
import { type Prepared, PreparedCommand } from '../execution/handlers.js';
import { changeApp } from '../jobs/change-app.js';
import type { PreviewPlace } from '../runtimes/runtime.js';
import { Runtimes } from '../runtimes/runtimes.js';

const SUFFIX_LENGTH = 8;
const MAX_STEM_LENGTH = 40;

type Created = Decision<AppEvent, PreviewAnswer> | Refusal;

interface NewPreview extends PreviewPlace {
  id: string;
  version: string;
}

/** All creations for one app wait for that app's lock, so racing ones cannot pass its limit. */
@Injectable()
export class PreviewCreation {
  constructor(
    private readonly apps: Apps,
    private readonly jobs: Jobs,
    private readonly previews: Previews,
    private readonly runtimes: Runtimes,
    private readonly values: EnvValues,
    private readonly credentials: GitCredentials,
  ) {}

  @PreparedCommand(createPreview)
  async create(
    { version, ...input }: InputOf<typeof createPreview>,
    scope: Scope,
  ): Prepared<typeof createPreview> {
    const found = await this.apps.find(scope, input.app);
    if (found instanceof Refusal) return found;
    const id = newId('app');
    const place = await this.runtimes.of(found.app).placePreview(found.app, suffixOf(id));

    return (execution) =>
      changeApp(execution, input.app, async (parent, request): Promise<Created> => {
        const repeated = findRepeat(parent, request, requestOf('preview', version));
        if (repeated) return this.again(parent, repeated.first, repeated.acceptance);
        const refusal = previewRefusal(parent, request, await this.previews.countLive(parent));
        if (refusal) return refusal;
        if (place instanceof Refusal) return place;
        return this.make(execution, parent, request, { ...place, id, version });
      });
  }

  private async make(
    execution: Execution,
    parent: App,
    request: ChangeRequest,
    { id, version, runtime, address, model }: NewPreview,
  ): Promise<Created> {
    const { id: parentId, organizationId, projectId, environmentId } = parent;
    const name = `${Array.from(parent.name).slice(0, MAX_STEM_LENGTH).join('')}-preview-${suffixOf(id)}`;
    const expiresAt = hoursAfter(request.at, previewSettingsOf(parent).lifetimeHours);
    const facts = { parentId, expiresAt, address };
    const place = { appId: id, organizationId, projectId, environmentId };

    const stream = execution.open(APPS, id);
    execution.append(stream, [
      { type: 'app.created', ...place, name, runtime, preview: { ...facts, model } },
    ]);
    await this.copySecrets(execution, stream, parent);
    const deploy = decideFirstDeploy(stream.state, request, version);
    if (deploy instanceof Refusal) return deploy;
    execution.append(stream, deploy.events);

    const preview = { id, name, ...facts };
    return {
      events: [{ type: 'preview.created', preview, version, jobId: request.jobId }],
      outcome: { ...deploy.outcome, preview },
    };
  }

  /** The git credentials serve Belay's checkout: neither the build nor the preview gets them. */
  private async copySecrets(execution: Execution, stream: AppStream, parent: App): Promise<void> {
    const opened = await this.values.open(parent, parent.previews?.variables ?? {});
    const { values, set } = prepareValues(
      Object.entries(opened).map(([name, value]) => ({ name, value })),
    );
    execution.append(stream, previewVariables(stream.state, set), { type: 'system' });
    execution.write(() => this.values.store(stream.state, values, false));
    this.credentials.keep(execution, stream, await this.credentials.open(parent));
  }

  /** The parent remembers the call. How the preview and its job have fared, they know themselves. */
  private async again(parent: App, first: RecentCall, acceptance: Acceptance): Promise<Created> {
    const { preview } = first;
    if (!preview || !first.job) throw new Error(`${parent.id} has forgotten its preview`);
    const scope = { organizationId: parent.organizationId };
    const job = await this.jobs.find(scope, first.job.id);
    if (job instanceof Refusal) return job;
    const found = await this.apps.find(scope, preview.id);
    const state = found instanceof Refusal ? 'deleting' : found.app.state;
    return { events: [], outcome: { ...acceptance, state, preview, job: briefOf(job) } };
  }
}

/** An id ends in its random part. */
const suffixOf = (id: string): string => id.slice(-SUFFIX_LENGTH);
