import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { Redis } from 'ioredis';
import type { ChainReport, DomainEvent, Recorded } from '#contracts';
import type { Belay } from '../support/belay.js';
import { readViews } from '../support/views.js';
import { eventually } from '../support/wait.js';
import type { Alerts } from './alerts.js';
import type { ClusterEvidence } from './cluster/cluster.js';
import { diaryOf } from './process-apps.js';
import type { Stage } from './stage.js';

export type StoredEvent = Recorded<DomainEvent> & { streamId: string; callId: string };

interface AuditRow {
  connectionId: string | null;
  tool: string;
  target: string | null;
  reason: string | null;
  jobId: string | null;
  count: number;
}

export type Evidence = Awaited<ReturnType<typeof gather>> & {
  crashes: string[];
  cluster?: ClusterEvidence;
};

/** All that the clients, the store, the apps and the mail server have to say, once all is quiet. */
export async function gather(stage: Stage, alerts: Alerts) {
  const { belay, processApps, journal } = stage;
  const sql = (text: string) => belay.shape.sql(text);
  // A service may still be waiting on a connection that the last fault silenced.
  const chain: ChainReport = await eventually(() => belay.owner.post('/audit/verify'));
  const heard = await alerts.gather();
  const events: StoredEvent[] = (
    await sql(`
      SELECT data || jsonb_build_object(
        'type', type, 'actor', actor, 'at', at, 'streamId', stream_id, 'callId', call_id) AS event
      FROM events ORDER BY stream_id, version`)
  ).map(({ event }) => event);
  const audit: AuditRow[] = await sql(
    `SELECT connection_id AS "connectionId", tool, target, reason, job_id AS "jobId", count FROM audit`,
  );
  const texts = {
    'the database': await databaseText(stage),
    Redis: await redisText(belay),
    "Belay's log": belay.log,
    'a mail': JSON.stringify(belay.mailbox.mails),
  };

  const live = await readViews(sql);
  const rebuild = await stage.admin('rebuild-views');
  const views = {
    live,
    rebuilt: await readViews(sql),
    failure: rebuild.code === 0 ? undefined : rebuild.output,
  };

  const apps = processApps.map(({ id }, index) => ({
    id,
    events: events.filter(({ streamId }) => streamId === id),
    diary: readFileSync(diaryOf(belay, index), 'utf8')
      .trimEnd()
      .split('\n')
      .map((line) => line.split(' ')),
  }));
  return {
    journal,
    events,
    apps,
    audit,
    chain,
    views,
    texts,
    alerts: heard,
    mails: belay.mailbox.mails,
  };
}

async function databaseText(stage: Stage) {
  const file = join(stage.belay.folder, 'backup.gz');
  await stage.admin('backup', file);
  return gunzipSync(readFileSync(file)).toString();
}

async function redisText(belay: Belay) {
  const redis = new Redis(belay.shape.redis!.url);
  await redis.config('SET', 'rdbcompression', 'no');
  const keys = await redis.keys('*');
  const values = await Promise.all(keys.map((key) => redis.dumpBuffer(key)));
  redis.disconnect();
  return [...keys, ...values].join();
}
