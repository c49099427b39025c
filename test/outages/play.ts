import assert from 'node:assert/strict';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Agent } from '../support/agent.js';
import type { Belay } from '../support/belay.js';
import type { Json } from '../support/json.js';
import type { Outage, SoundApp } from './case.js';
import { type Blueprint, NEIGHBOUR, PLANTED } from './manifests.js';
import { respond, type Response } from './responder.js';
import { Stage } from './stage.js';

/** How long the apps run under Belay before anything happens to them. */
const CALM_MS = 6000;
/** From the users' first failures to the one diagnosis, as an alert would take. */
const ALERT_MS = 15_000;
/** A sound app is diagnosed again and again for this long, since a false finding may be brief. */
const WATCHED_MS = 15_000;

export interface Result {
  staged: Outage | SoundApp;
  /** For a sound app, the first with a finding, or else the last. */
  diagnosis: Json;
  isRight: boolean;
  bytes: number;
  ms: number;
  /** Planted secrets, and names outside the grant, that any answer held. */
  leaks: string[];
  /** For an outage: what the scripted agent made of it. */
  response?: Response;
}

export const isOutage = (staged: Outage | SoundApp): staged is Outage => 'cause' in staged;

export async function play(belay: Belay, staged: Outage | SoundApp): Promise<Result> {
  const stage = new Stage(belay);
  try {
    await stage.open();
    const apps =
      typeof staged.apps === 'function' ? await staged.apps(stage) : (staged.apps ?? { web: {} });
    await stage.add(apps);
    const granted = Object.keys(apps).filter((name) => !apps[name]!.granted);
    const agent = await belay.connect({
      role: 'responder',
      grant: { apps: granted.map((name) => stage.appIds[name]) },
    });
    await agent.client();
    await sleep(CALM_MS);

    const judged = isOutage(staged)
      ? await playOutage(stage, agent, staged)
      : await playSound(stage, agent, staged);
    await readEverything(agent, granted);
    const response = isOutage(staged)
      ? await respond({ stage, agent, person: belay.owner }, staged, judged.diagnosis)
      : undefined;
    if (response?.sent.length) await readEverything(agent, granted);
    return { staged, ...judged, response, leaks: leaksTo(agent, apps) };
  } finally {
    await stage.close();
  }
}

async function diagnose(agent: Agent) {
  const began = performance.now();
  const diagnosis = await agent.call('diagnose_app', { app: 'web' });
  const ms = performance.now() - began;
  assert(diagnosis.findings, diagnosis.message);
  return { diagnosis, ms, bytes: Buffer.byteLength(JSON.stringify(diagnosis)) };
}

async function playOutage(stage: Stage, agent: Agent, outage: Outage) {
  const named = await outage.cause(stage);
  if (!outage.usersServed) await stage.failed();
  await sleep(ALERT_MS);
  await (outage.usersServed ? stage.served() : stage.failed());

  const measured = await diagnose(agent);
  const [first = '', ...rest]: string[] = measured.diagnosis.findings.map((each: Json) =>
    JSON.stringify(each),
  );
  const names = (finding: string, culprit: RegExp[]) =>
    culprit.every((pattern) => pattern.test(finding));
  const { culprit, secondCulprit: second, innocent } = outage;
  const leadsWith = (one: RegExp[], other?: RegExp[]) =>
    names(first, one) && (!other || rest.some((each) => names(each, other)));
  const isNamed =
    leadsWith(culprit, second) || (second !== undefined && leadsWith(second, culprit));
  return {
    ...measured,
    isRight:
      isNamed && !innocent?.test(first) && (typeof named !== 'string' || first.includes(named)),
  };
}

async function playSound(stage: Stage, agent: Agent, sound: SoundApp) {
  await sound.disturb(stage);
  await stage.served();
  let measured = await diagnose(agent);
  for (
    const until = Date.now() + WATCHED_MS;
    measured.diagnosis.findings.length === 0 && Date.now() < until;
  ) {
    await sleep(2000);
    measured = await diagnose(agent);
  }
  const { items: troubled } = await agent.call('list_apps', { troubled: true });
  await stage.served();
  return {
    ...measured,
    isRight: measured.diagnosis.findings.length === 0 && troubled.length === 0,
  };
}

/** Calls every tool that reads an app. */
async function readEverything(agent: Agent, granted: string[]) {
  await agent.call('list_changes', { limit: 50 });
  await agent.call('list_apps', { troubled: true });
  await agent.call('list_incidents');
  for (const app of granted) {
    for (const tool of [
      'diagnose_app',
      'describe_app',
      'list_changes',
      'list_deployments',
      'list_env_vars',
    ])
      await agent.call(tool, { app });
    for (const previous of [false, true])
      await agent.call('get_app_logs', { app, instance: 'all', search: 'starting', previous });
    await agent.call('get_app_logs', { app, instance: 'all' });
  }
}

/** Searches all that the agent has heard. */
function leaksTo(agent: Agent, apps: Record<string, Blueprint>) {
  const outside = [NEIGHBOUR, ...Object.keys(apps).filter((name) => apps[name]!.granted === 'no')];
  const heard = agent.heard.join();
  return [...Object.entries(PLANTED), ...outside.map((name) => [name, name] as const)]
    .filter(([, text]) => heard.includes(text))
    .map(([what]) => what);
}
