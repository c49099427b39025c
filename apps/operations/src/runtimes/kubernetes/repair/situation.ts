import type { LeftOut, Move, Repair } from '#contracts';
import type { Snapshot } from '#domain';
import type { Edit } from '../../repairer.js';
import type { Contents, Watched } from '../cluster/namespace-cache.js';
import type { WorkloadTree } from '../workload/tree.js';

/** An app as it is now. */
export interface Situation {
  /** Such as `deployment/web`. */
  reference: string;
  /** The app's own. */
  container: string;
  tree: WorkloadTree;
  contents: Contents;
  /** The resources that cannot be seen just now. */
  unseen: Watched[];
  /** For a restore it also has what has become of the objects of the old spec. */
  current: Snapshot;
}

/** What would meet a wish. Whether that is possible, and safe, is asked afterwards. */
export interface Solution extends Pick<Repair, 'restarts' | 'evicts'> {
  edits: Edit[];
  leftOut?: LeftOut[];
  moves?: Move[];
}
