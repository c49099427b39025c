import { Injectable } from '@nestjs/common';
import {
  ACTION_OPERATIONS,
  type Finding,
  type NextCall,
  Refusal,
  type Remedy,
  requestPlan,
} from '#contracts';
import {
  actorOf,
  authorize,
  type ChangeRequest,
  decideAction,
  openJob,
  planCall,
  untriedObjection,
} from '#domain';
import { Apps, type FoundApp, Releases } from '#store';
import type { CallContext } from '../calls/call-context.js';

export const WAIT_SECONDS = 25;

/** Whether the address that the caller uses has a tool of this name. */
export type HasTool = (name: string) => boolean;

/** Turns remedies into a call that this caller can send. The rules that would decide that call are asked first. */
@Injectable()
export class NextCalls {
  constructor(
    private readonly apps: Apps,
    private readonly releases: Releases,
  ) {}

  /**
   * The best remedy that the caller may make itself, or else a plan for the best that would be accepted.
   *
   * @param diagnosed the remedies may be for another app, which this one depends on
   */
  async for(
    diagnosed: FoundApp,
    remedies: Remedy[],
    call: CallContext,
    hasTool: HasTool,
  ): Promise<Pick<Finding, 'next' | 'objection'>> {
    const appId = remedies[0]?.appId ?? diagnosed.app.id;
    const found = appId === diagnosed.app.id ? diagnosed : await this.apps.find(call.scope, appId);
    if (found instanceof Refusal) return {};
    const open = openJob(found.app);
    if (open) {
      const wait = {
        tool: 'get_deployment',
        arguments: { id: open.id, waitSeconds: WAIT_SECONDS },
      };
      return hasTool(wait.tool) ? { next: wait } : {};
    }
    const calls = await Promise.all(remedies.map((remedy) => this.accepted(found, remedy, call)));
    const offers = [
      ...calls.map(({ direct }) => ({ next: direct })),
      ...calls.map(({ plan }, index) => ({ next: plan, objection: remedies[index]?.objection })),
    ];
    return offers.find(({ next }) => next && hasTool(next.tool)) ?? {};
  }

  /** Operations has judged what a repair would write. What is left to ask is whether the app can take a job. */
  private async accepted(
    found: FoundApp,
    { action, options, objection }: Remedy,
    { principal }: CallContext,
  ): Promise<{ direct?: NextCall; plan?: NextCall }> {
    const { app } = found;
    const request: ChangeRequest = {
      actor: actorOf(principal),
      at: new Date().toISOString(),
      jobId: '',
      protected: found.protected,
      parent: await this.apps.parentOf(app),
    };
    const earlier =
      action === 'rollback' ? await this.releases.toReturnTo(app, options.toJob) : undefined;
    const release = earlier?.release;
    const passes = (asked: ChangeRequest): boolean => {
      const decision = decideAction(app, { ...asked, ...options, action, release });
      // A repeat would run nothing.
      return !(decision instanceof Refusal) && !decision.outcome.repeat;
    };

    const isAgent = principal.type === 'agent';
    const { name, permission } = ACTION_OPERATIONS[action];
    const needsPlan = isAgent && (objection ?? untriedObjection(found, action));
    const mayAct = !authorize(principal, permission) && !needsPlan && passes(request);
    const mayPlan =
      isAgent &&
      !authorize(principal, requestPlan.permission) &&
      passes({ ...request, protected: false });
    return {
      direct: mayAct ? { tool: name, arguments: { app: app.id, ...options } } : undefined,
      plan: mayPlan ? planCall(app, action, options) : undefined,
    };
  }
}
