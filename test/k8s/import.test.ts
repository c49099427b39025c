import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'yaml';
import { Belay } from '../support/belay.js';
import type { Json } from '../support/json.js';
import { eventually, times } from '../support/wait.js';
import { addNamespace, BELAY_KUBECONFIG, objects } from './support/cluster.js';
import { manifestOf } from './support/manifests.js';
import { useSite } from './support/site.js';

const site = useSite();
const { belay } = site;

async function commandLineOf(each: Belay) {
  const { key: BELAY_TOKEN } = await each.owner.post('/personal-keys', { guards: true });
  return (...args: string[]) => each.cli(args, { BELAY_TOKEN });
}

test('`belay import`, then `belay apply`, adopts 60 workloads, and a second `apply` changes nothing', async () => {
  const workloads = await times(60, () => site.plan({ idle: true, replicas: 0 }));
  for (const { manifest } of workloads) await objects.create(manifest);
  await eventually(async () =>
    expect((await workloads.at(-1)!.live()).status.observedGeneration).toBe(1),
  );
  const cli = await commandLineOf(belay);
  const file = join(belay.folder, 'belay.yaml');

  expect(
    (
      await cli('import', '--namespace', site.namespace, '--selector', 'app=web-7', '-o', '-')
    ).stdout.match(/workload: .*/g),
  ).toEqual(['workload: deployment/web-7']);
  expect((await cli('import', '--namespace', site.namespace, '-o', file)).output).toContain(
    'Wrote 60 apps',
  );
  expect(await cli('import', '--namespace', site.namespace, '-o', file)).toMatchObject({
    code: 1,
    output: expect.stringContaining('exists already'),
  });

  const text = readFileSync(file, 'utf8');
  const line = text.split('\n').findIndex((each) => each.endsWith('deployment/web-42')) + 1;
  writeFileSync(`${file}.bad`, text.replace('deployment/web-42', 'deployment/wbe-42'));
  expect(await cli('apply', '-f', `${file}.bad`)).toMatchObject({
    code: 1,
    output: expect.stringContaining(`.bad:${line}: There is no deployment/wbe-42`),
  });
  expect((await belay.owner.get('/projects')).items).toHaveLength(1);

  expect((await cli('apply', '-f', file)).output).toContain('62 changes made');
  expect((await belay.owner.get('/apps?limit=200')).items).toHaveLength(60);
  expect((await cli('apply', '-f', file)).output).toBe('Nothing to change.\n');
}, 180_000);

test('an export with an adoption rule gives an empty Belay the same apps, and lists only those that the rule would not make', async () => {
  const namespace = await addNamespace();
  for (const name of ['plain', 'bounded', 'let-go'])
    await objects.create(manifestOf(namespace, name, { idle: true }));
  const [first, second] = [new Belay(), new Belay()];
  const setUpOf = async (each: Belay) => ({
    text: (await (await commandLineOf(each))('export')).stdout,
    apps: (await each.owner.get('/apps')).items
      .map(({ path, runtime }: Json) => ({ path, runtime }))
      .sort((one: Json, other: Json) => one.path.localeCompare(other.path)),
  });
  try {
    await Promise.all([first, second].map((each) => each.open({ KUBECONFIG: BELAY_KUBECONFIG })));
    const { owner, environment } = first;
    await owner.post(`/environments/${environment.id}/adoption-rules`, {
      namespace,
      runtime: { settleSeconds: 5 },
    });
    const { runtime } = await owner.get('/apps/bounded');
    await owner.patch('/apps/bounded', { runtime: { ...runtime, bounds: { maxReplicas: 9 } } });
    await owner.delete('/apps/let-go');
    await eventually(async () => expect((await owner.get('/apps')).items).toHaveLength(2));

    const exported = await setUpOf(first);
    expect(parse(exported.text).projects[0].environments[0]).toMatchObject({
      adoptionRules: [
        {
          cluster: 'test',
          namespace,
          runtime: { settleSeconds: 5 },
          except: ['deployment/let-go'],
        },
      ],
      apps: [{ name: 'bounded', runtime: { bounds: { maxReplicas: 9 } } }],
    });
    const file = join(second.folder, 'belay.yaml');
    writeFileSync(file, exported.text);
    const cli = await commandLineOf(second);
    expect((await cli('apply', '-f', file)).output).toContain('2 changes made');
    expect(await setUpOf(second)).toEqual(exported);
    expect((await cli('apply', '-f', file)).output).toBe('Nothing to change.\n');
  } finally {
    await Promise.all([first.close(), second.close()]);
  }
}, 180_000);
