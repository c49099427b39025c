import { differencesBetween } from './differences.js';
import type { Snapshot, SpecObject } from './snapshot.js';
import { type Origin, stepsBetween } from './steps.js';

const snapshot = (objects: Record<string, SpecObject>, unread: string[] = []): Snapshot => ({
  objects,
  unread,
});
const pod = (...containers: object[]) => ({
  value: { spec: { template: { spec: { containers } } } },
});
const web = (container: object) =>
  snapshot({ 'deployment/web': pod({ name: 'web', ...container }) });
const service = (app: string) => ({ value: { spec: { selector: { app } } } });
const config = (data: object, more = {}): SpecObject => ({
  value: { data },
  implied: true,
  ...more,
});

const places = (from: Snapshot, to: Snapshot) =>
  differencesBetween(from, to).map(({ object, path }) => `${object} ${path}`.trim());

describe('what differs', () => {
  test('goes by the names in a list, and not by their order', () => {
    const [app, proxy] = [
      { name: 'web', image: 'web:1' },
      { name: 'proxy', image: 'proxy:1' },
    ];
    const from = snapshot({ 'deployment/web': pod(app, proxy) });
    const to = snapshot({ 'deployment/web': pod({ ...proxy, image: 'proxy:2' }, app) });
    expect(differencesBetween(from, to)).toMatchObject([
      { path: 'containers/proxy/image', from: { value: 'proxy:1' }, to: { value: 'proxy:2' } },
    ]);
  });

  test('is one line for an object that came or went', () => {
    const from = snapshot({ 'service/web': service('web') });
    expect(places(snapshot({}), from)).toEqual(['service/web']);
    expect(places(from, snapshot({ 'service/web': { ...service('web'), missing: true } }))).toEqual(
      ['service/web'],
    );
  });

  test('is nothing, if Belay has only just got the right to read a kind', () => {
    expect(places(snapshot({}, ['service']), snapshot({ 'service/web': service('web') }))).toEqual(
      [],
    );
  });

  test('is in the content of a ConfigMap that got a new name with it', () => {
    const from = snapshot({ 'configmap/settings-1a': config({ same: '1', other: '1' }) });
    const to = snapshot({ 'configmap/settings-2b': config({ same: '1', other: '2' }) });
    expect(places(from, to)).toEqual(['configmap/settings-2b data/other']);
  });

  test('leaves out the keys that only other apps use', () => {
    const shared = (value: string) =>
      snapshot({
        'configmap/all': config({ own: value, theirs: value }, { foreign: ['data/theirs'] }),
      });
    expect(places(shared('1'), shared('2'))).toEqual(['configmap/all data/own']);
  });
});

test.each([
  ['a variable', 'hidden', (value: string) => web({ env: [{ name: 'LEVEL', value }] })],
  [
    "a probe's header",
    'hidden',
    (value: string) =>
      web({ readinessProbe: { httpGet: { httpHeaders: [{ name: 'Authorization', value }] } } }),
  ],
  ['a Secret', 'hidden', (value: string) => snapshot({ 'secret/db': config({ password: value }) })],
  [
    'a key that feeds a variable',
    'hidden',
    (value: string) =>
      snapshot({
        'configmap/env': config({ LEVEL: value }, value === 'a' && { hidden: ['data/LEVEL'] }),
      }),
  ],
  [
    'a checksum',
    'hidden',
    (value: string) =>
      snapshot({
        'service/web': { value: { metadata: { annotations: { 'checksum/secret': value } } } },
      }),
  ],
  [
    'a manifest in an annotation',
    'hidden',
    (value: string) =>
      snapshot({
        'service/web': { value: { metadata: { annotations: { copy: `{"a":"${value}"}` } } } },
      }),
  ],
  [
    'a file',
    'lines',
    (value: string) => snapshot({ 'configmap/files': config({ 'app.conf': value }) }),
  ],
  ['an argument', 'text', (value: string) => web({ args: [value] })],
  ['a field that Belay does not know', 'text', (value: string) => web({ newField: value })],
  ['an image', 'name', (value: string) => web({ image: value })],
])('%s is shown as %s', (_case, visibility, withValue) => {
  expect(differencesBetween(withValue('a'), withValue('b'))).toMatchObject([
    { from: { visibility }, to: { visibility } },
  ]);
});

