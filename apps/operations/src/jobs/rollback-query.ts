import { Injectable } from '@nestjs/common';
import { getRollback, type InputOf, Refusal } from '#contracts';
import { failedArtifacts, type Scope } from '#domain';
import { Apps, Releases } from '#store';
import { type Answer, Query } from '../execution/handlers.js';
import { Preparations } from '../repairs/preparations.js';

@Injectable()
export class RollbackQuery {
  constructor(
    private readonly apps: Apps,
    private readonly releases: Releases,
    private readonly preparations: Preparations,
  ) {}

  @Query(getRollback)
  async get({ app: ref }: InputOf<typeof getRollback>, scope: Scope): Answer<typeof getRollback> {
    const found = await this.apps.find(scope, ref);
    if (found instanceof Refusal) return found;
    const skipped = failedArtifacts(await this.preparations.history(found.app));
    const job = await this.releases.toReturnTo(found.app, undefined, skipped);
    return { target: job ? { version: job.release.version, toJob: job.id } : null };
  }
}
