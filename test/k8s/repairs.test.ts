import { pairs } from '../support/belay.js';
import type { Json } from '../support/json.js';
import { eventually } from '../support/wait.js';
import { objects } from './support/cluster.js';
import { containerPatch, givenRepairable } from './support/repairs.js';
import { useSite } from './support/site.js';

const site = useSite();
const { belay } = site;
const given = givenRepairable.bind(undefined, site);

const LIMITED = {
  edit: (_: Json, container: Json) =>
    (container.resources = { limits: { cpu: '400m', memory: '128Mi' } }),
};

test('a scale replaces no pod, and under an autoscaler moves its bounds', async () => {
  const { web, run, podIds, outside } = await given();
  const pods = await podIds();
  expect((await run('scale_app', { replicas: 4 })).status).toBe('succeeded');
  expect(await podIds()).toEqual(expect.arrayContaining(pods));
  expect(await web.pods()).toHaveLength(4);
  expect((await run('scale_app', { replicas: 2 })).status).toBe('succeeded');
  expect(await web.pods()).toHaveLength(2);

  await outside('autoscale', web.reference, '--min=2', '--max=3');
  expect((await run('scale_app', { replicas: 5 })).status).toBe('succeeded');
  expect(
    await site.kubectl(
      'get',
      'hpa',
      web.name,
      '-o=jsonpath={.spec.minReplicas} {.spec.maxReplicas}',
    ),
  ).toBe('5 5');
  expect(await web.pods()).toHaveLength(5);
});

test('a resize sets what it is given, and one that no node can meet is reverted', async () => {
  const { web, run, container, podIds } = await given(LIMITED, {
    bounds: { maxCpu: 500 },
    deadlineSeconds: 3,
  });
  expect((await run('resize_app', { cpuLimit: 0.5, memoryLimit: '0.25Gi' })).status).toBe(
    'succeeded',
  );
  const { resources } = await container();
  expect(resources).toEqual({ limits: { cpu: '500m', memory: '256Mi' } });

  const pods = await podIds();
  expect(await run('resize_app', { cpuLimit: '400.5' })).toMatchObject({
    status: 'reverted',
    cause: { kind: 'unschedulable' },
  });
  expect([(await container()).resources, await podIds()]).toEqual([resources, pods]);
  expect((await web.history()).map(({ kind }) => kind)).toEqual(['resize', 'resize', 'deploy']);
});

test('an app that dies at its limit is offered as much memory as its bounds allow, and beyond them a plan', async () => {
  const web = site.plan({
    edit: (_: Json, container: Json) => (container.resources = { limits: { memory: '8Mi' } }),
  });
  await objects.create(web.manifest);
  web.id = (await web.askToAdopt({ bounds: { maxMemory: '12Mi' } })).body.id;
  const agent = await belay.connect({ role: 'responder' });
  const offers = (next: object) =>
    eventually(async () =>
      expect(await agent.call('diagnose_app', { app: web.id })).toMatchObject({
        cause: 'out-of-memory',
        next,
      }),
    );

  await offers({ tool: 'resize_app', arguments: { memoryLimit: '12Mi' } });
  await web.configure({ bounds: { maxMemory: '8Mi' } });
  await offers({ tool: 'request_plan', arguments: { steps: [{ memoryLimit: '16Mi' }] } });
});

describe('a restart of one instance', () => {
  test.each(['Deployment', 'StatefulSet'] as const)(
    'of a %s evicts that pod, once, with no more than `operate`',
    async (kind) => {
      const { web, podIds } = await given({ kind });
      const operator = await belay.connect({ role: 'operator' });
      const [{ metadata: evicted }, { metadata: kept }] = await web.pods();
      const restart = () => operator.call('restart_app', { app: web.id, instance: evicted.name });

      expect((await operator.ended(await restart())).status).toBe('succeeded');
      expect((await restart()).repeat).toBe(true);
      const pods = await podIds();
      expect([pods.length, pods.includes(kept.uid), pods.includes(evicted.uid)]).toEqual([
        2,
        true,
        false,
      ]);
    },
  );

  test("is refused for another app's pod, an outdated one and a paused workload, and heeds a disruption budget", async () => {
    const [{ web, call, run, outside, podIds }, other] = [await given(), await given()];
    const nameIn = async (workload: typeof web) => (await workload.pods())[0].metadata.name;
    const [instance, pods] = [await nameIn(web), await podIds()];
    expect((await call('restart_app', { instance: await nameIn(other.web) })).reason).toBe(
      'invalid-arguments',
    );

    await site.kubectl(
      'create',
      'pdb',
      web.name,
      `--selector=app=${web.name}`,
      '--min-available=2',
    );
    await site.kubectl('wait', `pdb/${web.name}`, '--for=jsonpath={.status.currentHealthy}=2');
    expect(await run('restart_app', { instance })).toMatchObject({
      status: 'failed',
      cause: { detail: expect.stringContaining('disruption budget') },
    });
    expect(await podIds()).toEqual(pods);

    await outside('set', 'image', web.reference, 'app=idle.test/app:unready');
    await eventually(async () =>
      expect((await call('restart_app', { instance, dryRun: true })).message).toContain(
        'earlier template',
      ),
    );
    await site.kubectl('rollout', 'pause', other.web.reference);
    await eventually(async () =>
      expect(
        (await other.call('restart_app', { instance: await nameIn(other.web), dryRun: true }))
          .reason,
      ).toBe('paused'),
    );
  });
});

