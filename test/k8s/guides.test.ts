// Holds what the README shows of an outage, and follows the guides to adopting and to working beside Helm.
import { join, resolve } from 'node:path';
import { HELM_UPGRADES } from '../outages/cases/helm-upgrades.js';
import { Stage } from '../outages/stage.js';
import { useBelay } from '../support/belay.js';
import { Guide, patternOf } from '../support/guide.js';
import { codeBlocksOf } from '../support/markdown.js';
import { eventually } from '../support/wait.js';
import { ADMIN_KUBECONFIG, BELAY_KUBECONFIG, kubectl, setUpCluster } from './support/cluster.js';
import { manifestOf } from './support/manifests.js';

beforeAll(setUpCluster);
const belay = useBelay({ KUBECONFIG: BELAY_KUBECONFIG });

async function open(name: string) {
  const guide = new Guide(`docs/guides/${name}.md`, join(belay.folder, name));
  Object.assign(guide.env, {
    BELAY_URL: belay.url,
    BELAY_TOKEN: (await belay.owner.post('/personal-keys')).key,
    KUBECONFIG: ADMIN_KUBECONFIG,
  });
  return guide;
}

test("the README's outage is diagnosed and repaired as it shows, and the override ends with the corrected upgrade", async () => {
  const guide = await open('beside-helm');
  const transcript = codeBlocksOf('README.md').find(({ lang }) => lang === 'console')!.value;
  const [diagnose, restore] = [...transcript.matchAll(/^\$ (.*)\n([^$]*[^$\n])/gm)].map(
    ([, commands, output]) => ({ commands: commands!, output }),
  );
  const outage = HELM_UPGRADES.find(({ name }) => /Helm 4.*selector/.test(name))!;
  const stage = new Stage(belay);
  await stage.open();
  try {
    await stage.add({ web: { installedBy: 'Helm 4' } });
    await outage.cause(stage);
    await stage.rolledOut('web');
    await stage.failed();

    const diagnosis = await eventually(() => guide.check(diagnose!));
    const next = /(?<=Next: ).*\n/.exec(diagnosis)![0];
    expect(next).toMatch(patternOf(restore!.commands));
    await guide.check({ commands: next, output: restore!.output });
    await stage.served();

    await guide.waitFor('belay overrides');
    await stage.upgrade('web');
    await guide.waitFor('belay overrides');
  } finally {
    await stage.close();
  }
});

test('a namespace is adopted by the steps of the guide', async () => {
  const guide = await open('adopting');
  await kubectl('create', 'namespace', 'shop');
  await kubectl('apply', manifestOf('shop', 'web', { idle: true }));

  // up.test.ts runs this one.
  guide.take('--namespace shop');
  await guide.run('kubectl apply', (commands) => commands.replace('k8s', resolve('k8s')));
  await guide.run('belay apply');
  await guide.waitFor('belay diagnose');
  expect(guide.blocks).toEqual([]);
});