describe('writes are divided into changes', () => {
  const all = (value: string) =>
    snapshot({
      'configmap/settings': config({ file: value }),
      'service/web': service(value),
      'deployment/web': pod({ name: 'web', image: value }),
    });
  const by = (via: string, seconds: number): Origin => ({
    kind: 'outside',
    via,
    at: seconds * 1000,
  });
  const steps = (origins: Origin[], last?: { origin: Origin; objects: string[] }) =>
    stepsBetween(all('a'), all('b'), {
      originOf: (object) => origins[Object.keys(all('a').objects).indexOf(object)],
      last,
      now: 900_000,
    });

  test('of which one upgrade is one', () => {
    expect(steps([by('helm', 1), by('helm', 2), by('helm', 4)])).toMatchObject([
      { origin: { via: 'helm' }, objects: { length: 3 }, snapshot: all('b'), continues: false },
    ]);
  });

  test('by who made them and when, each with the spec that it led to', () => {
    const found = steps([by('helm', 500), by('kubectl-edit', 2), by('helm', 1)]);
    const specs = [all('a'), ...found.map((step) => step.snapshot)];
    expect(found.map((step, index) => places(specs[index]!, step.snapshot))).toEqual([
      ['deployment/web containers/web/image'],
      ['service/web selector/app'],
      ['configmap/settings data/file'],
    ]);
  });

  test("also within one object, where a job's write and somebody else's are seen at once", () => {
    const from = web({ image: 'a', args: ['-v'], env: [{ name: 'OLD', value: '1' }] });
    const to = web({ image: 'b', workingDir: '/b', env: [{ name: 'NEW', value: '1' }] });
    const found = stepsBetween(from, to, {
      originOf: (_object, differences) =>
        differences.every(({ path }) => /image|OLD/.test(path))
          ? { kind: 'job', applyId: 'job_1', at: 1000 }
          : by('kubectl-edit', 1),
      now: 1000,
    });
    expect(found).toMatchObject([{ origin: { kind: 'job' } }, { origin: { via: 'kubectl-edit' } }]);
    expect(found.map((step) => step.snapshot)).toEqual([
      web({ image: 'b', args: ['-v'], env: [] }),
      to,
    ]);
  });

  test('and what is parted from a job in that way continues no change', () => {
    const spec = (value: string) =>
      snapshot({
        'deployment/web': pod({ name: 'web', image: value, workingDir: value }),
        'service/web': service(value),
      });
    const found = stepsBetween(spec('a'), spec('b'), {
      originOf: (_object, [first]) =>
        first?.path.endsWith('image')
          ? { kind: 'job', applyId: 'job_1', at: 1000 }
          : by('kubectl-edit', 2),
      now: 2000,
    });
    expect(found.map(({ continues }) => continues)).toEqual([false, false, false]);
  });

  test("with the workload's last, of those that are seen at once", () => {
    const reversed = (spec: Snapshot) =>
      snapshot(Object.fromEntries(Object.entries(spec.objects).reverse()));
    const found = stepsBetween(reversed(all('a')), reversed(all('b')), {
      originOf: (object) => by(object, 1),
      now: 1000,
    });
    expect(found.at(-1)?.objects).toEqual(['deployment/web']);
  });

  test('and the rest of an upgrade joins its start, but a second write of an object does not', () => {
    const origins = [by('helm', 2), by('helm', 2), by('helm', 2)];
    const continued = (object: string) =>
      steps(origins, { origin: by('helm', 1), objects: [object] })[0]?.continues;
    expect([continued('secret/db'), continued('configmap/settings')]).toEqual([true, false]);
  });

  test("and an autoscaler's steps are folded, however far apart", () => {
    const scaled = (replicas: number) =>
      snapshot({ 'deployment/web': { value: { spec: { replicas } } } });
    const origin: Origin = { kind: 'autoscaler', via: 'kube-controller-manager', at: 0 };
    const last = { origin, objects: ['deployment/web'] };
    const originOf = () => ({ ...origin, at: 900_000 });
    expect(stepsBetween(scaled(2), scaled(3), { originOf, last, now: 900_000 })).toMatchObject([
      { continues: true },
    ]);
  });
});
