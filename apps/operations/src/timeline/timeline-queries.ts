import { Injectable } from '@nestjs/common';
import { type InputOf, listChanges, Refusal, timeOf } from '#contracts';
import type { Scope } from '#domain';
import { Apps, Changes, Timelines } from '#store';
import { type Answer, Query } from '../execution/handlers.js';
import { ChangeViews } from './change-views.js';
import { TimelineRecorder } from './timeline-recorder.js';

const DIFFERENCES_SHOWN = 30;

@Injectable()
export class TimelineQueries {
  constructor(
    private readonly apps: Apps,
    private readonly changes: Changes,
    private readonly timelines: Timelines,
    private readonly recorder: TimelineRecorder,
    private readonly views: ChangeViews,
  ) {}

  @Query(listChanges)
  async list(
    { app: ref, since, ...page }: InputOf<typeof listChanges>,
    scope: Scope,
  ): Answer<typeof listChanges> {
    const found = ref === undefined ? undefined : await this.apps.find(scope, ref);
    if (found instanceof Refusal) return found;
    if (found) await this.recorder.catchUp(found.app);

    const filter = { appId: found?.app.id, since: since ? timeOf(since, Date.now()) : undefined };
    const { items: rows, next } = await this.changes.list(scope, { ...page, ...filter });
    const views = await this.views.of(rows, scope, { most: DIFFERENCES_SHOWN });
    const notSeen = await this.timelines.notSeen(scope, filter.appId);
    return {
      items: found
        ? views
        : views.map((view, index) => ({ ...view, appPath: rows[index]?.appPath })),
      next,
      notSeen: notSeen.length > 0 ? notSeen : undefined,
    };
  }
}
