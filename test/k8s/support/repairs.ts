import type { Json } from '../../support/json.js';
import { eventually } from '../../support/wait.js';
import { objects } from './cluster.js';
import type { Blueprint } from './manifests.js';
import type { useSite } from './site.js';

type Site = ReturnType<typeof useSite>;

const ROOMY = {
  changesPerHour: 1000,
  callsPerMinute: 1e6,
  readsPerMinute: 1e6,
  readBurst: 1e6,
  writesPerMinute: 1e6,
  writeBurst: 1e6,
};

/** An adopted workload with a ConfigMap and a Service of its name, under a good spec, and a responder that is granted it. */
export async function givenRepairable(site: Site, blueprint: Blueprint = {}, runtime = {}) {
  const { belay, namespace } = site;
  const web = site.plan({ idle: true, replicas: 2, ...blueprint });
  const { name } = web;
  const metadata = { name, namespace };
  const [configMap, service]: Json[] = [
    { apiVersion: 'v1', kind: 'ConfigMap', metadata, data: { POOL: '10' } },
    {
      apiVersion: 'v1',
      kind: 'Service',
      metadata,
      spec: { selector: { app: name }, ports: [{ port: 80, targetPort: 8080 }] },
    },
  ];
  web.manifest.spec.template.spec.containers[0].envFrom ??= [{ configMapRef: { name } }];
  for (const manifest of [configMap, service, web.manifest]) await objects.create(manifest);
  await site.kubectl('rollout', 'status', web.reference);
  web.id = (await web.askToAdopt(runtime)).body.id;
  const isGood = () =>
    eventually(async () =>
      expect((await belay.owner.get(`/apps/${web.id}/description`)).spec.good).toBe(true),
    );
  await isGood();

  const agent = await belay.connect({
    role: 'responder',
    grant: { apps: [web.id] },
    limits: ROOMY,
  });
  const call = (tool: string, args = {}) => agent.call(tool, { app: web.id, ...args });
  const changes = async (): Promise<Json[]> =>
    (await belay.owner.get(`/changes?app=${web.id}&limit=50`)).items;
  return {
    web,
    agent,
    call,
    changes,
    isGood,
    configMap,
    service,
    run: async (tool: string, args = {}) => agent.ended(await call(tool, args)),
    /** Runs kubectl, and resolves to the id of that change once the timeline has it. */
    outside: async (...args: (string | object)[]): Promise<string> => {
      const before = JSON.stringify((await changes()).map(({ differences }) => differences));
      await site.kubectl(...args);
      return eventually(async () => {
        const after = await changes();
        expect(JSON.stringify(after.map(({ differences }) => differences))).not.toBe(before);
        return after[0].id;
      });
    },
    /** Has the owner apply the plan that a `next` proposes, and resolves to the plan when it has ended. */
    approve: async (next: Json) => {
      const { plan } = await agent.call(next.tool, next.arguments);
      await belay.owner.post(`/plans/${plan.id}/apply`);
      return agent.planEnded(plan);
    },
    container: async (): Promise<Json> => (await web.live()).spec.template.spec.containers[0],
    podIds: async () => (await web.pods()).map(({ metadata: { uid } }) => uid as string).sort(),
  };
}

/** For `kubectl patch`. */
export const patch = (body: object) => ['--patch', JSON.stringify(body)];

export const containerPatch = (fields: object, pod = {}) =>
  patch({ spec: { template: { spec: { ...pod, containers: [{ name: 'app', ...fields }] } } } });
