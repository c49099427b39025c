import { Injectable } from '@nestjs/common';
import { type App, hostsIn, type Scope } from '#domain';
import { Vault } from '#secrets';
import { Apps, type FoundApp, type Owned, type TimelineHead, Timelines } from '#store';
import { EnvValues } from '../env/env-values.js';
import type { Reference, SpecReading } from '../runtimes/inspector.js';
import { Runtimes } from '../runtimes/runtimes.js';

const MOST_REFERENCES = 300;
const MOST_DEPENDENCIES = 100;

export interface Dependency {
  found: FoundApp;
  /** False if the caller must not learn of it. */
  granted: boolean;
  namedIn: string;
  /** The dependency's addresses that the app names. */
  addresses: string[];
}

/**
 * Which apps an app needs. What it names comes from its values, so that is stored sealed, and is
 * looked up by keyed HMACs.
 */
@Injectable()
export class Dependencies {
  constructor(
    private readonly apps: Apps,
    private readonly timelines: Timelines,
    private readonly runtimes: Runtimes,
    private readonly values: EnvValues,
    private readonly vault: Vault,
  ) {}

  /** A value that an agent set counts for nothing, or an agent could ask after any app by naming it. */
  async referencesIn(app: App, { settings }: SpecReading): Promise<Reference[]> {
    const { inspector } = this.runtimes.of(app);
    // The runtime has those that stand in the manifest, and has them fresher than the record.
    const own = (await this.values.notByAgents(app)).filter(
      ({ name }) => !app.env.variables[name]?.inline,
    );
    const references = [...own, ...settings].flatMap((setting) =>
      hostsIn(setting).flatMap((host) =>
        inspector
          .addressesOf(app, host)
          .map((address) => ({ address, namedIn: setting.name, port: host.port })),
      ),
    );
    const distinct = new Map(
      references.toReversed().map((each) => [`${each.address} ${each.port}`, each]),
    );
    return [...distinct.values()].reverse().slice(0, MOST_REFERENCES);
  }

  seal({ id }: Owned, references: Reference[]): string {
    return this.vault.seal(JSON.stringify(references), ['references', id]);
  }

  open({ id }: Owned, head: TimelineHead | undefined): Reference[] {
    return head
      ? (JSON.parse(this.vault.open(head.sealedReferences, ['references', id])) as Reference[])
      : [];
  }

  keyOf({ organizationId }: Owned, address: string): string {
    return this.vault.sign(['address', organizationId, address]);
  }

  /** Also those outside the scope's grant. */
  async of(app: App, references: Reference[], scope: Scope): Promise<Dependency[]> {
    const { organizationId } = app;
    const keyed = references.map((reference) => ({
      ...reference,
      key: this.keyOf(app, reference.address),
    }));
    const servers =
      keyed.length > 0
        ? await this.timelines.serving(
            organizationId,
            keyed.map(({ key }) => key),
          )
        : [];
    // A Service that leads to the app too, as to a canary and its primary, is no dependency.
    const own = servers.find(({ appId }) => appId === app.id)?.addresses ?? [];
    const referencesTo = (id: string): Reference[] => {
      const { addresses = [] } = servers.find(({ appId }) => appId === id) ?? {};
      return keyed.filter(({ key }) => addresses.includes(key) && !own.includes(key));
    };
    const ids = [
      ...app.dependsOn,
      ...servers.map(({ appId }) => appId).filter((id) => referencesTo(id).length > 0),
    ];
    if (ids.length === 0) return [];

    const query = { ids, limit: MOST_DEPENDENCIES };
    const [all, granted] = await Promise.all([
      this.apps.list({ organizationId }, query),
      scope.grant && this.apps.list(scope, query),
    ]);
    return all.items.map((found) => ({
      found,
      granted: granted?.items.some((each) => each.app.id === found.app.id) ?? true,
      namedIn: referencesTo(found.app.id)[0]?.namedIn ?? 'dependsOn',
      addresses: referencesTo(found.app.id).map(({ address }) => address),
    }));
  }

  /** What the app's own words may call its dependencies outside the grant. */
  async hiddenNames(app: App, scope: Scope): Promise<string[]> {
    if (!scope.grant) return [];
    const references = this.open(app, (await this.timelines.find(app))?.head);
    const all = await this.of(app, references, scope);
    const shown = [
      ...namesOf(app, []),
      ...all
        .filter(({ granted }) => granted)
        .flatMap(({ found, addresses }) => namesOf(found.app, addresses)),
    ];
    return all
      .filter(({ granted }) => !granted)
      .flatMap(({ found, addresses }) => namesOf(found.app, addresses))
      .filter((name) => !shown.includes(name));
  }
}

/** A workload's reference and a Service's address both end in `/NAME`. */
export const namesOf = ({ name, runtime }: App, addresses: string[]): string[] => [
  name,
  ...[...addresses, 'workload' in runtime ? runtime.workload : ''].flatMap(
    (each) => /\/([^/]+)$/.exec(each)?.[1] ?? [],
  ),
];

/** By what the monitor last saw. */
export const isDown = ({ found: { app, health } }: Dependency): boolean =>
  app.state !== 'running' || health === 'down';
