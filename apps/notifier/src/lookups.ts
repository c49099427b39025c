import { Injectable } from '@nestjs/common';
import { type Message, Refusal } from '#contracts';
import { utcTime } from '#domain';
import { Settings } from '#settings';
import { Apps, AuditLog } from '#store';

const LAST_ACTIONS = 10;

/** What many messages need to have looked up. */
@Injectable()
export class Lookups {
  constructor(
    private readonly apps: Apps,
    private readonly audit: AuditLog,
    private readonly settings: Settings,
  ) {}

  async lastActions(organizationId: string, connectionId: string | undefined): Promise<string[]> {
    if (connectionId === undefined) return [];
    const actions: string[] = [];
    for (const call of await this.audit.lastCalls(organizationId, connectionId, LAST_ACTIONS)) {
      // A target that is no app's id is the agent's own text, which has passed no mask.
      const found = call.target ? await this.apps.find({ organizationId }, call.target) : undefined;
      const target = found && !(found instanceof Refusal) ? ` on ${found.path}` : '';
      const reason = call.reason ? ` (${call.reason})` : '';
      actions.push(`${utcTime(call.at)}: ${call.tool}${target}, ${call.outcome}${reason}`);
    }
    return actions;
  }

  async pathOf(organizationId: string, appId: string): Promise<string> {
    const found = await this.apps.find({ organizationId }, appId);
    return found instanceof Refusal ? appId : found.path;
  }

  link(label: string, path: string): Message['link'] {
    return { label, url: this.settings.publicUrl + path };
  }
}
