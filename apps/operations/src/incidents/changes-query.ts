import { Injectable } from '@nestjs/common';
import { type ChangeView, type InputOf, listIncidentChanges, Refusal } from '#contracts';
import { RECENT_MS, type Scope, SLACK_MS, spanOf } from '#domain';
import { Changes, Incidents } from '#store';
import { type Answer, Query } from '../execution/handlers.js';
import { ChangeViews } from '../timeline/change-views.js';

const SUSPECTS = 3;
/** Some change nothing, as a restart does, and are no suspects. */
const READ_BEFORE = 10;
const READ_DURING = 50;

@Injectable()
export class ChangesQuery {
  constructor(
    private readonly incidents: Incidents,
    private readonly changes: Changes,
    private readonly views: ChangeViews,
  ) {}

  @Query(listIncidentChanges)
  async list(
    { id, suspectsOnly }: InputOf<typeof listIncidentChanges>,
    scope: Scope,
  ): Answer<typeof listIncidentChanges> {
    const incident = await this.incidents.find(scope, id);
    if (incident instanceof Refusal) return incident;
    const showing = { most: suspectsOnly ? 5 : 20 };
    const read = async (
      since: Date,
      before: Date | undefined,
      limit: number,
    ): Promise<ChangeView[]> => {
      const filter = {
        appId: incident.appId,
        since,
        before,
        limit,
        withoutAutoscaler: true,
      } as const;
      return this.views.of((await this.changes.list(scope, filter)).items, scope, showing);
    };

    // What came once the incident was open is an answer to it, however soon.
    const began = Math.min(
      Date.parse(incident.failingSince) + SLACK_MS,
      Date.parse(incident.openedAt),
    );
    const earlier = await read(new Date(began - RECENT_MS), new Date(began), READ_BEFORE);
    return {
      suspects: earlier.filter(({ differences }) => differences.length > 0).slice(0, SUSPECTS),
      during: suspectsOnly ? [] : await read(new Date(began), spanOf(incident).until, READ_DURING),
    };
  }
}
