import { existsSync, fsyncSync } from 'node:fs';
import { rename, rm } from 'node:fs/promises';
import { setFlagsFromString } from 'node:v8';
import { PGlite } from '@electric-sql/pglite';
import { dataSourceOver } from './data-source.js';
import { Database } from './database.js';
import { EmbeddedPool } from './embedded-pool.js';

/** PGlite is shipped with `-F`, which turns fsync off. */
export const START_PARAMETERS = [
  ...PGlite.defaultStartParams.filter((parameter) => parameter !== '-F'),
  ...['wal_sync_method=fsync', 'search_path=public,bullmq'].flatMap((setting) => ['-c', setting]),
];

interface EmscriptenNodeFs {
  stream_ops: { fsync?: (stream: { nfd?: number }) => number };
}

/** The caller holds the folder's lock: PGlite takes none. */
export async function openEmbedded(folder: string): Promise<Database> {
  // Else V8 spends a quarter of the start on optimizing parts of PostgreSQL that run only then.
  setFlagsFromString('--wasm-tiering-budget=200000000');
  if (!existsSync(folder)) await initialize(folder);
  const session = await PGlite.create(folder, { startParams: START_PARAMETERS });
  enableFsync(session);
  return databaseOver(session);
}

/** @param session one that was started with `START_PARAMETERS`. Closing the database closes it. */
export async function databaseOver(session: PGlite): Promise<Database> {
  const pool = new EmbeddedPool(session);
  const source = await dataSourceOver(pool);
  return new Database(source, pool, () => source.destroy());
}

/** Made aside and then moved, so that an interrupted first start leaves no half-made database. */
async function initialize(folder: string): Promise<void> {
  const aside = `${folder}.new`;
  await rm(aside, { recursive: true, force: true });
  await (await PGlite.create(aside)).close();
  await rename(aside, folder);
}

/** Emscripten's file system has no fsync, and quietly succeeds without one. */
function enableFsync(session: PGlite): void {
  const { NODEFS } = session.Module as unknown as { NODEFS: EmscriptenNodeFs };
  NODEFS.stream_ops.fsync = ({ nfd }) => {
    if (nfd !== undefined) fsyncSync(nfd);
    return 0;
  };
}
