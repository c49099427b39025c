import { resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { constants, runInThisContext } from 'node:vm';

/**
 * Imports outside jest's sandbox. Jest would load Nest, the Kubernetes client and PostgreSQL anew
 * for each test file, which takes longer than the tests. Node loads them once for each worker.
 */
const importOutside = (url: string) =>
  runInThisContext(`import(${JSON.stringify(url)})`, {
    importModuleDynamically: constants.USE_MAIN_CONTEXT_DEFAULT_LOADER,
  });

const fromDist = (path: string) => importOutside(pathToFileURL(resolve('dist', path)).href);

/** The global object that the built code sees. */
export const outerGlobal: typeof globalThis = runInThisContext('globalThis');

// One after another, because Node cannot `require` a module while it is importing it.
export const pglite: typeof import('@electric-sql/pglite') =
  await importOutside('@electric-sql/pglite');
export const service: typeof import('#service') = await fromDist('libs/service/src/index.js');
export const secrets: typeof import('#secrets') = await fromDist('libs/secrets/src/index.js');
export const settings: typeof import('#settings') = await fromDist('libs/settings/src/index.js');
export const store: typeof import('#store') = await fromDist('libs/store/src/index.js');
export const telemetry: typeof import('#telemetry') = await fromDist('libs/telemetry/src/index.js');
export const up: typeof import('../../../apps/cli/src/up/services.js') = await fromDist(
  'apps/cli/src/up/services.js',
);
export const env: typeof import('../../../apps/operations/src/env/env-values.js') = await fromDist(
  'apps/operations/src/env/env-values.js',
);
export const checks: typeof import('../../../apps/gateway/src/sso/member-checks.js') =
  await fromDist('apps/gateway/src/sso/member-checks.js');
export const admin: typeof import('../../../apps/cli/src/admin/admin-tasks.js') = await fromDist(
  'apps/cli/src/admin/admin-tasks.js',
);
export const inspection: typeof import('../../../apps/operations/src/runtimes/process/process-inspector.js') =
  await fromDist('apps/operations/src/runtimes/process/process-inspector.js');
