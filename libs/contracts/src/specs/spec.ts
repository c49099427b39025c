import type { ProcessRuntime, Timing } from '../apps/runtime.js';
import type { AppStatus } from '../apps/status.js';
import type { Release } from '../deploys/release.js';
import type { Variable } from '../env/events.js';

/** What an app runs, as one flat value. It holds no secret: a variable is a reference to a sealed value. */
export interface Spec {
  state?: AppStatus;
  release?: Release;
  /** How a process is started. Its timing changes nothing about what runs. */
  process?: Omit<ProcessRuntime, keyof Timing>;
  [name: `env/${string}`]: Variable | undefined;
  /** It changes when a workload is deleted and made again. */
  'workload/uid'?: string;
  /** A keyed HMAC of the parts of the pod template that have no path of their own. */
  'workload/template'?: string;
}

/** Names one value of a spec, such as `release` or `env/DATABASE_URL`. */
export type Path = keyof Spec;

type FirstSegment<Text> = Text extends `${infer First}/${string}` ? First : Text;

/** The first segment of a path, such as `release` or `env`. */
export type Field = FirstSegment<Path>;

/** Without `from` it adds the path, and without `to` it removes it. */
export type Change<P extends Path = Path> = P extends Path
  ? { path: P; from?: Spec[P]; to?: Spec[P] }
  : never;
