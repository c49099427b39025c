import { homedir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import {
  type AdoptionStatus,
  createAdoptionRule,
  createEnvironment,
  createProject,
  KubernetesName,
  Refusal,
} from '#contracts';
import { count } from '#domain';
import type { ServiceApp } from '#service';
import { type Settings, StartupError } from '#settings';
import { type AdoptionRuleRow, AdoptionRules, Apps, type FoundEnvironment, Projects } from '#store';
import type { Reached } from '../../../operations/src/runtimes/preflight.js';
import type { AsOwner } from './as-owner.js';

const LOOK_MS = 100;
/** The adoptions of a very large namespace go on after the welcome. */
const WAIT_MS = 20_000;
const LEFT_OUT_SHOWN = 5;
const LONGEST_NAME = 63;

const SETTINGS = { protected: true, healthIncidents: true, openPlans: 10 };

export interface OwnCluster extends Reached {
  kubeconfig: string;
  namespaces: string[];
}

/** Asks the cluster before anything is stored, so that a mistake leaves no data folder, and loses no password. */
export async function reachCluster(
  { env }: Settings,
  { namespace: given, context }: { namespace: string[]; context?: string },
): Promise<OwnCluster> {
  const wrong = given.find((name) => !KubernetesName.safeParse(name).success);
  if (wrong !== undefined) {
    throw new StartupError(
      `--namespace: "${wrong}" is no Kubernetes name. For several, repeat the flag.`,
    );
  }
  const target = {
    kubeconfig: env.KUBECONFIG ?? join(homedir(), '.kube', 'config'),
    namespaces: [...new Set(given)],
  };
  const { preflight } = await import('../../../operations/src/runtimes/preflight.js');
  return { ...target, ...(await preflight({ ...target, context })) };
}

/** Gives each namespace an adoption rule, unless it has one. Resolves to their environments, and to what is to be said of them. */
export async function adoptNamespaces(
  as: AsOwner,
  gateway: ServiceApp,
  { context, server, namespaces }: OwnCluster,
): Promise<{ environments: string[]; lines: string[] }> {
  const { organizationId } = as.owner;
  const [rules, projects] = [gateway.get(AdoptionRules), gateway.get(Projects)];
  const ruleOf = async (namespace: string): Promise<AdoptionRuleRow | undefined> =>
    (await rules.all()).find(
      (rule) =>
        rule.organizationId === organizationId &&
        rule.cluster === context &&
        rule.namespace === namespace &&
        rule.selector === null,
    );
  for (const namespace of namespaces) {
    if (await ruleOf(namespace)) continue;
    const environmentId = await protectedEnvironment(as, projects, namespace, context);
    await as.send(createAdoptionRule, { environmentId, cluster: context, namespace });
  }

  const until = performance.now() + WAIT_MS;
  const adopted = { environments: [] as string[], lines: [`Cluster: ${context} (${server})`] };
  for (const namespace of namespaces) {
    let rule = await ruleOf(namespace);
    while (rule?.status?.waiting !== 0 && performance.now() < until) {
      await sleep(LOOK_MS);
      rule = await ruleOf(namespace);
    }
    const environment =
      rule && (await projects.findEnvironment({ organizationId }, rule.environmentId));
    if (!environment || environment instanceof Refusal) continue;
    const { items } = await gateway
      .get(Apps)
      .list({ organizationId }, { environmentId: environment.id, limit: 1 });
    adopted.environments.push(environment.id);
    adopted.lines.push(
      ...linesOn(namespace, environment, rule?.status, items[0]?.app.workload?.facts.lacking),
    );
  }
  return adopted;
}

/** A project for the namespace, and in it an environment for the context. One that is not protected is never used. */
async function protectedEnvironment(
  as: AsOwner,
  projects: Projects,
  namespace: string,
  context: string,
): Promise<string> {
  const scope = { organizationId: as.owner.organizationId };
  // An EKS context is an ARN, which ends in the cluster's name.
  const name = context.split('/').findLast(Boolean)?.slice(-LONGEST_NAME) ?? 'cluster';
  const found = await projects.findEnvironment(scope, `${namespace}/${name}`);
  if (!(found instanceof Refusal)) {
    if (found.protected) return found.id;
    throw new StartupError(
      `The environment ${found.path} is there already, and is not protected. Protect it, or rename it.`,
    );
  }
  const { id: projectId } =
    (await projects.named(scope, namespace)) ?? (await as.send(createProject, { name: namespace }));
  return (await as.send(createEnvironment, { projectId, name, ...SETTINGS })).id;
}

function linesOn(
  namespace: string,
  environment: FoundEnvironment,
  status?: AdoptionStatus | null,
  lacking?: string[],
): string[] {
  const { adopted = 0, waiting = 0, leftOut = [], problems = [] } = status ?? {};
  const more = leftOut.length - LEFT_OUT_SHOWN;
  const notes = [
    (!status || waiting > 0) && 'More are being adopted.',
    ...leftOut.slice(0, LEFT_OUT_SHOWN).map(({ workload, why }) => `Left out ${workload}: ${why}`),
    more > 0 && `The console lists ${more} more that were left out.`,
    ...problems,
    lacking &&
      `You may only read there, so every change is refused. You lack: ${lacking.join(', ')}.`,
  ];
  const guard = environment.protected
    ? 'protected: an agent proposes, and you apply'
    : 'not protected';
  return [
    `  ${namespace}: ${count(adopted, 'app')} in ${environment.path} (${guard})`,
    ...notes.filter((note) => typeof note === 'string').map((note) => `    ${note}`),
  ];
}
