import { Injectable } from '@nestjs/common';
import { ACTION_OPERATIONS, type NextCall, Refusal, type Remedy, requestPlan } from '#contracts';
import { actorOf, type ChangeRequest, decideAction, decideUndoDrift, may, openJob } from '#domain';
import { Apps, type FoundApp, Releases } from '#store';
import type { CallContext } from '../calls/call-context.js';

const WAIT_SECONDS = 25;

/** Whether the address that the caller uses has a tool of this name. */
export type HasTool = (name: string) => boolean;

/** Turns a remedy into a call that this caller can send. The rules that would decide that call are asked first. */
@Injectable()
export class NextCalls {
  constructor(
    private readonly apps: Apps,
    private readonly releases: Releases,
  ) {}

  /** @param diagnosed the remedy may be for another app, which this one depends on */
  async for(
    diagnosed: FoundApp,
    remedy: Remedy | undefined,
    call: CallContext,
    hasTool: HasTool,
  ): Promise<NextCall | undefined> {
    const found =
      remedy && remedy.appId !== diagnosed.app.id
        ? await this.apps.find(call.scope, remedy.appId)
        : diagnosed;
    if (found instanceof Refusal) return undefined;
    const open = openJob(found.app);
    const calls = open
      ? [{ tool: 'get_deployment', arguments: { id: open.id, waitSeconds: WAIT_SECONDS } }]
      : remedy && (await this.accepted(found, remedy, call));
    return calls?.find(({ tool }) => hasTool(tool));
  }

  /** The repair itself, and then a plan for it, as far as each would be accepted. */
  private async accepted(
    found: FoundApp,
    { action, toJob }: Remedy,
    { principal }: CallContext,
  ): Promise<NextCall[]> {
    const { app } = found;
    const request: ChangeRequest = {
      actor: actorOf(principal),
      at: new Date().toISOString(),
      jobId: '',
      protected: found.protected,
      parent: await this.apps.parentOf(app),
    };
    const planned = { ...request, protected: false };
    const mayPlan = principal.type === 'agent' && may(principal, requestPlan.permission);
    const plan = (steps?: object[]): NextCall => ({
      tool: requestPlan.name,
      arguments: { environment: app.environmentId, steps },
    });
    if (action === 'undo-drift')
      return mayPlan && !(decideUndoDrift(app, planned) instanceof Refusal) ? [plan()] : [];

    const release = await this.releases.wantedBy(app, { action, toJob });
    const passes = (asked: ChangeRequest): boolean => {
      const decision = decideAction(app, { ...asked, action, toJob, release });
      // A repeat would run nothing.
      return !(decision instanceof Refusal) && !decision.outcome.repeat;
    };
    const { name, permission } = ACTION_OPERATIONS[action];
    return [
      ...(may(principal, permission) && passes(request)
        ? [{ tool: name, arguments: { app: app.id, toJob } }]
        : []),
      ...(mayPlan && passes(planned) ? [plan([{ app: app.id, action, toJob }])] : []),
    ];
  }
}
