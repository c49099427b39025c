import { setTimeout as sleep } from 'node:timers/promises';
import {
  addNamespace,
  BELAY_KUBECONFIG,
  belaysRequests,
  kubectl,
  objects,
  setUpCluster,
} from '../../k8s/support/cluster.js';
import { manifestOf } from '../../k8s/support/manifests.js';
import { eventually } from '../../support/wait.js';
import { callAs, getApp, send } from '../calls.js';
import { of, ratio } from '../figures.js';
import { inTurn, p50Of, saturate, timed } from '../measure.js';
import { PEER, startPeer } from '../peer.js';
import { connectUnlimited, fromMany, type Rig, type Row } from '../rig.js';

const RESTARTS = 5;

/** The Deployment `web`, adopted. Its pods run nothing. */
async function adopted(rig: Rig) {
  await setUpCluster();
  const namespace = await addNamespace();
  await objects.create(manifestOf(namespace, 'web', { idle: true }));
  await kubectl('rollout', 'status', 'deployment/web', '--namespace', namespace);
  const belay = await rig.services({ KUBECONFIG: BELAY_KUBECONFIG });
  const runtime = { kind: 'kubernetes', namespace, workload: 'deployment/web', settleSeconds: 0 };
  const app = await belay.owner.post('/apps', {
    environmentId: belay.environment.id,
    name: 'web',
    runtime,
  });
  return { belay, namespace, app };
}

export const peer: Row = async (rig) => {
  const { rounds, seconds } = rig.options;
  const { belay, namespace, app } = await adopted(rig);
  const ours = await fromMany(belay, getApp(app.id));

  const theirs = (await startPeer(rig))({
    name: 'resources_get',
    args: { apiVersion: 'apps/v1', kind: 'Deployment', namespace, name: 'web' },
    expected: /readyReplicas/,
  });
  await eventually(() => send(theirs));

  const pairs = await inTurn(
    rounds,
    () => saturate(ours, seconds),
    () => saturate([theirs], seconds),
  );
  return [
    ratio(`get_app against ${PEER.name}`, of('perSecond', pairs), 'calls/s', { atLeast: 1.5 }),
    ratio('their p99', of('p99', pairs), 'ms', { atMost: 1 }),
  ];
};

export const restart: Row = async (rig) => {
  const { belay, namespace, app } = await adopted(rig);
  await objects.create(manifestOf(namespace, 'twin', { idle: true }));
  const rollout = (verb: string) =>
    kubectl('rollout', verb, 'deployment/twin', '--namespace', namespace);

  const ours = async () => {
    // On the same connection, a second restart would be a repeat.
    const agent = await connectUnlimited(belay);
    const call = callAs(agent, belay, {
      name: 'restart_app',
      args: { app: app.id },
      expected: /"repeat":false/,
    });
    const sentAt = Date.now();
    const { status } = await agent.ended(JSON.parse(await send(call)).result.structuredContent);
    if (status !== 'succeeded') throw new Error(`A restart has ${status}`);
    const patches = belaysRequests().filter(({ verb }) => verb === 'patch');
    return patches
      .map((patch) => Date.parse(patch.requestReceivedTimestamp) - sentAt)
      .find((ms) => ms >= 0)!;
  };
  const theirs = async () => {
    const ms = await timed(() => rollout('restart'));
    await rollout('status');
    // kubectl refuses a second restart within the same second.
    await sleep(1000);
    return ms;
  };
  const pairs = await inTurn(
    rig.options.rounds,
    () => p50Of(RESTARTS, ours),
    () => p50Of(RESTARTS, theirs),
  );
  return [
    ratio('from restart_app to its patch, against kubectl rollout restart', pairs, 'ms', {
      atMost: 1,
    }),
  ];
};
