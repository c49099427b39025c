import { Injectable } from '@nestjs/common';
import { LRUCache } from 'lru-cache';
import { type App, placementOf } from '#domain';
import { secretsInSettings, Vault } from '#secrets';
import { EnvValues, type ReachableValue } from '../../../env/env-values.js';
import type { Contents } from '../cluster/namespace-cache.js';
import { settingsOf } from '../spec/settings.js';
import { collapsed } from '../workload/env-indirection.js';
import { secretPrefix } from '../workload/marks.js';
import { allContainers } from '../workload/pods.js';
import type { SecretContents } from '../workload/secrets.js';
import type { WorkloadTree } from '../workload/tree.js';
import { containerOf, templateOf } from '../workload/workload.js';

/** Adds to an app's mask the values that the cluster gives the app. They are kept, because a log outlives a rotation. */
@Injectable()
export class MaskUpdater {
  /** What each app's mask last learnt, so that a read of its log need not open all of its values. */
  private readonly learnt = new LRUCache<string, string>({ max: 10_000 });

  constructor(
    private readonly values: EnvValues,
    private readonly vault: Vault,
  ) {}

  async update(
    app: App,
    tree: WorkloadTree,
    contents: Contents,
    secrets: SecretContents,
  ): Promise<void> {
    const [given, literals] = [givenValues(app, tree, contents, secrets), literalsOf(app, tree)];
    const signature = this.vault.sign([given, literals]);
    if (this.learnt.get(app.id) === signature) return;

    const recorded = await this.values.everySet(app);
    await this.values.remember(app, [
      ...given,
      ...literals.filter(({ value }) => !recorded.has(value)),
    ]);
    this.learnt.set(app.id, signature);
  }
}

export const isOwnSecret = ({ id }: Pick<App, 'id'>, secret: string): boolean =>
  secret.startsWith(secretPrefix(id));

/** The app's own Secrets are left out: the record knows which values are plain, and which an agent set. */
function givenValues(
  app: App,
  { workload }: WorkloadTree,
  contents: Contents,
  secrets: SecretContents,
): ReachableValue[] {
  const settings = settingsOf(templateOf(workload).spec, contents, secrets);
  const ofSecrets = [...secrets]
    .filter(([secret]) => !isOwnSecret(app, secret))
    .sort(([one], [other]) => (one < other ? -1 : 1))
    .flatMap(([, data]) => Object.entries(data))
    .map(([key, value]) => ({
      value,
      name: settings.find((each) => each.from === 'secret' && each.value === value)?.name ?? key,
    }));
  const ofSettings = settings.flatMap(({ name, value, from, isVariable }): ReachableValue[] => {
    if (from === 'secret' || from === 'literal') return [];
    return isVariable
      ? [{ name, value, markable: true }]
      : secretsInSettings(value).map((each) => ({ value: each }));
  });
  return [...ofSecrets, ...ofSettings];
}

/** The record lacks a sidecar's, an older revision's, and those that were set a moment ago. */
function literalsOf(app: App, { workload, revisions }: WorkloadTree): ReachableValue[] {
  const own = containerOf(templateOf(workload), placementOf(app).container)?.env ?? [];
  return [templateOf(workload), ...revisions.map(({ template }) => template)]
    .flatMap(({ spec }) => allContainers(spec))
    .flatMap(({ env }) => collapsed(env))
    .flatMap(({ name, value }): ReachableValue[] => {
      if (value === undefined) return [];
      const isOwn = own.some((entry) => entry.name === name && entry.value === value);
      return [{ name, value, ...(isOwn && { markable: true }) }];
    });
}
