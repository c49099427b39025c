import { jest } from '@jest/globals';
import type { App } from '#domain';
import { Loop, RESYNC_MS } from '#queue';
import type { Observation } from '#store';
import type { Observed } from '../runtimes/runtime.js';
import { FollowedApps, HEARTBEAT_MS, REOBSERVE_MS, RETRY_READ_MS } from './followed-apps.js';
import { READS_AT_ONCE } from './readings.js';

const HEALTHY: Observed = { health: 'healthy', domains: [] };

beforeEach(() => jest.useFakeTimers());
afterEach(() => jest.useRealTimers());

const after = (ms: number) => jest.advanceTimersByTimeAsync(ms);

/** A monitor over tables and a runtime in memory, which note what they are asked. */
class World {
  readonly records = new Map<string, { app: App; version: number }>();
  readonly stored = new Map<string, Observation>();
  readonly wakes = new Map<string, () => void>();
  asked: string[] = [];
  heartbeats = 0;
  observe = async (_id: string) => HEALTHY;
  read = async (_id: string) => true;
  readSpec = async (_id: string) => Infinity;

  readonly followed: FollowedApps = new FollowedApps({
    observations: {
      versions: async () => this.rows(),
      apps: async (ids) => this.rows().filter(({ appId }) => ids.includes(appId)),
      record: async (all) => {
        for (const each of all) this.stored.set(this.note('record', each.appId), each);
      },
      heartbeat: async () => {
        this.heartbeats++;
      },
    },
    runtimes: {
      of: () => ({
        observe: ({ id }) => this.observe(this.note('observe', id)),
        onChange: ({ id }, wake) => {
          this.wakes.set(id, wake);
          return () => this.wakes.get(id) === wake && this.wakes.delete(id);
        },
      }),
    },
    readWorkload: ({ id }) => this.read(this.note('read', id)),
    readSpec: ({ id }) => this.readSpec(id),
    wake: () => this.loop.wake(),
    onError: (_error, id) => this.note('error', id),
  });

  private readonly loop = new Loop(
    { idleMs: 2000, busyMs: 25 },
    () => this.followed.pass(),
    () => {},
  );

  put(id: string, version = 1, job?: object) {
    this.records.set(id, { app: { id, job } as App, version });
  }

  /** Resolves to what was asked of the runtime and written meanwhile. */
  async during(ms: number) {
    await after(ms);
    return this.asked.splice(0);
  }

  start(ids: string[]) {
    for (const id of ids) this.put(id);
    this.loop.start();
    return this.during(1000);
  }

  private rows() {
    return [...this.records].map(([appId, record]) => {
      const { health = null, domains = null } = this.stored.get(appId) ?? {};
      return { appId, ...record, health, domains };
    });
  }

  private note(what: string, id: string) {
    this.asked.push(`${what} ${id}`);
    return id;
  }
}

test('idle apps cost only the heartbeat, until the slow second look', async () => {
  const world = new World();
  expect(await world.start(['a', 'b'])).toEqual(['observe a', 'observe b', 'record a', 'record b']);
  expect(await world.during(REOBSERVE_MS - 2000)).toEqual([]);
  expect(world.heartbeats).toBeGreaterThanOrEqual(REOBSERVE_MS / (HEARTBEAT_MS + 2000));
  expect(await world.during(RESYNC_MS + 4000)).toEqual(['observe a', 'observe b']);
});

test('idle apps have no timer of their own', async () => {
  await new World().start(['a', 'b', 'c']);
  expect(jest.getTimerCount()).toBe(1);
});

test('a change wakes the one app that it concerns, and only news is written', async () => {
  const world = new World();
  await world.start(['a', 'b']);
  world.wakes.get('b')!();
  expect(await world.during(100)).toEqual(['observe b']);

  world.observe = async () => ({ health: 'down', domains: [] });
  world.wakes.get('b')!();
  expect(await world.during(100)).toEqual(['observe b', 'record b']);
  expect(world.stored.get('b')?.health).toBe('down');
});

test('a health that changes with time alone is looked at again when the runtime says', async () => {
  const world = new World();
  world.observe = async () => ({ health: 'unknown', domains: [], recheckMs: 7000 });
  await world.start(['a']);
  world.observe = async () => HEALTHY;
  expect(await world.during(5900)).toEqual([]);
  expect(await world.during(300)).toEqual(['observe a', 'record a']);
});

