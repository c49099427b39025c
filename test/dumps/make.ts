// Writes this version's dump, and its answers: `npm run dump`.
import { copyFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { VERSION } from '#settings';
import { embeddedDatabase } from '#store';
import { Belay } from '../support/belay.js';
import { allAnswers } from './answers.js';
import { answersFileOf, DUMP_KEYS, eventTypesMissingFrom, FOLDER } from './dumps.js';
import { APPENDED, PLAYED } from './scenes.js';

const dump = join(FOLDER, `${VERSION}.jsonl.gz`);
const shape = { server: null, migrated: false };

const belay = new Belay();
try {
  await belay.open(DUMP_KEYS, shape);
  for (const scene of PLAYED) await scene(belay);
  await belay.owner.post('/audit/verify');
  await belay.stop();

  const database = await (await embeddedDatabase()).openEmbedded(join(belay.folder, 'database'));
  for (const scene of APPENDED) await scene(belay, database);
  await database.close();

  const made = join(belay.folder, 'dump.jsonl.gz');
  const { code, output } = await belay.cli(['admin', 'backup', made]);
  if (code !== 0) throw new Error(output);
  const missing = eventTypesMissingFrom([made]);
  if (missing.length > 0) throw new Error(`No scene makes ${missing.join(', ')} happen.`);
  copyFileSync(made, dump);
} finally {
  await belay.close();
}

const restored = new Belay();
try {
  await restored.prepare(DUMP_KEYS, shape);
  await restored.cli(['admin', 'restore', dump]);
  await restored.start();
  await restored.signIn();
  writeFileSync(answersFileOf(dump), gzipSync(JSON.stringify(await allAnswers(restored))));
} finally {
  await restored.close();
}
