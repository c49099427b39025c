import type { App, PastChange, RawDifference, Snapshot } from '#domain';
import type { Edit, RepairContext } from '../../../repairer.js';
import type { Contents } from '../../cluster/namespace-cache.js';
import type { Workload } from '../../kinds/index.js';
import type { PodSetting } from '../../spec/settings.js';
import type { WorkloadTree } from '../../workload/tree.js';

/** An app, before a repair or after it. */
export interface Side {
  workload: Workload;
  contents: Contents;
  /** A ConfigMap that is gone counts with what it last had. */
  settings: PodSetting[];
}

/** All that the rules may know of a repair. What takes a request is asked for only by a rule that needs it. */
export interface Proposal extends Omit<RepairContext, 'scope'> {
  app: App;
  tree: WorkloadTree;
  before: Side;
  after: Side;
  edits: Edit[];
  /** Every value that the edits change. */
  values: RawDifference[];
  /** As the timeline would show them. */
  differences: RawDifference[];
  /** The changes that it goes back past, oldest first, and the spec before them. None for a scale or a resize. */
  since: PastChange[];
  target?: Snapshot;
  /** When hook Jobs have run to their end, in epoch milliseconds. Undefined if Belay cannot tell. */
  hookRuns: () => Promise<number[] | undefined>;
  /** Whether the caller could change that workload's app itself. */
  mayChange: (reference: string) => Promise<boolean>;
}

/** Says what the repair would do, as in "removes the container proxy". Names and numbers only. */
export type Rule = (proposal: Proposal) => Verdict | Promise<Verdict>;

type Verdict = string | false | undefined;