test('a change that comes during a look brings another look', async () => {
  const world = new World();
  await world.start(['a']);
  world.observe = () => new Promise((answer) => setTimeout(answer, 500, HEALTHY));
  world.wakes.get('a')!();
  await after(100);
  world.wakes.get('a')!();
  expect(await world.during(2000)).toEqual(['observe a', 'observe a']);
});

test('the resync finds new and deleted apps that nothing announced, and a wrong row', async () => {
  const world = new World();
  await world.start(['gone', 'overwritten']);
  world.records.delete('gone');
  world.put('new');
  world.stored.set('overwritten', { appId: 'overwritten', health: 'down', domains: [] });

  await after(RESYNC_MS + 2000);
  expect([...world.wakes.keys()]).toEqual(['overwritten', 'new']);
  expect(['new', 'overwritten'].map((id) => world.stored.get(id)?.health)).toEqual([
    'healthy',
    'healthy',
  ]);
});

test('a runtime that hangs holds up no other app, and the heartbeat does not vouch for it', async () => {
  const world = new World();
  world.observe = (id) => (id === 'hangs' ? new Promise(() => {}) : Promise.resolve(HEALTHY));
  await world.start(['hangs', 'a']);
  expect([[...world.stored.keys()], world.heartbeats]).toEqual([['a'], 0]);
});

test('a runtime that throws reads as unknown, and is asked again', async () => {
  const world = new World();
  world.observe = () => Promise.reject(new Error('away'));
  expect(await world.start(['a'])).toEqual(['observe a', 'error a', 'record a']);
  expect(world.stored.get('a')?.health).toBe('unknown');
  world.observe = async () => HEALTHY;
  expect(await world.during(1000)).toEqual(['observe a', 'record a']);
});

test('a leader that steps down follows nothing', async () => {
  const world = new World();
  await world.start(['a']);
  await world.followed.close();
  expect(world.wakes.size).toBe(0);
});

describe('a workload', () => {
  const showing = (fingerprint: string) => async () => ({ ...HEALTHY, workload: { fingerprint } });
  const reads = (asked: string[]) => asked.filter((each) => each.startsWith('read'));

  test('is read when its fingerprint changes, and not during a job', async () => {
    const world = new World();
    world.observe = showing('1');
    expect(reads(await world.start(['a']))).toEqual(['read a']);
    world.wakes.get('a')!();
    expect(reads(await world.during(1000))).toEqual([]);

    world.observe = showing('2');
    world.put('a', 2, { status: 'running' });
    world.followed.recordChanged('a');
    expect(reads(await world.during(1000))).toEqual([]);
    world.put('a', 3);
    world.followed.recordChanged('a');
    expect(reads(await world.during(1000))).toEqual(['read a']);
  });

  test('is read again after a read that failed', async () => {
    const world = new World();
    world.observe = showing('1');
    world.read = async () => false;
    await world.start(['a']);
    world.read = async () => true;
    expect(reads(await world.during(3 * RETRY_READ_MS))).toEqual(['read a']);
  });

  test('waits its turn when many are due', async () => {
    const world = new World();
    world.observe = showing('1');
    world.read = () => new Promise((answer) => setTimeout(answer, 2000, true));
    const ids = Array.from({ length: READS_AT_ONCE + 3 }, (_, index) => `app-${index}`);
    expect(reads(await world.start(ids))).toHaveLength(READS_AT_ONCE);
    expect(reads(await world.during(5000))).toHaveLength(3);
  });
});

describe('a spec', () => {
  test('that changes while it is read is read again', async () => {
    const world = new World();
    const readSpec = jest.fn(
      () => new Promise<number>((answer) => setTimeout(answer, 2000, Infinity)),
    );
    world.readSpec = readSpec;
    await world.start(['a']);
    world.observe = async () => ({ ...HEALTHY, spec: { fingerprint: 'new' } });
    world.wakes.get('a')!();
    await after(10_000);
    expect(readSpec).toHaveBeenCalledTimes(2);
  });

  test('is read again when its proof is due', async () => {
    const world = new World();
    const readSpec = jest.fn(async () => Infinity).mockResolvedValueOnce(60_000);
    world.readSpec = readSpec;
    await world.start(['a']);
    await after(58_000);
    expect(readSpec).toHaveBeenCalledTimes(1);
    await after(2000);
    expect(readSpec).toHaveBeenCalledTimes(2);
  });
});
