import assert from 'node:assert/strict';
import { setTimeout as sleep } from 'node:timers/promises';
import { addAlertSource, firing, webhookOf } from '../../support/alerts.js';
import { eventually } from '../../support/wait.js';
import { callAs, getApp, send } from '../calls.js';
import { type Figure, ratio } from '../figures.js';
import { inTurn, p99, steadily } from '../measure.js';
import { addQuickApp, connectUnlimited, type Row } from '../rig.js';

const ALERTS = 5000;
const SECONDS = 60;
const APPS = 100;
const QUIET_PER_SECOND = 50;

export const storm: Row = async (rig) => {
  const belay = await rig.services();
  const quiet = callAs(await connectUnlimited(belay), belay, getApp((await addQuickApp(belay)).id));
  const apps: string[] = [];
  while (apps.length < APPS)
    apps.push(
      (
        await belay.addApp({
          deploy: false,
          env: { TOKEN: `the secret of app number ${apps.length}` },
        })
      ).id,
    );
  const { key } = await addAlertSource(belay);
  const headers = { authorization: `Bearer ${key}`, 'content-type': 'application/json' };

  let sent = 0;
  const nextAlert = () =>
    firing(
      {
        belay_app: apps[++sent % APPS],
        namespace: 'shop',
        pod: `web-7d9f8b6c5-${sent}`,
        job: 'kubelet',
      },
      {
        summary: 'Over 5% of the requests fail',
        description: `${sent} requests have failed in five minutes.`,
      },
    );
  /** As Alertmanager does, it sends a body again until that is taken. */
  async function blow(perBody: number) {
    const began = performance.now();
    const answers: Promise<unknown>[] = [];
    while (answers.length < ALERTS / perBody) {
      const due = began + (answers.length * perBody * SECONDS * 1000) / ALERTS;
      await sleep(Math.max(due - performance.now(), 0));
      const body = JSON.stringify(webhookOf(Array.from({ length: perBody }, nextAlert)));
      answers.push(
        eventually(() =>
          send({ url: `${belay.url}/api/v1/alerts`, headers, body, expected: /"received"/ }),
        ),
      );
    }
    await Promise.all(answers);
  }

  await blow(50);
  const told = (subject = '') => Number(/(\d+) incidents opened/.exec(subject)?.[1] ?? 1);
  await eventually(
    () =>
      assert.equal(
        belay.mailbox.mails.reduce((sum, { subject }) => sum + told(subject), 0),
        ALERTS,
      ),
    300,
  );
  const figures: Figure[] = [
    {
      measure: `mails that tell an owner of ${ALERTS} alerts`,
      value: belay.mailbox.mails.length,
      unit: 'mails',
      target: { atMost: 6 },
    },
  ];

  const quietP99 = async (perBody?: number) =>
    p99(
      (
        await Promise.all([steadily(quiet, QUIET_PER_SECOND, SECONDS), perBody && blow(perBody)])
      )[0],
    );
  for (const perBody of [50, 1]) {
    const pairs = await inTurn(rig.options.rounds, () => quietP99(perBody), quietP99);
    figures.push(
      ratio(
        `a quiet agent's p99 beside a storm, ${perBody} to a body, against alone`,
        pairs,
        'ms',
        { atMost: 2 },
      ),
    );
  }

  const [{ count }] = await belay.shape.sql('SELECT count(*)::integer FROM incidents');
  const lost = {
    measure: 'alerts with no incident, or with two',
    value: Math.abs(sent - count),
    unit: 'alerts',
  };
  return [...figures, { ...lost, target: { atMost: 0 }, detail: `of ${sent}` }];
};
