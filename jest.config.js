// The suites that are slow, or need more than Node (a cluster, a browser), run only when named.
const suite = process.env.TEST_SUITE;

/** @type {import('jest').Config} */
export default {
  roots: suite ? [`test/${suite}`] : ['apps', 'libs', 'test/docs', 'test/integration', 'test/e2e'],
  testMatch: ['**/*.test.ts'],
  globalSetup: './test/support/global-setup.js',
  // Some tests on the cluster run five at a time, on cores that other suites use too.
  testTimeout: suite === 'k8s' ? 240_000 : 90_000,
  // Most of an end-to-end test is waiting for real processes, so files overlap even on two cores.
  // As services, each file starts six of them.
  maxWorkers: process.env.TEST_DATABASE_URL ? 2 : 3,
  extensionsToTreatAsEsm: ['.ts'],
  moduleNameMapper: {
    '^#([a-z]+)$': '<rootDir>/libs/$1/src/index.ts',
    '^(\\.{1,2}/.*)\\.js$': '$1',
    '^path-to-regexp$': '<rootDir>/node_modules/path-to-regexp',
  },
  transform: {
    '\\.ts$': [
      '@swc/jest',
      {
        jsc: {
          target: 'es2023',
          parser: { syntax: 'typescript', decorators: true },
          transform: {
            legacyDecorator: true,
            decoratorMetadata: true,
            useDefineForClassFields: false,
          },
        },
      },
    ],
  },
};
