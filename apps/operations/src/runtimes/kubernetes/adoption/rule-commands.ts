import { Injectable } from '@nestjs/common';
import {
  createAdoptionRule,
  deleteAdoptionRule,
  type InputOf,
  MAX_ADOPTION_RULES,
  notFound,
  Refusal,
  updateAdoptionRule,
  WorkloadSettings,
} from '#contracts';
import { describeChanges, guardRefusal, guardsIn, loosenedGuard, type Scope } from '#domain';
import {
  type AdoptionRuleRow,
  AdoptionRules,
  adoptionRuleView,
  newId,
  Projects,
  revised,
} from '#store';
import type { Execution } from '../../../execution/execution.js';
import {
  type Answer,
  Command,
  type Prepared,
  PreparedCommand,
} from '../../../execution/handlers.js';
import { Places } from '../../../projects/places.js';
import { Clusters, type Place } from '../cluster/clusters.js';
import { asRefusal } from '../cluster/errors.js';
import { Namespaces } from '../observe/namespaces.js';
import { survey } from './survey.js';

const DEFAULTS = WorkloadSettings.parse({});

@Injectable()
export class RuleCommands {
  constructor(
    private readonly rules: AdoptionRules,
    private readonly projects: Projects,
    private readonly places: Places,
    private readonly clusters: Clusters,
    private readonly namespaces: Namespaces,
  ) {}

  @PreparedCommand(createAdoptionRule)
  async create(
    input: InputOf<typeof createAdoptionRule>,
    scope: Scope,
  ): Prepared<typeof createAdoptionRule> {
    const { selector = null, runtime = DEFAULTS, except = [] } = input;
    const { environmentId, createEnvironment } = input;
    // Before the cluster is asked. The transaction looks again.
    const known = createEnvironment ?? (await this.projects.findEnvironment(scope, environmentId));
    if (known instanceof Refusal) return known;
    const place = this.namespaces.locate(input);
    if (place instanceof Refusal) return place;
    const obstacle = await this.obstacle(scope, place, input.selector).catch(asRefusal);
    if (obstacle) return obstacle;

    return async (execution) => {
      const { organizationId, asked } = execution;
      const environment = await this.places.resolve(execution, environmentId, createEnvironment);
      if (environment instanceof Refusal) return environment;
      const others = await this.rules.lockAll(organizationId);
      if (others.length >= MAX_ADOPTION_RULES)
        return new Refusal(
          'wrong-state',
          `An organization has ${MAX_ADOPTION_RULES} adoption rules at most.`,
        );
      if (
        others.some((rule) => this.clusters.isSamePlace(rule, place) && rule.selector === selector)
      )
        return new Refusal(
          'name-taken',
          'There is already a rule for that namespace and selector.',
        );

      const rule = {
        id: newId('rule'),
        organizationId,
        environmentId: environment.id,
        ...place,
        selector,
        runtime,
        exceptions: except,
        version: 1,
        status: null,
        createdAt: new Date(asked.at),
      };
      execution.addDetail(
        describeChanges({}, { environment: environment.path, ...place, selector }),
      );
      return this.save(execution, { ...rule, runtime: DEFAULTS, exceptions: [] }, rule);
    };
  }

  @Command(updateAdoptionRule)
  async update(
    input: InputOf<typeof updateAdoptionRule>,
    execution: Execution,
  ): Answer<typeof updateAdoptionRule> {
    const rule = await this.lock(execution, input.id);
    if (rule instanceof Refusal) return rule;
    const { runtime = rule.runtime, except: exceptions = rule.exceptions } = input;
    return this.save(execution, rule, revised(rule, { runtime, exceptions }));
  }

  @Command(deleteAdoptionRule)
  async delete(
    { id }: InputOf<typeof deleteAdoptionRule>,
    execution: Execution,
  ): Answer<typeof deleteAdoptionRule> {
    const rule = await this.lock(execution, id);
    if (rule instanceof Refusal) return rule;
    execution.addDetail(`namespace: ${rule.namespace}`);
    execution.write(() => this.rules.remove(id));
    return {};
  }

  /** Or a rule would adopt the workload of a deleted app again at once. */
  async exempt(execution: Execution, place: Place & { workload: string }): Promise<void> {
    for (const rule of await this.rules.lockAll(execution.organizationId)) {
      if (!this.clusters.isSamePlace(rule, place) || rule.exceptions.includes(place.workload))
        continue;
      const exceptions = [...rule.exceptions, place.workload];
      execution.write(() => this.rules.save(revised(rule, { exceptions })));
    }
  }

  private async lock(execution: Execution, id: string): Promise<AdoptionRuleRow | Refusal> {
    execution.target = id;
    const all = await this.rules.lockAll(execution.organizationId);
    return all.find((rule) => rule.id === id) ?? notFound('adoption rule');
  }

  /** Belay adopts in its own name, so the guards of the apps to come are checked here. */
  private async save(
    execution: Execution,
    before: AdoptionRuleRow,
    after: AdoptionRuleRow,
  ): Answer<typeof updateAdoptionRule> {
    const [was, is] = [guardsIn(before.runtime), guardsIn(after.runtime)];
    execution.target = after.id;
    execution.addDetail(
      describeChanges(
        { ...before.runtime, ...was, except: before.exceptions },
        { ...after.runtime, ...is, except: after.exceptions },
      ),
    );
    const refusal = guardRefusal(execution.principal, loosenedGuard(was, is));
    if (refusal) return refusal;
    execution.write(() => this.rules.save(after));
    return adoptionRuleView(after);
  }

  private async obstacle(
    { organizationId }: Scope,
    place: Place,
    selector?: string,
  ): Promise<Refusal | undefined> {
    const refusal =
      (await this.namespaces.ownerRefusal(organizationId, place)) ??
      (await this.namespaces.rightsRefusal(place));
    if (!refusal) await survey(this.clusters.api(place), selector);
    return refusal;
  }
}
