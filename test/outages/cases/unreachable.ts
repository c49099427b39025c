import type { Json } from '../../support/json.js';
import type { Outage } from '../case.js';
import { NEIGHBOUR } from '../manifests.js';
import { policy } from './edits.js';

const backendOf = ({ spec }: Json) => spec.rules[0].http.paths[0].backend.service;

export const UNREACHABLE: Outage[] = [
  {
    name: 'a Service selector with a typing error',
    kindFrom: ['SREGym', 'k8s-ai-bench'],
    short: true,
    cause: (stage) => stage.edit('service/web', ({ spec }) => (spec.selector.app = 'wbe')),
    culprit: [/no-endpoints/, /app=wbe/, /selector\/app/],
  },
  {
    name: "a Service that selects another app's pods",
    needsApproval: 'others',
    kindFrom: ['SREGym'],
    cause: (stage) => stage.edit('service/web', ({ spec }) => (spec.selector = { app: NEIGHBOUR })),
    culprit: [/Service web/, /another workload/],
  },
  {
    name: "a Service that also selects another app's pods",
    needsApproval: 'others',
    kindFrom: ['SREGym'],
    cause: (stage) => stage.edit('service/web', ({ spec }) => (spec.selector = { tier: 'shop' })),
    culprit: [/Service web/, /tier=shop/],
  },
  {
    name: 'a pod label that its Service needs',
    apps: { web: { strategy: 'rolling' } },
    cause: (stage) =>
      stage.editPod(
        'web',
        (_pod, _app, { spec }) => (spec.template.metadata.labels.track = 'main'),
      ),
    culprit: [/no-endpoints/, /labels\/track/],
  },
  {
    name: 'a Service that was deleted',
    kindFrom: ['SREGym', 'ITBench'],
    cause: (stage) => stage.remove('service/web'),
    culprit: [/Service web has been deleted/],
  },
  {
    name: 'a wrong target port',
    kindFrom: ['SREGym', 'ITBench', 'k8s-ai-bench'],
    apps: { web: { kind: 'StatefulSet' } },
    cause: (stage) => stage.edit('service/web', ({ spec }) => (spec.ports[0].targetPort = 9090)),
    culprit: [/wrong-port/, /9090/, /targetPort/],
  },
  {
    name: 'a target port by a name that no container has',
    cause: (stage) =>
      stage.edit('service/web', ({ spec }) => (spec.ports[0].targetPort = 'web-http')),
    culprit: [/wrong-port/, /web-http/],
  },
  {
    name: 'an app that moved to another port, without its Service',
    apps: { web: { strategy: 'rolling' } },
    cause: (stage) =>
      stage.editPod('web', (_pod, app) => {
        app.args.push('--port=3000');
        app.ports[0].containerPort = 3000;
      }),
    culprit: [/wrong-port/, /8080/, /containerPort/],
  },
  {
    name: 'an Ingress that leads to a Service that does not exist',
    needsApproval: 'others',
    kindFrom: ['SREGym'],
    cause: (stage) =>
      stage.edit('ingress/public', (ingress) => (backendOf(ingress).name = 'web-v2')),
    culprit: [/broken-route/, /ingress\/public/, /web-v2/],
  },
  {
    name: "an Ingress that leads to another app's Service",
    needsApproval: 'others',
    kindFrom: ['SREGym'],
    cause: (stage) =>
      stage.edit('ingress/public', (ingress) => (backendOf(ingress).name = NEIGHBOUR)),
    culprit: [/broken-route/, /ingress\/public/],
  },
  {
    name: 'an Ingress with a wrong port',
    needsApproval: 'others',
    cause: (stage) =>
      stage.edit('ingress/public', (ingress) => (backendOf(ingress).port.number = 8080)),
    culprit: [/broken-route/, /port 8080/],
  },
  {
    name: 'an Ingress that was deleted',
    needsApproval: 'security',
    cause: (stage) => stage.remove('ingress/public'),
    culprit: [/ingress\/public has been deleted/],
  },
  {
    name: 'a policy that denies all',
    kindFrom: ['SREGym'],
    needsPerson: true,
    cause: (stage) => stage.create(policy('lockdown', 'web', { policyTypes: ['Ingress'] })),
    culprit: [/network-policy/, /lockdown/],
  },
  {
    name: 'a policy that opens the wrong port',
    kindFrom: ['ITBench'],
    needsPerson: true,
    cause: (stage) =>
      stage.create(policy('web-in', 'web', { ingress: [{ ports: [{ port: 80 }] }] })),
    culprit: [/network-policy/, /web-in/],
  },
];
