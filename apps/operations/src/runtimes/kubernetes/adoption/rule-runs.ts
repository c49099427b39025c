import { Injectable } from '@nestjs/common';
import { type AdoptionStatus, createApp, Refusal } from '#contracts';
import { appNameFor, describeReleaser } from '#domain';
import { type AdoptionRuleRow, AdoptionRules, Apps } from '#store';
import { Executor } from '../../../execution/executor.js';
import { Clusters } from '../cluster/clusters.js';
import { asRefusal } from '../cluster/errors.js';
import { Namespaces } from '../observe/namespaces.js';
import { APP_LABEL } from '../workload/marks.js';
import { survey, type Survey } from './survey.js';

const AT_ONCE = 8;
const LEFT_OUT_SHOWN = 50;

/** Has a rule adopt what matches it now, and keeps its status. */
@Injectable()
export class RuleRuns {
  constructor(
    private readonly rules: AdoptionRules,
    private readonly apps: Apps,
    private readonly clusters: Clusters,
    private readonly namespaces: Namespaces,
    private readonly executor: Executor,
  ) {}

  /** Resolves to whether it is complete: if not, another run soon may get further. */
  async run(rule: AdoptionRuleRow, signal: AbortSignal): Promise<boolean> {
    const sorted = await this.sort(rule).catch(asRefusal);
    if (sorted instanceof Refusal) {
      await this.rules.report(rule, {
        adopted: 0,
        waiting: 0,
        leftOut: [],
        problems: [sorted.message],
      });
      return false;
    }

    const { waiting, leftOut, notSeen: problems } = sorted;
    let { adopted } = sorted;
    let isComplete = problems.length === 0;
    const status = (): AdoptionStatus => ({
      adopted,
      waiting: waiting.length,
      leftOut: leftOut.slice(0, LEFT_OUT_SHOWN),
      problems,
    });
    const names = new Set(waiting.length > 0 ? await this.apps.namesIn(rule.environmentId) : []);
    // A report fails if the rule has changed, and then the next run takes over.
    while ((await this.rules.report(rule, status())) && waiting.length > 0 && !signal.aborted) {
      const adoptions = waiting.splice(0, AT_ONCE).map(async (workload) => {
        const name = appNameFor(workload, names);
        names.add(name);
        const refusal = await this.adopt(rule, workload, name);
        if (refusal) leftOut.push({ workload, why: refusal.message });
        else adopted++;
        isComplete &&= !refusal || refusal.reason === 'invalid-arguments';
      });
      await Promise.all(adoptions);
    }
    return isComplete;
  }

  private async sort(
    rule: AdoptionRuleRow,
  ): Promise<(Omit<Survey, 'found'> & { adopted: number; waiting: string[] }) | Refusal> {
    const claims = await this.namespaces.claims(rule.organizationId, rule);
    if (claims instanceof Refusal) return claims;
    const { found, leftOut, notSeen } = await survey(
      this.clusters.api(rule),
      rule.selector ?? undefined,
    );
    const apps = new Set(claims.map(({ workload }) => workload));
    // A preview is an app already, or was one a moment ago.
    const matching = found.filter(({ workload }) => !workload.metadata?.labels?.[APP_LABEL]);
    const free = matching.filter(
      ({ reference }) => !apps.has(reference) && !rule.exceptions.includes(reference),
    );
    const taken = free.length > 0 ? await this.takenByOthers(rule) : new Map<string, string>();
    const waiting: string[] = [];
    for (const { reference: workload, releasedBy } of free) {
      const other = taken.get(workload);
      if (other !== undefined && rule.selector === null) continue;
      const why = releasedBy
        ? describeReleaser(releasedBy)
        : other &&
          `The rule with the selector ${other} matches it too. Add it to \`except\` in one of them.`;
      if (why) leftOut.push({ workload, why });
      else waiting.push(workload);
    }
    return {
      adopted: matching.filter(({ reference }) => apps.has(reference)).length,
      waiting,
      leftOut,
      notSeen,
    };
  }

  /**
   * The workloads that another rule's selector matches, each with that selector. It is asked after the rule's own
   * survey, so that one which has only just come cannot go to the wrong environment.
   */
  private async takenByOthers(rule: AdoptionRuleRow): Promise<Map<string, string>> {
    const taken = new Map<string, string>();
    for (const { id, organizationId, selector, exceptions, ...place } of await this.rules.all()) {
      const isRival =
        id !== rule.id &&
        organizationId === rule.organizationId &&
        this.clusters.isSamePlace(place, rule);
      if (!isRival || selector === null) continue;
      for (const { reference } of (await survey(this.clusters.api(rule), selector)).found)
        if (!exceptions.includes(reference)) taken.set(reference, selector);
    }
    return taken;
  }

  private async adopt(
    rule: AdoptionRuleRow,
    workload: string,
    name: string,
  ): Promise<Refusal | undefined> {
    const { organizationId, environmentId, cluster, namespace } = rule;
    const runtime = { ...rule.runtime, kind: 'kubernetes', cluster, namespace, workload } as const;
    const result = await this.executor.asSystem(organizationId, createApp, {
      environmentId,
      name,
      runtime,
    });
    return result instanceof Refusal ? result : undefined;
  }
}
