import { Injectable } from '@nestjs/common';
import sql from 'sql-template-tag';
import type { Health, HelmRevision, LostOverride } from '#contracts';
import type { App, ConfigUse, LastChange, Origin, Proof, Scope } from '#domain';
import { appInScope } from '../apps/scope.js';
import { Database } from '../database/database.js';
import { andIf, json } from '../database/fragments.js';
import { prepared } from '../database/prepared.js';
import type { Owned } from '../events/stream.js';

export interface TimelineState {
  /** The latest change that was not an autoscaler's. Health and the proof are its result. */
  changeId: string;
  healthAfter: Health;
  proof: Proof;
  /** Until a spec has proved good: the last one under which the app worked at all. */
  workedSpecId?: string;
  /** The very latest change, which a further write may belong to. */
  last?: LastChange & { id: string };
  /** The latest of Belay's own applies that has its change. */
  applyId?: string;
  /** By kind, how far the reader of the spec had followed the runtime. One that is behind records nothing. */
  versions: Record<string, number>;
  config: ConfigUse[];
  /** What the spec lacks, and why. */
  notSeen: string[];
  /** When the spec last differed, in epoch milliseconds. */
  readAt: number;
  /** How many overrides the app may have. */
  overrides?: number;
  /** A keyed HMAC of the addresses and the references, which tells when to write them again. */
  links: string;
}

/** Where an app's timeline stands. */
export interface TimelineHead {
  version: number;
  specId: string;
  state: TimelineState;
  sealedReferences: string;
  /** The last good spec. */
  goodSpecId: string | null;
  goodAt: Date | null;
}

/** One with the id of an earlier change continues that. */
export interface NewChange {
  id: string;
  /** A `baseline` is the spec as Belay first saw it, and is in no list. */
  kind: Origin['kind'] | 'baseline';
  at: Date;
  via: string | null;
  jobId: string | null;
  fromSpec: string | null;
  toSpec: string;
  release?: HelmRevision | null;
  overwrote?: LostOverride[];
}

export interface TimelineUpdate extends Pick<
  TimelineHead,
  'specId' | 'state' | 'sealedReferences'
> {
  /** Keyed HMACs of the addresses that the app serves. */
  addresses: string[];
  specs: { id: string; sealed: string }[];
  changes: NewChange[];
  /** The spec in effect was good, and no longer is. */
  takesBack: boolean;
  /** Writes whatever must be committed with it. */
  alongside: () => Promise<void>;
}

/** Each app's specs, and where its timeline stands. These are no events: they expire. */
@Injectable()
export class Timelines {
  constructor(private readonly database: Database) {}

  /** Both as of one moment. Undefined once the app is deleted. */
  async find({
    id,
    organizationId,
  }: Owned): Promise<{ app: App; head?: TimelineHead } | undefined> {
    const row = await this.database.row<{ app: App } & (TimelineHead | { version: null })>(
      prepared(sql`
      SELECT apps.state AS app, timelines.version, spec_id AS "specId", timelines.state,
        sealed_references AS "sealedReferences", good.id AS "goodSpecId", good_at AS "goodAt"
      FROM apps LEFT JOIN timelines ON timelines.app_id = apps.id
      LEFT JOIN LATERAL (
        SELECT id, good_at FROM specs WHERE specs.app_id = apps.id AND good_at IS NOT NULL
        ORDER BY good_at DESC LIMIT 1) AS good ON true
      WHERE apps.id = ${id} AND apps.organization_id = ${organizationId}`),
    );
    if (!row) return undefined;
    const { app, ...head } = row;
    return head.version === null ? { app } : { app, head };
  }

  spec(
    { id: appId, organizationId }: Owned,
    id: string,
  ): Promise<{ sealed: string; good: boolean } | undefined> {
    return this.database.row(
      prepared(sql`
      SELECT sealed, good_at IS NOT NULL AS good FROM specs
      WHERE app_id = ${appId} AND id = ${id} AND organization_id = ${organizationId}`),
    );
  }