test('a rollback skips the versions that failed, and says when more than the image differs', async () => {
  const { web, agent, call, outside, changes } = await given();
  const before = await outside(
    'patch',
    web.reference,
    ...containerPatch({ image: 'idle.test/app:crash', args: ['--new'] }),
  );
  await eventually(async () => expect((await changes())[0].healthAfter).toBe('degraded'));
  await web.shows({ version: 'crash' });
  await outside('set', 'image', web.reference, 'app=idle.test/app:missing');
  await web.shows({ version: 'missing' });

  const answer = await call('rollback_app');
  expect(answer.warning).toContain(`restore_app with before "${before}"`);
  expect(await agent.ended(answer)).toMatchObject({ status: 'succeeded', version: '1' });
});

test('a rollback is offered for a bad image, if only an earlier change needs approval to undo', async () => {
  const { web, call, run, outside, container, isGood } = await given({}, { provenSeconds: 0 });
  await outside('set', 'env', web.reference, 'MODE=new');
  await isGood();
  await web.configure({ provenSeconds: 600 });
  await outside(
    'patch',
    web.reference,
    ...containerPatch({ securityContext: { runAsNonRoot: true } }),
  );
  await site.kubectl('rollout', 'status', web.reference);
  await outside('set', 'image', web.reference, 'app=idle.test/app:missing');

  const next = await eventually(async () => {
    const diagnosis = await call('diagnose_app');
    expect(diagnosis.next?.tool).toBe('rollback_app');
    return diagnosis.next;
  });
  expect((await run(next.tool, next.arguments)).status).toBe('succeeded');
  expect((await container()).securityContext).toEqual({ runAsNonRoot: true });
});

test('any role can plan repairs, and a plan to undo drift covers the whole spec', async () => {
  const { web, outside, container, service, approve } = await given(LIMITED);
  const reader = await belay.connect({ role: 'reader', grant: { apps: [web.id] } });
  const environment = belay.environment.id;
  const steps = [
    { app: web.id, action: 'deploy', version: '2' },
    { app: web.id, action: 'resize', memoryLimit: '1Gi' },
    { app: web.id, action: 'scale', replicas: 5 },
  ];
  const twice = [...steps, { ...steps[2], replicas: 6 }];
  expect((await reader.call('request_plan', { environment, steps: twice })).message).toContain(
    'Step 4: An earlier step',
  );
  const { plan } = await reader.call('request_plan', { environment, steps });
  expect(plan.steps[2].changes.differences).toMatchObject([{ path: 'replicas', from: 2, to: 5 }]);
  await belay.owner.post(`/plans/${plan.id}/apply`);
  expect((await reader.planEnded(plan)).status).toBe('applied');
  const planned = await container();
  expect(planned).toMatchObject({
    image: 'idle.test/app:2',
    resources: { limits: { memory: '1Gi' } },
  });

  await outside(
    'patch',
    web.reference,
    ...containerPatch({ image: 'idle.test/app:3', args: ['--odd'], env: pairs({ DEBUG: '1' }) }),
  );
  await outside('scale', web.reference, '--replicas=1');
  await outside('delete', 'service', web.name);
  const undo = { tool: 'request_plan', arguments: { environment } };
  expect(await approve(undo)).toMatchObject({
    status: 'applied',
    undoesDrift: true,
    steps: [{ action: 'restore' }],
  });
  expect([await container(), (await web.pods()).length]).toEqual([planned, 5]);
  expect(await objects.read(service)).toMatchObject({ spec: service.spec });
  expect((await reader.call('request_plan', { environment })).plan).toBeNull();
});

test('the command line shows a dry run, and restores, scales and resizes', async () => {
  const { web, outside, container } = await given(LIMITED);
  const { key } = await belay.owner.post('/personal-keys');
  const cli = async (line: string) =>
    (await belay.cli(line.split(' '), { BELAY_TOKEN: key })).stdout;
  const before = await outside('set', 'image', web.reference, 'app=idle.test/app:crash');
  await web.shows({ health: 'degraded' });

  expect(await cli(`changes ${web.id}`)).toContain(before);
  expect(await cli(`restore ${web.id} ${before} --dry-run`)).toMatch(
    /- idle.test\/app:crash\n\+ idle.test\/app:1\nNothing was changed/,
  );
  const [, next] = /Next: belay (.*)/.exec(await cli(`diagnose ${web.id}`))!;
  expect(await cli(next!)).toContain('succeeded');
  expect(await cli(`scale ${web.id} 7 --wait`)).toContain('succeeded');
  expect(await cli(`resize ${web.id} --memory-limit 1Gi --wait`)).toContain('succeeded');
  expect([(await container()).resources.limits.memory, (await web.pods()).length]).toEqual([
    '1Gi',
    7,
  ]);
});
