import { Injectable } from '@nestjs/common';
import { Refusal } from '#contracts';
import { type App, type Host, placementOf, type RawFinding } from '#domain';
import { describeError } from '#telemetry';
import type {
  Earlier,
  Examination,
  Inspector,
  Instance,
  RawDescription,
  Reference,
  SpecReading,
  Specs,
} from '../../inspector.js';
import { Clusters } from '../cluster/clusters.js';
import { asRefusal } from '../cluster/errors.js';
import type { Items, Plural } from '../cluster/items.js';
import { describeUnseen } from '../cluster/rights.js';
import { judgeHealth } from '../health/health.js';
import { isRolledOut } from '../health/rollout.js';
import { lastSuccessOf } from '../health/runs.js';
import { momentOf, treeToJudge } from '../observe/observation.js';
import { SpecReader } from '../spec/spec-reader.js';
import { named } from '../workload/metadata.js';
import { claimNamesIn, conditionOf } from '../workload/pods.js';
import { selectorInWords } from '../workload/selectors.js';
import { treeIn } from '../workload/tree.js';
import { withWarnings } from '../workload/warnings.js';
import { selectorOf, templateOf } from '../workload/workload.js';
import { descriptionOf } from './description.js';
import type { Facts } from './findings/facts.js';
import { findingsIn } from './findings/index.js';
import { brokenLinks } from './findings/links.js';
import { missingConfig } from './findings/obstacles.js';
import { instancesOf } from './instances.js';
import { notesOn } from './notes.js';
import { servicesNamedBy } from './service-names.js';

const LOOKED_AT = [
  'services',
  'ingresses',
  'configmaps',
  'networkpolicies',
  'horizontalpodautoscalers',
] as const;

const NOTHING = {
  ready: false,
  instances: [],
  brokenLinks: [],
  notes: [],
  lookedAt: [],
  notSeen: [],
};

/** Gathers the facts of a workload. What they mean is for the rules in `findings`. */
@Injectable()
export class KubernetesInspector implements Inspector {
  constructor(
    private readonly clusters: Clusters,
    private readonly specs: SpecReader,
  ) {}

  readSpec(app: App, earlier: Earlier): Promise<SpecReading | undefined> {
    return this.specs.read(app, earlier);
  }

  addressesOf(app: Pick<App, 'id' | 'runtime'>, { host }: Host): string[] {
    const place = placementOf(app);
    return servicesNamedBy(host, place.namespace).map(({ namespace, name }) =>
      this.clusters.addressOf({ ...place, namespace }, name),
    );
  }

  async instances(app: App): Promise<Instance[] | Refusal> {
    const place = placementOf(app);
    try {
      const tree = treeIn(await this.clusters.cache(place).current(place.workload), place.workload);
      return tree ? instancesOf(tree, place.container) : [];
    } catch (error) {
      return asRefusal(error);
    }
  }

  async examine(app: App, specs: Specs, references?: Reference[]): Promise<Examination> {
    const place = placementOf(app);
    const notSeen: string[] = [];
    let facts: Facts | undefined;
    try {
      facts = await this.facts(app, specs, references && notSeen);
    } catch (error) {
      const finding: RawFinding = {
        cause: 'runtime-error',
        statement: 'Belay cannot see the cluster.',
        quotes: [describeError(error)],
        topics: [],
      };
      return { ...NOTHING, health: 'unknown', findings: [finding] };
    }
    if (!facts) {
      return {
        ...NOTHING,
        health: 'down',
        findings: [{ cause: 'runtime-error', statement: `There is no ${place.workload}.` }],
      };
    }

    const { tree, contents, moment } = facts;
    const { health } = judgeHealth(tree, moment);
    const links = references?.flatMap((reference) => {
      const service = named(
        contents('services'),
        this.clusters.serviceAt(place, reference.address) ?? '',
      );
      return service ? [{ ...reference, service }] : [];
    });
    return {
      health,
      ready: health === 'healthy' && isRolledOut(tree.workload),
      triedAt: tree.runs && lastSuccessOf(tree),
      cannotRestart: missingConfig(templateOf(tree.workload).spec, specs.current) !== undefined,
      instances: instancesOf(tree, place.container),
      findings: findingsIn(facts),
      brokenLinks: links ? brokenLinks(links, facts) : [],
      notes: notesOn(facts),
      lookedAt: [
        'pods',
        ...LOOKED_AT.filter((plural) => !this.clusters.cache(place).faultOf(plural)),
      ],
      notSeen,
    };
  }

  async describe(app: App, specs: Specs): Promise<RawDescription | Refusal> {
    const place = placementOf(app);
    const notSeen: string[] = [];
    try {
      const facts = await this.facts(app, specs, notSeen);
      if (!facts)
        return new Refusal(
          'wrong-state',
          `There is no ${place.workload}. diagnose_app and list_changes say more.`,
        );
      const labelSelector = selectorInWords(selectorOf(facts.tree.workload));
      const metrics = await orUnseen(
        'podmetrics',
        this.list(app, 'podmetrics', labelSelector),
        notSeen,
      );
      return { ...descriptionOf(facts, metrics ?? []), notSeen };
    } catch (error) {
      return asRefusal(error);
    }
  }

  /** @param notSeen given for a thorough look, which adds to it what it could not read */
  private async facts(app: App, specs: Specs, notSeen?: string[]): Promise<Facts | undefined> {
    const place = placementOf(app);
    const cache = this.clusters.cache(place);
    const contents = await cache.current(place.workload);
    const warnings = notSeen && (await orUnseen('events', cache.warnings.all(), notSeen));
    const bare = await treeToJudge(cache, place.workload);
    if (!bare) return undefined;

    const tree = warnings ? withWarnings(bare, warnings) : bare;
    const hasClaims = [templateOf(tree.workload), ...tree.pods].some(
      ({ spec }) => claimNamesIn(spec).length > 0,
    );
    const meetsTaint = tree.pods.some((pod) =>
      conditionOf(pod, 'PodScheduled')?.message?.includes('taint'),
    );
    const read = <P extends Plural>(
      plural: P,
      isWanted: boolean,
    ): Promise<Items[P][] | undefined> | undefined =>
      notSeen && isWanted ? orUnseen(plural, this.list(app, plural), notSeen) : undefined;
    const claims = await read('persistentvolumeclaims', hasClaims);
    const nodes = await read('nodes', meetsTaint);
    return { ...specs, tree, contents, claims, nodes, moment: momentOf(app) };
  }

  private async list<P extends Plural>(
    app: App,
    plural: P,
    labelSelector?: string,
  ): Promise<Items[P][]> {
    return (await this.clusters.api(placementOf(app)).list(plural, { labelSelector })).items;
  }
}

function orUnseen<P extends Plural>(
  plural: P,
  listing: Promise<Items[P][]>,
  notSeen: string[],
): Promise<Items[P][] | undefined> {
  return listing.catch((error: unknown) => void notSeen.push(describeUnseen(plural, error)));
}
