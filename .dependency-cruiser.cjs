const SET_UP = ['contracts', 'settings'];

/** Which libs each lib may import. docs/architecture.md gives the reasons. */
const LIBS = {
  contracts: [],
  domain: ['contracts'],
  settings: ['contracts'],
  store: [...SET_UP, 'domain', 'telemetry'],
  secrets: SET_UP,
  telemetry: SET_UP,
  queue: SET_UP,
  rpc: [...SET_UP, 'telemetry'],
  service: [...SET_UP, 'store', 'secrets', 'telemetry', 'queue'],
};

const TESTS = '^test/|\\.test\\.tsx?$|/testing/';

const RUNTIMES = '^apps/operations/src/runtimes/';

const forbid = (name, from, to) => ({
  name,
  severity: 'error',
  from: { pathNot: TESTS, ...from },
  to,
});

module.exports = {
  forbidden: [
    forbid('no-cycles', {}, { circular: true }),
    forbid('no-unresolved', {}, { couldNotResolve: true }),
    forbid('no-test-code', {}, { path: TESTS, pathNot: 'node_modules' }),
    forbid(
      'no-dev-dependencies',
      { pathNot: `${TESTS}|^apps/console/` },
      { dependencyTypes: ['npm-dev'], dependencyTypesNot: ['type-only'] },
    ),
    forbid('libs-know-no-app', { path: '^libs/' }, { path: '^apps/' }),
    ...Object.entries(LIBS).map(([lib, allowed]) =>
      forbid(
        `layer-${lib}`,
        { path: `^libs/${lib}/` },
        { path: '^libs/', pathNot: `^libs/(${[lib, ...allowed].join('|')})/` },
      ),
    ),
    forbid(
      'libs-by-their-index',
      { path: '^((?:apps|libs)/[^/]+)/', pathNot: `${TESTS}|^apps/console/` },
      { path: '^libs/', pathNot: '^$1/|^libs/[^/]+/src/index\\.ts$' },
    ),
    forbid(
      'contracts-need-only-zod',
      { path: '^libs/contracts/' },
      { pathNot: '^libs/|node_modules/zod/' },
    ),
    forbid('domain-is-pure', { path: '^libs/domain/' }, { pathNot: '^libs/' }),
    forbid(
      'apps-stay-apart',
      { path: '^apps/(?!cli/)([^/]+)/' },
      { path: '^apps/', pathNot: '^apps/$1/' },
    ),
    forbid(
      'cli-loads-apps-late',
      { path: '^apps/cli/' },
      { path: '^apps/(?!cli/)', dynamic: false, dependencyTypesNot: ['type-only'] },
    ),
    // Importing a `main.ts` starts its program.
    forbid(
      'only-cli-runs-services',
      { pathNot: `${TESTS}|^apps/cli/src/server-commands\\.ts$` },
      { path: '^apps/[^/]+/src/(up/)?main\\.ts$' },
    ),
    forbid(
      'runtimes-behind-the-seam',
      { path: '^apps/', pathNot: `${TESTS}|${RUNTIMES}` },
      { path: `${RUNTIMES}[^/]+/` },
    ),
    forbid(
      'runtimes-stay-apart',
      { path: `${RUNTIMES}([^/]+)/` },
      { path: `${RUNTIMES}[^/]+/`, pathNot: `${RUNTIMES}$1/` },
    ),
    // The rest of the contracts would bring zod and every schema into the console's bundle.
    forbid(
      'console-knows-only-job-words',
      { path: '^apps/console/' },
      { path: '^libs/', pathNot: '^libs/contracts/src/jobs/words\\.ts$' },
    ),
  ],
  options: {
    doNotFollow: { path: 'node_modules' },
    tsPreCompilationDeps: true,
    tsConfig: { fileName: 'tsconfig.json' },
    enhancedResolveOptions: {
      exportsFields: ['exports'],
      conditionNames: ['belay-source', 'import', 'node', 'types', 'default'],
    },
  },
};
