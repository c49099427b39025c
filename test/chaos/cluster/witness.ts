import { request } from 'node:http';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import type { Json } from '../../support/json.js';
import { FIELD_NAMES, type FieldName, FIELDS, type Part, partOf } from './fields.js';

/** One write to a workload, its ConfigMap or its Service, that changed a field or a mark of Belay's. */
export interface Write {
  /** The workload's. */
  name: string;
  part: Part;
  /** When the witness heard of it, in epoch milliseconds. If that was late, the end of the second in which it was made. */
  at: number;
  isBelays: boolean;
  /** The annotation `belay/revision`, if this write set it. */
  applyId?: string;
  /** The annotation `belay/repair`, if this write set it. */
  repairId?: string;
  changes: Partial<Record<FieldName, { from: unknown; to: unknown }>>;
}

const ETCD = 'http://127.0.0.1:2379';
const FOLLOWED = ['deployments', 'statefulsets', 'configmaps', 'services/specs'];
const SYNCERS = ['argoproj.io', 'helm.toolkit.fluxcd.io', 'kustomize.toolkit.fluxcd.io'];

const referenceTo = ({ kind, metadata }: Json) => `${kind.toLowerCase()}/${metadata.name}`;

export const isPaused = ({ metadata, spec }: Json) =>
  spec?.syncPolicy?.automated.enabled === false ||
  spec?.suspend === true ||
  metadata.annotations?.['kustomize.toolkit.fluxcd.io/reconcile'] === 'disabled';

/**
 * Hears every version of each object from etcd itself, in order. A watch at the API server would miss
 * some when that is killed, and so would its audit log.
 */
export class Witness {
  readonly writes: Write[] = [];
  /** When each sync was paused, and when resumed. */
  readonly pauses: { object: string; at: number; isPaused: boolean }[] = [];
  private readonly latest = new Map<string, Json>();

  /** The objects whose sync is paused now, such as `application/web-1`. */
  get paused() {
    return [...this.latest.values()].filter(isPaused).map(referenceTo);
  }

  async follow(namespace: string) {
    const prefixes = [...FOLLOWED.map((plural) => `${plural}/${namespace}`), ...SYNCERS];
    for (const prefix of prefixes) {
      // `0` is the character after `/`.
      const range = { key: btoa(`/registry/${prefix}/`), range_end: btoa(`/registry/${prefix}0`) };
      const watch = request(`${ETCD}/v3/watch`, { method: 'POST' });
      const [input] = await once(watch.end(JSON.stringify({ create_request: range })), 'response');
      createInterface({ input }).on('line', (line) => {
        for (const { kv } of JSON.parse(line).result.events ?? []) {
          if (kv.value) this.see(kv.key, JSON.parse(Buffer.from(kv.value, 'base64').toString()));
          else this.latest.delete(kv.key);
        }
      });
    }
  }

  private see(key: string, after: Json) {
    const before = this.latest.get(key);
    this.latest.set(key, after);
    if (!before) return;
    if (isPaused(after) !== isPaused(before))
      this.pauses.push({ object: referenceTo(after), at: Date.now(), isPaused: isPaused(after) });
    if (!['v1', 'apps/v1'].includes(after.apiVersion)) return;

    const part = partOf(after.kind);
    const changes = FIELD_NAMES.filter((name) => FIELDS[name].part === part)
      .map(
        (name) =>
          [name, { from: FIELDS[name].read(before), to: FIELDS[name].read(after) }] as const,
      )
      .filter(([, { from, to }]) => from !== to);
    const [was, is] = [before.metadata.annotations ?? {}, after.metadata.annotations ?? {}];
    const newMark = (mark: string) => (is[mark] === was[mark] ? undefined : is[mark]);
    const isMarked = ['belay/revision', 'belay/repair'].some((mark) => is[mark] !== was[mark]);
    if (changes.length === 0 && !isMarked) return;
    // Flux's apply drops all annotations, Belay's too, along with the last one that it owned.
    const writer = writerOf(before, after);
    this.writes.push({
      name: after.metadata.name,
      part,
      at: Math.min(Date.now(), writer ? Date.parse(writer.time) + 1000 : Infinity),
      isBelays: writer ? writer.manager === 'belay' : isMarked,
      applyId: newMark('belay/revision'),
      repairId: newMark('belay/repair'),
      changes: Object.fromEntries(changes),
    });
  }
}

/** By the API server's own record. That misses a manager's second write within a second, and one that only removes fields. */
function writerOf(before: Json, after: Json): Json {
  const entriesOf = ({ metadata }: Json): Json[] => metadata.managedFields ?? [];
  const keyOf = ({ manager, operation, subresource, time }: Json) =>
    [manager, operation, subresource, time].join();
  const known = new Set(entriesOf(before).map(keyOf));
  return entriesOf(after).find((entry) => entry.time && !known.has(keyOf(entry)));
}
