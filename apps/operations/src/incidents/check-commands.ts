import { Injectable } from '@nestjs/common';
import {
  createCheck,
  deleteCheck,
  type InputOf,
  type NewCheck,
  newNameRefusal,
  notFound,
  Refusal,
  updateCheck,
} from '#contracts';
import { changeCheck, MAX_CHECKS_PER_APP, secretsOf, settingsOf } from '#domain';
import { Vault } from '#secrets';
import { Checks, INCIDENTS, newId, OpenIncidents } from '#store';
import { EnvValues } from '../env/env-values.js';
import type { Execution } from '../execution/execution.js';
import { type Answer, Command } from '../execution/handlers.js';
import { openCheck, sealCheck } from './sealing.js';

@Injectable()
export class CheckCommands {
  constructor(
    private readonly checks: Checks,
    private readonly incidents: OpenIncidents,
    private readonly values: EnvValues,
    private readonly vault: Vault,
  ) {}

  @Command(createCheck)
  async create(
    { app, check }: InputOf<typeof createCheck>,
    execution: Execution,
  ): Answer<typeof createCheck> {
    const misleading = newNameRefusal(check.name);
    if (misleading) return misleading;
    const locked = await execution.lockApp(app);
    if (locked instanceof Refusal) return locked;
    const appId = locked.stream.state.id;
    const { total } = await this.checks.count(execution.scope, appId);
    if (total >= MAX_CHECKS_PER_APP) {
      return new Refusal('wrong-state', `An app has ${MAX_CHECKS_PER_APP} checks at most.`);
    }
    return this.save(execution, { id: newId('chk'), appId }, check);
  }

  @Command(updateCheck)
  async update(
    { id, changes }: InputOf<typeof updateCheck>,
    execution: Execution,
  ): Answer<typeof updateCheck> {
    execution.target = id;
    const stored = await this.checks.lock(execution.organizationId, id);
    if (!stored) return notFound('check');
    const before = openCheck(this.vault, stored);
    const check = newNameRefusal(changes.name, before.name) ?? changeCheck(before, changes);
    return check instanceof Refusal ? check : this.save(execution, stored, check);
  }

  @Command(deleteCheck)
  async delete(
    { id }: InputOf<typeof deleteCheck>,
    execution: Execution,
  ): Answer<typeof deleteCheck> {
    const stored = await this.checks.lock(execution.organizationId, id);
    const openId = stored && (await this.incidents.idOfCheck(id));
    const incident = openId && (await execution.lock(INCIDENTS, openId));
    execution.target = id;
    if (!stored) return notFound('check');
    execution.addDetail(`check: ${stored.settings.name}`);
    if (incident && incident.state.status === 'open')
      execution.append(incident, [{ type: 'incident.resolved', resolution: 'check-deleted' }]);
    execution.write(() => this.checks.delete(id));
    return {};
  }

  private save(
    execution: Execution,
    { id, appId }: { id: string; appId: string },
    check: NewCheck,
  ): { id: string } {
    const { organizationId } = execution;
    const sealed = sealCheck(this.vault, id, check);
    execution.write(() =>
      this.checks.save({ id, organizationId, appId, settings: settingsOf(check), sealed }),
    );
    // The app is sent the header, and may log it.
    execution.write(() =>
      this.values.remember(
        { id: appId, organizationId },
        secretsOf(check).map((value) => ({ value })),
      ),
    );
    return { id };
  }
}
