import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Json } from '../support/json.js';
import { objectsIn, programOf, Release } from './helm.js';
import { get, kubectl, namesOf } from './kubectl.js';
import { run } from './shell.js';

const RELEASE = '436f35e';

const kustomize = (folder: string) => objectsIn(kubectl(['kustomize', folder]));

describe('the Kustomize files', () => {
  it('are not stale', () => {
    const check = ['node', 'scripts/generate-kustomize.js', '--check'];
    expect(run(['env', `HELM=${programOf('Helm 4')}`, ...check])).toBe('');
  });

  // The overlay's own files are written by hand.
  it('give the production overlay the same pods and settings as the chart', () => {
    const values = {
      existingSecret: 'belay',
      mutualTls: 'existing',
      publicUrl: 'https://belay.example.com',
      image: { pullPolicy: '' },
      settings: { BELAY_MAIL_FROM: 'Belay <belay@example.com>' },
    };
    const essenceOf = (objects: Json[]) => {
      const { metadata, data } = objects.find(({ kind }) => kind === 'ConfigMap');
      const pods = objects
        .filter(({ kind }) => kind === 'Deployment')
        .map((deployment) => [deployment.metadata.name, deployment.spec.template.spec]);
      // Kustomize puts what a patch adds first, and a hash in the ConfigMap's name.
      const normal = (_: string, value: Json) => {
        if (value === metadata.name) return 'belay';
        return value?.[0]?.name
          ? value.toSorted((one: Json, other: Json) => one.name.localeCompare(other.name))
          : value;
      };
      return {
        pods: JSON.parse(JSON.stringify(Object.fromEntries(pods), normal)),
        settings: Object.fromEntries(Object.entries(data).filter(([, value]) => value !== '')),
      };
    };
    expect(essenceOf(kustomize('k8s/overlays/production'))).toEqual(
      essenceOf(objectsIn(new Release('Helm 4').template(values))),
    );
  });
});

describe('an installation of 0.1', () => {
  const old = mkdtempSync(join(tmpdir(), 'belay-0.1-'));
  beforeAll(() =>
    run(['sh', '-c', `git archive ${RELEASE} k8s | tar --extract --directory=${old}`]),
  );
  afterAll(() => rmSync(old, { recursive: true }));
  afterEach(() => kubectl(['delete', 'namespace', 'belay']));

  it.each([
    ['production', '--server-side=true'],
    ['trial', '--server-side=false'],
  ])(
    'takes the new %s overlay and Roles by apply %s, and leaves nothing behind',
    (overlay, how) => {
      for (const folder of [`overlays/${overlay}`, 'managed-namespace', 'preview-namespace']) {
        const [before, after] = [join(old, 'k8s', folder), join('k8s', folder)];
        for (const each of [before, after]) kubectl(['apply', how, `--kustomize=${each}`]);
        // A change of the settings always makes a new ConfigMap.
        const lasting = (path: string) =>
          namesOf(kustomize(path).filter(({ kind }) => kind !== 'ConfigMap'));
        expect(lasting(after)).toEqual(lasting(before));
      }
      const { initContainers, containers } = get('deployment', 'belay-operations').spec.template
        .spec;
      for (const { volumeMounts } of [...initContainers, ...containers])
        expect(volumeMounts).toContainEqual(
          expect.objectContaining({ mountPath: '/etc/belay/ca' }),
        );
    },
  );
});
