import { Injectable } from '@nestjs/common';
import {
  configurePreviews,
  deletePreview,
  expirePreview,
  extendPreview,
  type InputOf,
  redeployPreview,
  Refusal,
} from '#contracts';
import {
  type ChangeRequest,
  decideDelete,
  decideExtension,
  decidePreviewDeletion,
  decidePreviewSettings,
  decideRedeploy,
  isPreview,
  outOfScope,
  type Preview,
  previewBrief,
  type PreviewDecision,
  previewSettingsOf,
  type Scope,
} from '#domain';
import { Apps, Previews } from '#store';
import { prepareValues } from '../env/assignments.js';
import { EnvValues } from '../env/env-values.js';
import type { Execution } from '../execution/execution.js';
import { type Answer, Command, type Prepared, PreparedCommand } from '../execution/handlers.js';
import { changeApp } from '../jobs/change-app.js';
import { Runtimes } from '../runtimes/runtimes.js';

type Changed = Answer<typeof deletePreview>;

@Injectable()
export class PreviewCommands {
  constructor(
    private readonly apps: Apps,
    private readonly previews: Previews,
    private readonly runtimes: Runtimes,
    private readonly values: EnvValues,
  ) {}

  @PreparedCommand(configurePreviews)
  async configure(
    { app: ref, set: given, remove, ...settings }: InputOf<typeof configurePreviews>,
    scope: Scope,
  ): Prepared<typeof configurePreviews> {
    const found = await this.apps.find(scope, ref);
    if (found instanceof Refusal) return found;
    const refusal =
      settings.enabled && (await this.runtimes.of(found.app).admitPreviews?.(found.app));
    if (refusal) return refusal;

    const { values, set } = prepareValues(given);
    return (execution) =>
      changeApp(execution, ref, (app, request) => {
        const events = decidePreviewSettings(app, request, settings, { set, remove });
        if (events instanceof Refusal) return events;
        execution.write(() => this.values.storeBeside(app, values));
        return { events, outcome: {} };
      });
  }

  @Command(extendPreview)
  extend({ hours, ...input }: InputOf<typeof extendPreview>, execution: Execution): Changed {
    return this.change(execution, input, (app, request) => {
      const { lifetimeHours } = previewSettingsOf(request.parent ?? app);
      return decideExtension(app, request, hours ?? lifetimeHours);
    });
  }

  @Command(redeployPreview)
  redeploy({ version, ...input }: InputOf<typeof redeployPreview>, execution: Execution): Changed {
    return this.change(execution, input, (app, request) => decideRedeploy(app, request, version));
  }

  @Command(deletePreview)
  delete(input: InputOf<typeof deletePreview>, execution: Execution): Changed {
    return this.change(execution, input, decidePreviewDeletion);
  }

  @Command(expirePreview)
  expire(
    { id }: InputOf<typeof expirePreview>,
    execution: Execution,
  ): Answer<typeof expirePreview> {
    return changeApp(execution, id, async (app, { jobId }) => {
      const due = await this.previews.due(id);
      return { events: due.length > 0 ? decideDelete(app, jobId).events : [], outcome: {} };
    });
  }

  /** An app that is no preview is out of reach of all of these: no agent can delete one. */
  private async change(
    execution: Execution,
    { id }: { id: string },
    rule: (app: Preview, request: ChangeRequest) => PreviewDecision | Promise<PreviewDecision>,
  ): Changed {
    const noSuch = outOfScope(execution.scope, 'preview');
    const outcome = await changeApp(execution, id, (app, request) =>
      isPreview(app) ? rule(app, request) : noSuch,
    );
    if (outcome instanceof Refusal) return outcome;
    const app = execution.apps[0]?.state;
    return app && isPreview(app) ? { ...outcome, preview: previewBrief(app) } : noSuch;
  }
}
