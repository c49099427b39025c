import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import type { DomainEvent } from '#contracts';

export const FOLDER = 'test/dumps';

/** They guard nothing but the made-up values in these dumps. */
export const DUMP_KEYS = {
  BELAY_ENCRYPTION_KEY: 'the encryption key of the test dumps',
  BELAY_INTEGRATIONS_KEY: 'the integrations key of the test dumps',
};
export const DUMP_SECRET = 'sealed-in-the-dump';

/** The compiler refuses this list while it lacks a type. `scenes.ts` must then make one happen. */
const EVENT_TYPES: Record<DomainEvent['type'], true> = {
  'app.created': true,
  'app.deleted': true,
  'app.updated': true,
  'billing.configured': true,
  'billing.lapsed': true,
  'billing.renewed': true,
  'build.configured': true,
  'connection.change-counted': true,
  'connection.created': true,
  'connection.freeze-lifted': true,
  'connection.frozen': true,
  'connection.resumed': true,
  'connection.revoked': true,
  'connection.suspended': true,
  'connection.updated': true,
  'env.changed': true,
  'env.marked': true,
  'incident.acknowledged': true,
  'incident.answered': true,
  'incident.escalated': true,
  'incident.opened': true,
  'incident.resolved': true,
  'job.accepted': true,
  'job.began': true,
  'job.built': true,
  'job.ended': true,
  'job.stepped': true,
  'job.turned-back': true,
  'job.witnessed': true,
  'plan.approved': true,
  'plan.dismissed': true,
  'plan.ended': true,
  'plan.reminded': true,
  'plan.replaced': true,
  'plan.requested': true,
  'plan.stepped': true,
  'preview.created': true,
  'preview.extended': true,
  'previews.configured': true,
  'release.changed': true,
  'wallet.charged': true,
  'wallet.opened': true,
  'wallet.topped-up': true,
  'workload.lost': true,
  'workload.seen': true,
};

/** One for each release. A released one is never made again. */
export const dumps = () =>
  readdirSync(FOLDER)
    .filter((name) => name.endsWith('.jsonl.gz'))
    .map((name) => join(FOLDER, name));

/** Holds what the API of the release that made the dump answered, once it had restored that. */
export const answersFileOf = (dump: string) => dump.replace('.jsonl.gz', '.answers.json.gz');

export function eventTypesMissingFrom(files: string[]) {
  const held = files
    .flatMap((file) => gunzipSync(readFileSync(file)).toString().trimEnd().split('\n'))
    .map((line) => JSON.parse(line))
    .filter(({ table }) => table === 'events')
    .flatMap(({ columns, rows }) => rows.map((row: string[]) => row[columns.indexOf('type')]));
  return Object.keys(EVENT_TYPES).filter((type) => !held.includes(type));
}
