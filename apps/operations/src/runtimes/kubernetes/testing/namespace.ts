import { Refusal } from '#contracts';
import {
  type App,
  differencesBetween,
  kindOf,
  nameIn,
  type PastChange,
  type Snapshot,
} from '#domain';
import type { Json } from '../../../../../../test/support/json.js';
import type { Wish } from '../../repairer.js';
import type { Contents } from '../cluster/namespace-cache.js';
import { dangersOf } from '../repair/dangers/index.js';
import { outcomeOf, type Reader } from '../repair/outcome.js';
import { solve } from '../repair/solve.js';
import { snapshotOf } from '../spec/snapshot.js';
import { WATCHED } from '../spec/watched.js';
import { findWorkload } from '../workload/workload.js';
import { ago, NOW, pod, tree } from './objects.js';

export const route = (host: string, name: string, path = '/') => ({
  host,
  http: {
    paths: [{ path, pathType: 'Prefix', backend: { service: { name, port: { number: 80 } } } }],
  },
});

export const workloadNamed = (name: string, more = {}): Json => ({
  spec: {
    replicas: 2,
    template: {
      metadata: { labels: { app: name } },
      spec: { containers: [{ name: 'app', image: 'shop:1', ...more }] },
    },
  },
});

/** A namespace as plain data, with a timeline, for the rules of repairs. Its app has a ConfigMap, a Service and an Ingress. */
export class Namespace {
  readonly reference: string;
  /** By `kind/name`. */
  readonly objects: Record<string, Json>;
  pods = [pod({}, { age: 9999 })];
  runtime: object = {};
  lockedNames: string[] = [];
  hookRuns: number[] | undefined = [];
  isTroubled = true;
  /** The other workloads that the caller could change itself. */
  granted: string[] = [];
  private readonly changes: PastChange[] = [];
  private good?: Snapshot;

  constructor(kind = 'deployment') {
    this.reference = `${kind}/web`;
    const env = [{ name: 'MODE', value: 'calm' }];
    this.objects = {
      [this.reference]: workloadNamed('web', { env, envFrom: [{ configMapRef: { name: 'web' } }] }),
      'configmap/web': { data: { POOL: '10' } },
      'service/web': { spec: { selector: { app: 'web' }, ports: [{ port: 80 }] } },
      'ingress/web': { spec: { rules: [route('shop.test', 'web')] } },
    };
  }

  get workload() {
    return this.objects[this.reference];
  }

  get pod() {
    return this.workload.spec.template.spec;
  }

  get container() {
    return this.pod.containers[0];
  }

  /** By default somebody outside makes it, a minute ago, and the app is down after it. */
  change(edit: (namespace: this) => unknown, more: Partial<PastChange> = {}) {
    const from = this.snapshot();
    this.good ??= from;
    edit(this);
    const to = this.snapshot(from);
    const change = {
      id: `chg_${this.changes.length}`,
      appId: 'app',
      at: NOW - 60_000,
      byJob: false,
      good: false,
    } as const;
    this.changes.push({
      ...change,
      healthAfter: 'down',
      from,
      to,
      differences: differencesBetween(from, to),
      ...more,
    });
    return this;
  }

  /** To before the first change. */
  restore() {
    return this.repair({ action: 'restore', since: this.changes });
  }

  async repair(wish: Wish): Promise<Json> {
    const { reference, contents, lockedNames, good } = this;
    const workload = findWorkload(contents, reference)!;
    const read: Reader = async (wanted, within, previous) => ({
      snapshot: this.snapshot(previous, wanted, within),
      secrets: new Map(),
    });
    const present = await read(workload, contents, this.changes.at(-1)?.to);
    const situation = {
      reference,
      container: 'app',
      tree: tree(workload, this.pods),
      contents,
      unseen: [],
      current: present.snapshot,
    };
    const solution = solve(situation, wish);
    if (solution instanceof Refusal) return solution;

    const outcome = await outcomeOf(situation, solution, { present, read });
    const since = 'since' in wish ? wish.since : [];
    const app = {
      createdAt: ago(99_999).toISOString(),
      runtime: { kind: 'kubernetes', provenSeconds: 60, ...this.runtime },
    } as App;
    const dangers = await dangersOf({
      ...outcome,
      app,
      lockedNames,
      since,
      tree: situation.tree,
      edits: solution.edits,
      target: since[0]?.from,
      specs: { good },
      history: { changes: this.changes.toReversed(), now: NOW },
      isTroubled: async () => this.isTroubled,
      holdsToken: async (text) => text.includes('ghp_'),
      hookRuns: async () => this.hookRuns,
      mayChange: async (other) => this.granted.includes(other),
    });
    const after = (object: string): Json =>
      (outcome.after.contents(WATCHED[kindOf(object)]!) as Json[]).find(
        ({ metadata }) => metadata.name === nameIn(object),
      );
    const touched = solution.edits.map(({ object }) => object);
    return { ...outcome, ...solution, dangers, after, touched };
  }

  /** A copy, as the objects are now. */
  private get contents(): Contents {
    const all = Object.entries(structuredClone(this.objects));
    return (plural) =>
      all
        .filter(([object]) => WATCHED[kindOf(object)] === plural)
        .map(([object, item]) => ({
          ...item,
          metadata: {
            name: nameIn(object),
            creationTimestamp: ago(99_999),
            ...item.metadata,
          },
        }));
  }

  private snapshot(
    previous?: Snapshot,
    workload = findWorkload(this.contents, this.reference)!,
    contents = this.contents,
  ) {
    const sources = {
      workload,
      container: 'app',
      contents,
      secrets: new Map(),
      unseen: [],
      previous,
      good: this.good,
    };
    // As when it is sealed and opened.
    return JSON.parse(
      JSON.stringify(snapshotOf({ ...sources, digest: (value) => `digest of ${value}` })),
    ) as Snapshot;
  }
}
