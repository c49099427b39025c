import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { PostgresServer } from '../support/postgres.js';
import { belayUp, expectToWork, own } from './support/owned.js';

const NODE_OPTIONS = `--import=${pathToFileURL('test/fixtures/as-on-alpine.mjs').href}`;

test('without glibc Belay works on PostgreSQL, and says why the embedded database cannot', async () => {
  const { url } = own(await PostgresServer.create());
  const belay = await belayUp({ NODE_OPTIONS, DATABASE_URL: url });
  await expectToWork(belay);
  for (const command of [['migrate'], ['backup', join(belay.folder, 'backup.gz')]]) {
    expect(await belay.cli(['admin', ...command])).toMatchObject({ code: 0 });
  }

  expect(await belay.cli(['up'], { DATABASE_URL: undefined })).toMatchObject({
    code: 1,
    output: expect.stringMatching(/^belay: [^\n]+ needs glibc[^\n]+DATABASE_URL[^\n]*\n$/),
  });
});
