import { Given, PERSON } from '../testing/given.js';
import { envProblems } from './problems.js';
import { editRefusal } from './rules.js';

const KIB_64 = 'x'.repeat(65_536);

test.each<[string, Record<string, string | null>]>([
  ['name-invalid', { 'a-b': 'x' }],
  ['name-invalid', { constructor: 'x' }],
  ['name-invalid', { ['__proto__']: 'x' }],
  ['name-invalid', { '1ST': 'x' }],
  ['name-invalid', { 'A\n': null }],
  ['name-invalid', { ['A'.repeat(65)]: 'x' }],
  ['empty-change', {}],
  ['name-reserved', { PORT: '1' }],
  ['name-reserved', { BELAY_ANYTHING: null }],
  ['value-too-large', { A: `${KIB_64}x` }],
  ['value-invalid', { A: 'a\0b' }],
  ['env-too-large', Object.fromEntries(Array.from({ length: 1001 }, (_, n) => [`N${n}`, '']))],
])('%s is refused, for people too (case %#)', (reason, values) => {
  const given = new Given();
  expect(given.set(values, PERSON)).toMatchObject({ reason, retry: 'never' });
  expect(given.app.env.version).toBe(0);
});

test('a name cannot be both set and removed', () => {
  const set = [{ name: 'A', valueId: 'v', bytes: 1, wellFormed: true }];
  expect(editRefusal(new Given().app.env, { set, remove: ['A'], byAgent: true })).toMatchObject({
    reason: 'name-repeated',
    details: { names: ['A'] },
  });
});

test.each([
  'PATH',
  'LD_PRELOAD',
  'NODE_OPTIONS',
  'HTTPS_PROXY',
  'PYTHONPATH',
  '_JAVA_OPTIONS',
  'RUBYOPT',
  'BASH_ENV',
  'SSL_CERT_FILE',
])('%s is for people only', (name) => {
  expect(new Given().set({ [name]: 'x' })).toMatchObject({ reason: 'name-reserved' });
  expect(new Given().set({ [name]: 'x' }, PERSON)).toMatchObject({ set: [name] });
});

test.each(['NODE_ENV', 'DATA_PATH', 'PROXY_TIMEOUT', 'PORTAL', 'OLD_VALUE', 'A'.repeat(64)])(
  '%s is for anybody',
  (name) => {
    expect(new Given().set({ [name]: KIB_64 })).toMatchObject({ set: [name] });
  },
);

test('the size limit is on the app, not on the call', () => {
  const given = new Given();
  const big = (from: number, count: number) =>
    Object.fromEntries(Array.from({ length: count }, (_, n) => [`V${from + n}`, KIB_64]));
  expect(given.set(big(0, 15))).toMatchObject({ envVersion: 1 });
  expect(given.set(big(15, 1))).toMatchObject({ reason: 'env-too-large' });
  expect(given.set({ ...big(15, 1), V0: null })).toMatchObject({ envVersion: 2 });
});

test('setting the value that is stored is a change like any other', () => {
  expect(Given.running({ A: 'a' }).set({ A: 'a' })).toMatchObject({
    set: ['A'],
    envVersion: 2,
    job: { kind: 'env' },
  });
});

describe('a name with lower case', () => {
  const name = 'ConnectionStrings__Default';

  test('is made by a person, and then an agent can change and remove it', () => {
    const given = new Given();
    expect(given.set({ [name]: 'a' })).toMatchObject({ reason: 'name-invalid' });
    expect(given.set({ [name]: 'a' }, PERSON)).toMatchObject({ set: [name] });
    expect(given.set({ [name]: 'b' })).toMatchObject({ set: [name] });
    expect(given.set({ [name]: null })).toMatchObject({ removed: [name] });
    expect(given.set({ [name]: 'c' })).toMatchObject({ reason: 'name-invalid' });
  });

  test.each(['http_proxy', 'npm_config_registry', 'Node_Options', 'port', 'belay_mode'])(
    'is closed to agents if it is in capitals: %s',
    (closed) => {
      const given = new Given();
      expect(given.set({ [closed]: 'a' }, PERSON)).toMatchObject({ set: [closed] });
      expect(given.set({ [closed]: 'b' })).toMatchObject({ reason: 'name-reserved' });
      expect(given.set({ [closed]: null })).toMatchObject({ reason: 'name-reserved' });
    },
  );

  test.each([
    ['locked', 'name-reserved', { locked: [name] }, []],
    ['of a database', 'name-attached', { variables: { [name]: { database: 'db' } } }, []],
    ['of the cluster', 'name-attached', {}, [name]],
  ])('that is %s closes its capitals to agents', (_, reason, state: object, supplied) => {
    const env = { ...new Given().app.env, ...state };
    const set = [{ name: name.toUpperCase(), valueId: 'v', bytes: 1, wellFormed: true }];
    const edit = { set, remove: [], supplied };
    expect(editRefusal(env, { ...edit, byAgent: true })).toMatchObject({ reason });
    expect(editRefusal(env, { ...edit, byAgent: false })).toBeUndefined();
  });
});

test('the problems of a change are those of each name, then of the whole, and never an open job', () => {
  const given = Given.running({});
  given.set({ A: 'a' });
  const names = ['PORT', 'BELAY_X', ...Array.from({ length: 16 }, (_, n) => `V${n}`)];
  const set = names.map((name) => ({ name, valueId: name, bytes: 65_536, wellFormed: true }));
  expect(envProblems(given.app, { set })).toEqual([
    { name: 'PORT', message: 'PORT is reserved for Belay.' },
    { name: 'BELAY_X', message: 'BELAY_X is reserved for Belay.' },
    { message: "An app's env vars may not pass 1000000 bytes or 1000 names." },
  ]);
});
