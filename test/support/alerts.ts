import { randomBytes } from 'node:crypto';
import type { Harness } from './harness.js';
import type { Json } from './json.js';

/** As Alertmanager describes one, with a fingerprint of its own. */
export const firing = (labels: object, annotations: object = {}, more: object = {}): Json => ({
  status: 'firing',
  labels: { alertname: 'HighErrorRate', severity: 'critical', ...labels },
  annotations,
  startsAt: new Date().toISOString(),
  endsAt: '0001-01-01T00:00:00Z',
  generatorURL: 'http://prometheus:9090/graph',
  fingerprint: randomBytes(8).toString('hex'),
  ...more,
});

export const resolved = (alert: Json): Json => ({
  ...alert,
  status: 'resolved',
  endsAt: new Date().toISOString(),
});

export const webhookOf = (alerts: Json[]) => ({
  version: '4',
  groupKey: '{}:{}',
  truncatedAlerts: 0,
  status: alerts.some(({ status }) => status === 'firing') ? 'firing' : 'resolved',
  receiver: 'belay',
  groupLabels: {},
  commonLabels: {},
  commonAnnotations: {},
  externalURL: 'http://alertmanager:9093',
  alerts,
});

export async function addAlertSource(belay: Harness, options: object = {}, maker = belay.owner) {
  const source = await maker.post('/alert-sources', { name: 'Alertmanager', ...options });
  const sender = belay.anonymous.withKey(source.key);
  const send = (...alerts: Json[]) => sender.post('/alerts', webhookOf(alerts));
  return {
    id: source.id as string,
    key: source.key as string,
    sender,
    send,
    /** Resolves to the alert and the incident that it has opened. */
    async fire(app: { id: string }, labels: object = {}, annotations: object = {}) {
      const alert = firing({ belay_app: app.id, ...labels }, annotations);
      await send(alert);
      return { alert, incident: (await incidentsOf(belay, app))[0] };
    },
  };
}

export const incidentsOf = async (belay: Harness, app: { id: string }): Promise<Json[]> =>
  (await belay.owner.get(`/incidents?appId=${app.id}&limit=200`)).items;
