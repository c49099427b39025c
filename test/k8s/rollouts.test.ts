import { pairs } from '../support/belay.js';
import type { Json } from '../support/json.js';
import { objects } from './support/cluster.js';
import { useSite } from './support/site.js';
import { useWebhook } from './support/webhook.js';

const site = useSite();
const webhook = useWebhook(() => site.namespace);
const { belay } = site;

test('with no readiness probe, adoption warns, and a crash after the usual settling is reverted', async () => {
  const web = site.plan({ edit: (_, container) => delete container.readinessProbe });
  await objects.create(web.manifest);
  await site.kubectl('rollout', 'status', web.reference);
  const { body } = await web.askToAdopt({ settleSeconds: undefined });
  expect(body.warning).toMatch(/no readiness probe: app.*30 seconds/);

  const answer = await belay.owner.patch(`/apps/${body.id}/env`, {
    set: pairs({ EXIT_AFTER_MS: '5000' }),
  });
  expect(await belay.owner.ended(answer)).toMatchObject({
    status: 'reverted',
    cause: { kind: 'crash-loop' },
  });
}, 120_000);

test('an image that a webhook pins to its digest is still the one that was deployed', async () => {
  const web = await site.addApp({ idle: true });
  const digest = `@sha256:${'0'.repeat(64)}`;
  webhook.admit = async ({ object }: Json) => {
    const { image } = object.spec.template.spec.containers[0];
    const path = '/spec/template/spec/containers/0/image';
    return image.includes('@') ? {} : { patch: [{ op: 'replace', path, value: image + digest }] };
  };
  expect((await belay.act(web, 'deploy', { version: '2' })).status).toBe('succeeded');
  expect((await web.pods())[0].spec.containers[0].image).toBe(`idle.test/app:2${digest}`);

  expect((await belay.act(web, 'restart')).status).toBe('succeeded');
  expect(await web.history()).toMatchObject([
    { kind: 'restart', version: '2' },
    { kind: 'deploy', actor: { type: 'member' } },
    {},
  ]);
});

test.each([
  [2, { reason: 'wrong-state', detail: expect.stringContaining('partition') }],
  [1, { status: 'succeeded', summary: expect.stringContaining('leaves 1 of its 2 pods') }],
])('a deploy to two replicas with the partition %d', async (partition, expected) => {
  const web = await site.addApp({
    kind: 'StatefulSet',
    idle: true,
    replicas: 2,
    edit: ({ spec }) => (spec.updateStrategy = { rollingUpdate: { partition } }),
  });
  const { body } = await belay.owner.request('POST', `/apps/${web.id}/actions`, {
    action: 'deploy',
    version: '2',
  });
  expect(body.job ? await belay.owner.ended(body) : body).toMatchObject(expected);
});

test("a conflict on making the env's Secret is tried again", async () => {
  const web = await site.addApp();
  let tries = 0;
  webhook.admit = async ({ kind, operation }: Json) =>
    kind.kind === 'Secret' && operation === 'CREATE' && tries++ === 0
      ? { deny: 'the quota changed', code: 409 }
      : {};
  const answer = await belay.owner.patch(`/apps/${web.id}/env`, { set: pairs({ MODE: 'new' }) });
  expect([(await belay.owner.ended(answer)).status, tries]).toEqual(['succeeded', 2]);
});

test('an evicted pod does not stall a Recreate rollout', async () => {
  const web = await site.addApp({
    env: { IGNORES_SIGTERM: '1' },
    edit({ spec }) {
      spec.strategy = { type: 'Recreate' };
      // So the old pod outlasts the controller's last look at it.
      spec.template.spec.terminationGracePeriodSeconds = 3;
    },
  });
  await web.configure({ deadlineSeconds: 15 });
  const [{ metadata, spec }] = await web.pods();
  const { namespace, labels, ownerReferences } = metadata;
  const name = `${web.name}-evicted`;
  // With no labels and no node, so that nothing acts on it until it has ended.
  await objects.create({
    apiVersion: 'v1',
    kind: 'Pod',
    metadata: { namespace, name },
    spec: { ...spec, nodeName: undefined, schedulingGates: [{ name: 'example.com/never' }] },
  });
  const patch = (body: object, ...flags: string[]) =>
    site.kubectl('patch', 'pod', name, '--patch', JSON.stringify(body), ...flags);
  await patch({ status: { phase: 'Failed', reason: 'Evicted' } }, '--subresource=status');
  await patch({ metadata: { labels, ownerReferences } });

  expect(await belay.act(web, 'restart')).toMatchObject({ status: 'succeeded' });
});

test('a grace period that is longer than the deadline does not fail a stop', async () => {
  const web = await site.addApp({
    env: { IGNORES_SIGTERM: '1' },
    edit: ({ spec }) => (spec.template.spec.terminationGracePeriodSeconds = 8),
  });
  await web.configure({ deadlineSeconds: 4 });
  expect((await belay.act(web, 'stop')).status).toBe('succeeded');
});
