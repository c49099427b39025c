import { spawnSync } from 'node:child_process';
import fc from 'fast-check';
import { Refusal } from '#contracts';
import type { App } from '../apps/app.js';
import { Given, PERSON } from '../testing/given.js';
import { releaseOf, releaseOfImage } from './versions.js';

const SEED = { seed: 20_261_226, numRuns: 200 };
const DIGEST = `sha256:${'a'.repeat(64)}`;
const REPOSITORY = 'registry.test:5000/shop/web';

const withImage = (image: string) =>
  ({ runtime: { kind: 'kubernetes' }, release: releaseOfImage(image) }) as App;

const awkward = fc.string({
  unit: fc.constantFrom(...'aB1./:@-~^ \n$;{*\\'.split(''), 'refs/', DIGEST, REPOSITORY),
  maxLength: 6,
});

describe('a version', () => {
  test.each([
    [`${REPOSITORY}:1`, '2.0', `${REPOSITORY}:2.0`],
    [REPOSITORY, DIGEST, `${REPOSITORY}@${DIGEST}`],
    [`${REPOSITORY}:1@${DIGEST}`, '2', `${REPOSITORY}:2`],
    [`${REPOSITORY}:1`, `2@${DIGEST}`, `${REPOSITORY}:2@${DIGEST}`],
    [`${REPOSITORY}:1`, `${REPOSITORY}:3`, `${REPOSITORY}:3`],
    ['nginx', 'nginx', 'nginx:nginx'],
  ])('of %s, %s is %s', (image, version, artifact) => {
    expect(releaseOf(withImage(image), version)).toMatchObject({ artifact });
  });

  test.each(['other.test/web:1', 'nginx:1', '-x', '../x', '', undefined])(
    '%s is no tag',
    (version) => {
      expect(releaseOf(withImage(`${REPOSITORY}:1`), version)).toMatchObject({
        reason: 'version-invalid',
      });
    },
  );

  test("never leads out of the app's image repository", () => {
    fc.assert(
      fc.property(awkward, (version) => {
        const release = releaseOf(withImage(`${REPOSITORY}:1`), version);
        fc.pre(!(release instanceof Refusal));
        expect(release?.artifact).toMatch(
          /^registry\.test:5000\/shop\/web(:\w[\w.-]*)?(@sha256:a{64})?$/,
        );
      }),
      SEED,
    );
  });

  test('is never an option, a path or an expression to git', () => {
    const { app } = Given.runningVersion('v1');
    fc.assert(
      fc.property(awkward, (version) => {
        fc.pre(!(releaseOf(app, version) instanceof Refusal));
        expect(version).not.toMatch(/^[-./]|^refs\/|\.\.|@\{|^@$|[:~^\s*\\]/);
      }),
      SEED,
    );
  });

  test.each([
    '@shop/web@1.2.0',
    '#41-fix',
    'fix/(a),b&c',
    '+1',
    'a/-b',
    '🚀',
    'RELEASE_HEAD',
    'x./y',
  ])('%s is a name to git', (version) => {
    expect(releaseOf(Given.runningVersion('v1').app, version)).toMatchObject({ version });
  });

  test.each(['@', 'HEAD', 'FETCH_HEAD', 'main@{1}', '-x', 'a\0', '\ud800', ''])(
    '%j is not',
    (version) => {
      expect(releaseOf(Given.runningVersion('v1').app, version)).toBeInstanceOf(Refusal);
    },
  );

  test('is otherwise whatever git allows', () => {
    const { app } = Given.runningVersion('v1');
    const unit = fc.constantFrom(...'aé#@{}./-!$;%"?[ '.split(''), 'a', '.lock');
    fc.assert(
      fc.property(fc.string({ unit, maxLength: 4 }), (version) => {
        fc.pre(version !== '@' && !version.startsWith('-'));
        const { status } = spawnSync('git', ['check-ref-format', `refs/tags/${version}`]);
        expect(releaseOf(app, version) instanceof Refusal).toBe(status !== 0);
      }),
      SEED,
    );
  });
});

describe('a deploy', () => {
  test('is on the record only once it is built', () => {
    const given = Given.runningVersion('v1');
    given.deploy('v2');
    expect(given.app.release?.version).toBe('v1');
    expect(given.builds().app.release?.version).toBe('v2');
  });

  test('repeats only with the same version', () => {
    const given = Given.runningVersion('v1');
    given.deploy('v2');
    given.builds().settles();
    expect([given.deploy('v2'), given.deploy('v3')]).toMatchObject([
      { repeat: true },
      { repeat: false },
    ]);
  });

  test('that fails to build leaves a stopped app stopped', () => {
    const given = Given.runningVersion('v1');
    given.act('stop');
    given.settles().deploy('v2');
    expect(given.crashes().app).toMatchObject({ state: 'stopped', job: { status: 'failed' } });
  });

  test('of an app that was down is kept though it crashes too', () => {
    const given = Given.runningVersion('v1');
    given.deploy('v2');
    expect(given.builds().begins(true).crashes().app).toMatchObject({
      release: { version: 'v2' },
      job: { status: 'failed' },
    });
  });

  test('that is cancelled, or cut short by a stop, at any step leaves the version that ran', () => {
    const steps = [
      (given: Given) => given.report({ type: 'building' }),
      (given: Given) => given.builds(),
      (given: Given) => given.begins(),
      (given: Given) => given.report({ type: 'applied' }),
    ];
    for (let taken = 0; taken <= steps.length; taken++) {
      for (const state of ['running', 'stopped']) {
        const given = Given.runningVersion('v1');
        given.deploy('v2');
        for (const step of steps.slice(0, taken)) step(given);
        if (state === 'running') given.cancel();
        else given.act('stop', PERSON);
        expect({ taken, ...given.settles().app }).toMatchObject({
          taken,
          state,
          release: { version: 'v1' },
          job: { endedAt: expect.any(String) },
        });
      }
    }
  });
});
