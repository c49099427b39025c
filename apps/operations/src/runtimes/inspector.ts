import type { Description, Health, HelmRevision, InstanceView, Refusal, Source } from '#contracts';
import type {
  App,
  ConfigUse,
  Host,
  IsSame,
  Origin,
  OriginOf,
  RawDifference,
  RawFinding,
  Setting,
  Snapshot,
} from '#domain';

// Times here are epoch milliseconds.

export interface Instance extends Omit<InstanceView, 'ageSeconds'> {
  createdAt: number;
  /** When the app's own process last started, if it runs. */
  runningSince?: number;
  readySince?: number;
  /** Its other containers that run. */
  sidecars?: string[];
  /** It is gone, and only its log is left. */
  ended?: true;
}

/** What the timeline has of an app so far. */
export interface Earlier {
  previous?: Snapshot;
  good?: Snapshot;
  /** The latest of Belay's own applies that it has. */
  applyId?: string;
  /** When the spec last differed. */
  readAt?: number;
}

/** What charts and git say of the values in a snapshot. */
export interface Sources {
  isSame: IsSame;
  /** What would undo a change that a job has made, at its next upgrade or sync. */
  undoerOf(difference: RawDifference): Promise<Source | undefined>;
  /** The Helm upgrade or rollback that a change was. */
  releaseOf(origin: Origin, differences: RawDifference[]): Promise<HelmRevision | undefined>;
}

export interface SpecReading {
  snapshot: Snapshot;
  originOf: OriginOf;
  /** For a runtime whose apps others deploy too. */
  sources?: Sources;
  /** The apply of the app's latest job, once that has reached the runtime. */
  applyId?: string;
  /** By kind, how far this reading has followed the runtime. */
  versions: Record<string, number>;
  config: ConfigUse[];
  /** Where other apps reach this one. */
  addresses: string[];
  /** All that may name other apps, but for the variables in the app's record. */
  settings: Setting[];
  notSeen: string[];
}

/** An address that an app's settings name. */
export interface Reference {
  address: string;
  namedIn: string;
  port?: number;
}

export interface Specs {
  current?: Snapshot;
  /** The last good one. If there is none yet, the last under which the app worked at all. */
  good?: Snapshot;
}

/** A fault on the way from the app to an address that it names. It counts only if the app is failing. */
export interface BrokenLink {
  finding: RawFinding;
  /** Set if the finding describes what is at this address, which the caller may not be allowed to see. */
  address?: string;
}

export interface Examination {
  health: Health;
  /** Every instance is ready, and is of the latest spec. */
  ready: boolean;
  /** For an app that runs now and then: when its last good run began. No later change has been tried. */
  triedAt?: number;
  /** A new instance would not start, so a restart would make things worse. */
  cannotRestart?: boolean;
  instances: Instance[];
  findings: RawFinding[];
  brokenLinks: BrokenLink[];
  /** What is no finding, and is worth knowing when there is none. Names and numbers only. */
  notes: string[];
  lookedAt: string[];
  notSeen: string[];
}

/** Its arguments, probes and warnings have not passed the mask. */
export type RawDescription = Omit<
  Description,
  'state' | 'health' | 'spec' | 'instances' | 'config' | 'dependsOn'
>;

/** Looks into an app. It writes nothing to the runtime. */
export interface Inspector {
  /** Undefined if there is nothing to read yet. Throws if the runtime cannot be seen. */
  readSpec(app: App, earlier: Earlier): Promise<SpecReading | undefined>;
  /** What a host name may stand for, as this app would resolve it. */
  addressesOf(app: Pick<App, 'id' | 'runtime'>, host: Host): string[];
  /** Those that most need looking at come first. */
  instances(app: App): Promise<Instance[] | Refusal>;
  /**
   * What the runtime itself shows to be wrong. Never throws.
   *
   * @param references given for a thorough look, which may ask the runtime more than it has at hand
   */
  examine(app: App, specs: Specs, references?: Reference[]): Promise<Examination>;
  describe(app: App, specs: Specs): Promise<RawDescription | Refusal>;
}
