import { z } from 'zod';
import type { Release } from '../deploys/release.js';
import { DifferenceView } from '../timeline/differences.js';

/** One number that a repair sets, in replicas, cores or bytes. */
export interface Move {
  /** Such as `replicas` or `containers/web/resources/limits/memory`. */
  path: string;
  unit: 'replicas' | 'cpu' | 'memory';
  from?: number;
  /** The path that `from` was taken from, if not its own: a container with no request asks for its limit. */
  follows?: string;
  to: number;
}

/** What a restore, a scale, a resize or the restart of one instance does. It is settled before the job is accepted. */
export interface Repair {
  /** Its edits hold values, and are sealed under this id. */
  id: string;
  /** Those that it edits, such as `service/web`. */
  objects: string[];
  /** The pods must be replaced, though their template may stay as it is. */
  restarts?: true;
  evicts?: { name: string; uid: string };
  /** What runs afterwards, if that is another image. */
  release?: Release;
  /** If it changes the pod template: the names of the app's variables that it changes with that. */
  variables?: string[];
  /** Of a scale or a resize. */
  moves: Move[];
  /** Masked, as people may see them. */
  differences: DifferenceView[];
}

export const LeftOut = DifferenceView.pick({ object: true, path: true }).extend({
  why: z.string(),
});
export type LeftOut = z.infer<typeof LeftOut>;

/** What the caller is told of a repair. */
export const RepairNotice = z.object({
  differences: z.array(DifferenceView),
  /** How many more differences there are. */
  more: z.int().optional(),
  /** What also differs from the old spec, and stays as it is. */
  leftOut: z.array(LeftOut).optional(),
  replacesPods: z.boolean(),
  /** Why an agent needs a person's approval for it. */
  dangers: z.array(z.string()).optional(),
});
export type RepairNotice = z.infer<typeof RepairNotice>;
