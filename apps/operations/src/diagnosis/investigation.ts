import {
  type App,
  CAUSES,
  type Explained,
  isCertain,
  isIdling,
  isMeantToRun,
  onsetOf,
  ranked,
  RECENT_MS,
  type Scope,
  signsAmong,
  suspectOf,
  withDoubts,
} from '#domain';
import { type Dependencies, type Dependency, namesOf } from '../dependencies/dependencies.js';
import type { Examiner, Report } from './examiner.js';

const DEEPEST = 6;
/** So many apps have their logs read for one diagnosis. */
const MOST_THOROUGH = 12;
/** A change to a dependency that seems well counts only if the trouble began so soon after it. */
const JUST_BEFORE_MS = 10 * 60_000;

export interface Traced extends Explained {
  /** For a dependency: the way from the app to the one at fault, which is the last. */
  chain?: Dependency[];
  root?: { finding: Traced; isDown: boolean; report: Report };
  /** It tells of something outside the grant. */
  anonymous?: boolean;
}

export interface Conclusion {
  report: Report;
  /** The likeliest first. */
  findings: Traced[];
  dependencies: Dependency[];
}

/** One call's look at an app and at all that it depends on, also outside the caller's grant. No app is examined twice. */
export class Investigation {
  private readonly concluded = new Map<string, Conclusion>();
  private thoroughLeft = MOST_THOROUGH;

  constructor(
    private readonly examiner: Examiner,
    private readonly dependencies: Dependencies,
    private readonly scope: Scope,
  ) {}

  /** @param thorough whether logs may be read */
  async of(app: App, thorough: boolean): Promise<Conclusion> {
    const conclusion = await this.conclude(app, thorough, []);
    return isMeantToRun(app) ? conclusion : { ...conclusion, findings: [] };
  }

  private async conclude(app: App, wantsLogs: boolean, trail: string[]): Promise<Conclusion> {
    const known = this.concluded.get(`${app.id} ${wantsLogs}`);
    if (known) return known;
    const thorough = wantsLogs && this.thoroughLeft-- > 0;
    const report = await this.examiner.report(app, this.scope, thorough);
    const all =
      app.state === 'running' ? await this.dependencies.of(app, report.references, this.scope) : [];
    const way = [...trail, app.id];
    const ahead = all.filter(
      ({ found }) => way.length < DEEPEST && !way.includes(found.app.id) && !isIdling(found.app),
    );

    const signs = signsAmong(report.findings);
    const troubled = await this.troubled(ahead, thorough && signs.length > 0, way);
    const downstream = troubled.filter(({ root }) => signs.length > 0 || root?.isDown);
    const links = signs.length > 0 ? await this.links(report, all, downstream) : [];
    const changed =
      signs.length > 0 && thorough && downstream.length === 0 ? this.changed(ahead, report) : [];

    const conclusion = {
      report,
      findings: ranked(
        withDoubts<Traced>([...report.findings, ...links, ...downstream, ...changed]),
      ),
      dependencies: all,
    };
    this.concluded.set(`${app.id} ${wantsLogs}`, conclusion);
    return conclusion;
  }

  /** One finding for each app that is at fault, however many ways lead to it. */
  private async troubled(
    dependencies: Dependency[],
    thorough: boolean,
    trail: string[],
  ): Promise<Traced[]> {
    const byRoot = new Map<string, Traced>();
    for (const dependency of dependencies) {
      const { report, findings } = await this.conclude(dependency.found.app, thorough, trail);
      // A route is for those who come from outside the cluster.
      const [first, ...others] = findings.filter(({ cause }) => cause !== 'broken-route');
      // What is wrong further on may hide a fault of its own.
      const own = first?.chain && others.find((each) => !each.chain && isMoreThanEcho(each));
      const isDown = report.health === 'down' || findings.some(servesNobody);
      for (const finding of [first, own].filter((each) => each !== undefined)) {
        const traced = asSeenFromCaller(dependency, {
          finding,
          isDown: isDown && finding === first,
          report,
        });
        const { anonymous, root, chain = [] } = traced;
        const key = anonymous ? `anonymous ${root?.isDown}` : (chain.at(-1)?.found.app.id ?? '');
        if (!byRoot.has(key)) byRoot.set(key, traced);
      }
    }
    return [...byRoot.values()];
  }

  /** What is broken between the app and an address that it names, unless what is there has its own finding. */
  private async links(
    { brokenLinks, history }: Report,
    dependencies: Dependency[],
    downstream: Traced[],
  ): Promise<Traced[]> {
    const findings: Traced[] = [];
    for (const { finding, address } of brokenLinks) {
      const behind = dependencies.find(
        ({ addresses }) => address !== undefined && addresses.includes(address),
      );
      const isSaid =
        behind &&
        (finding.cause === 'dependency-down' ||
          downstream.some(({ chain }) => chain?.[0] === behind));
      // A Service that is no app's is in no grant.
      const anonymous = address !== undefined && this.scope.grant !== undefined && !behind?.granted;
      if (isSaid || (anonymous && finding.cause === 'wrong-port')) continue;

      const suspect =
        suspectOf(finding, history) ??
        (behind && suspectOf(finding, await this.examiner.history(behind.found.app)));
      findings.push({ ...finding, suspect, anonymous, doubtful: !suspect });
    }
    return findings;
  }

  /** A dependency that gives wrong answers, or has a new password, shows nothing wrong itself. */
  private changed(dependencies: Dependency[], { findings, history }: Report): Traced[] {
    const onset = Math.min(history.unwellSince ?? Infinity, onsetOf(findings));
    const withinMs = findings.some(({ mayBeOlder }) => mayBeOlder) ? RECENT_MS : JUST_BEFORE_MS;
    return dependencies.flatMap((dependency): Traced[] => {
      const theirs = this.concluded.get(`${dependency.found.app.id} true`)?.report.history;
      const finding = { cause: 'dependency-changed', statement: '' } as const;
      const suspect = theirs && suspectOf({ ...finding, onset }, theirs);
      const isJustBefore = suspect && onset - suspect.change.at <= withinMs;
      return dependency.granted && isJustBefore
        ? [{ ...finding, suspect, chain: [dependency], names: namesFor(dependency) }]
        : [];
    });
  }
}

const namesFor = ({ found, addresses, namedIn }: Dependency): string[] => [
  namedIn,
  ...namesOf(found.app, addresses),
];

/** A dependency's finding, as a finding of the app that depends on it. */
function asSeenFromCaller(dependency: Dependency, near: NonNullable<Traced['root']>): Traced {
  const { finding, isDown } = near;
  const chain = [dependency, ...(finding.chain ?? [])];
  const anonymous = !dependency.granted || finding.anonymous;
  const common = { statement: '', chain, anonymous, names: namesFor(dependency) };
  if (finding.cause === 'dependency-changed') return { ...finding, ...common, doubtful: false };
  const root = finding.root ? { ...finding.root, isDown: finding.root.isDown || isDown } : near;
  return { ...common, cause: 'dependency-down', root };
}

/** Errors alone may only echo what is wrong further on. */
const isMoreThanEcho = (finding: Traced): boolean =>
  isCertain(finding) || (finding.cause === 'stale-config' && finding.suspect !== undefined);

/** Its instances may be ready, and it serves its callers nothing all the same. */
const servesNobody = (finding: Traced): boolean =>
  finding.cause === 'stopped' ||
  (isCertain(finding) &&
    CAUSES[finding.cause].nature === 'unreachable' &&
    finding.cause !== 'broken-route');