  /** What the timelines of one app, or of all in the scope, lack. Ten things at most. */
  async notSeen(scope: Scope, appId?: string): Promise<string[]> {
    const rows = await this.database.rows<{ words: string }>(sql`
      SELECT DISTINCT words FROM timelines JOIN apps ON apps.id = app_id,
        jsonb_array_elements_text(timelines.state -> 'notSeen') AS words
      WHERE ${appInScope(scope)} ${andIf(appId, (id) => sql`app_id = ${id}`)} ORDER BY words LIMIT 10`);
    return rows.map(({ words }) => words);
  }

  /** The apps of an organization that serve any of these addresses. */
  serving(
    organizationId: string,
    addresses: string[],
  ): Promise<{ appId: string; addresses: string[] }[]> {
    return this.database.rows(sql`
      SELECT app_id AS "appId", addresses FROM timelines
      WHERE organization_id = ${organizationId} AND addresses && ${addresses}::text[] ORDER BY app_id`);
  }

  /**
   * Any replica may write a timeline, so this writes nothing if another has since `head` was read.
   *
   * @returns whether it wrote
   */
  save(app: Owned, head: TimelineHead | undefined, update: TimelineUpdate): Promise<boolean> {
    return this.database.transaction(async () => {
      if (!(await this.advance(app, head?.version ?? 0, update))) return false;
      const { id: appId, organizationId } = app;
      const { specId, state, specs, changes } = update;
      for (const { id, sealed } of specs) {
        await this.database.write(sql`
          INSERT INTO specs (app_id, id, organization_id, sealed)
          VALUES (${appId}, ${id}, ${organizationId}, ${sealed}) ON CONFLICT DO NOTHING`);
      }
      for (const {
        id,
        kind,
        at,
        via,
        jobId,
        fromSpec,
        toSpec,
        release,
        overwrote = [],
      } of changes) {
        await this.database.write(sql`
          INSERT INTO changes (id, organization_id, app_id, kind, at, via, job_id, from_spec, to_spec, release, overwrote)
          VALUES (${id}, ${organizationId}, ${appId}, ${kind}, ${at.toISOString()}, ${via}, ${jobId}, ${fromSpec}, ${toSpec},
            ${release ? json(release) : null}, ${json(overwrote)})
          ON CONFLICT (id) DO UPDATE
          SET to_spec = excluded.to_spec, via = excluded.via, steps = changes.steps + 1,
            release = coalesce(changes.release, excluded.release), overwrote = changes.overwrote || excluded.overwrote,
            at = CASE excluded.kind WHEN 'autoscaler' THEN excluded.at ELSE changes.at END`);
      }
      await update.alongside();
      const { good } = state.proof;
      await this.database.write(sql`
        UPDATE changes SET health_after = ${state.healthAfter}, good = ${good}
        WHERE id IN (${state.changeId}, ${state.last?.id ?? ''})`);
      if (good) {
        await this.database.write(sql`
          UPDATE specs SET good_at = ${new Date().toISOString()} WHERE app_id = ${appId} AND id = ${specId}`);
      } else if (update.takesBack) {
        // That covers an autoscaler's steps, which were good only because the spec before them was.
        await this.database.write(sql`
          UPDATE specs SET good_at = NULL
          WHERE app_id = ${appId} AND good_at > ${new Date(state.proof.since).toISOString()}`);
      }
      return true;
    });
  }

  /** For when something that the proof depends on has changed, and the app itself has not. */
  reconsider(appId: string): void {
    this.database.announce('timelines', appId);
  }

  /** The lock on the app keeps it from being deleted meanwhile, which would leave these rows behind. */
  private async advance(
    { id, organizationId }: Owned,
    version: number,
    update: TimelineUpdate,
  ): Promise<boolean> {
    const { specId, state, addresses, sealedReferences } = update;
    const written = await this.database.row(sql`
      INSERT INTO timelines (app_id, organization_id, version, spec_id, state, addresses, sealed_references)
      SELECT id, organization_id, ${version + 1}, ${specId}, ${json(state)}, ${addresses}::text[], ${sealedReferences}
      FROM apps WHERE id = ${id} AND organization_id = ${organizationId} FOR KEY SHARE
      ON CONFLICT (app_id) DO UPDATE
      SET version = excluded.version, spec_id = excluded.spec_id, state = excluded.state,
        addresses = excluded.addresses, sealed_references = excluded.sealed_references
      WHERE timelines.version = ${version}
      RETURNING version`);
    return written !== undefined;
  }
}
