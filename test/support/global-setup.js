// A first start spends seconds on making the embedded database, so every test copies one made here:
// from its folder, or into memory from the tar file beside that.
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { PGlite } from '@electric-sql/pglite';
import { embeddedDatabase, migrate, migrateQueue } from '#store';

export default async function makeTemplate() {
  const folder = mkdtempSync(join(tmpdir(), 'belay-template-'));
  process.on('exit', () => rmSync(folder, { recursive: true, force: true }));
  const template = join(folder, 'database');

  const database = await (await embeddedDatabase()).openEmbedded(template);
  await migrate(database);
  await migrateQueue(database);
  await database.close();

  const session = await PGlite.create(template);
  const tar = await session.dumpDataDir('none');
  await session.close();
  writeFileSync(`${template}.tar`, Buffer.from(await tar.arrayBuffer()));
  process.env.TEST_TEMPLATE = template;
}
