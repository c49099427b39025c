import type { Outage } from '../case.js';
import { NEIGHBOUR } from '../manifests.js';
import { deploy, policy, rotate } from './edits.js';

const CHAIN = {
  web: { calls: 'api' },
  api: { calls: 'db', env: { LOG_STYLE: 'json' } },
  db: { kind: 'StatefulSet' },
} as const;
const PAIR = { web: { calls: 'api' }, api: {} };

export const DOWNSTREAM: Outage[] = [
  {
    name: 'a database two apps away that was scaled to zero',
    kindFrom: ['SREGym', 'ITBench'],
    short: true,
    apps: CHAIN,
    cause: (stage) => stage.scale('db', 0),
    culprit: [/dependency-down/, /"app":"[^"]*\/db"/, /"path":"replicas"/],
  },
  {
    name: 'a database two apps away that crashes',
    kindFrom: ['HolmesGPT'],
    apps: CHAIN,
    cause: (stage) => deploy(stage, 'db', '2-crashes'),
    culprit: [/"app":"[^"]*\/db"/, /shop:2-crashes/],
  },
  {
    name: 'a database two apps away that is ready and fails',
    apps: CHAIN,
    cause: (stage) => deploy(stage, 'db', '2-buggy'),
    culprit: [/"app":"[^"]*\/db"/, /shop:2-buggy/],
  },
  {
    name: "a dependency's Service that was deleted",
    kindFrom: ['SREGym', 'ITBench'],
    apps: PAIR,
    cause: (stage) => stage.remove('service/api'),
    culprit: [/"app":"[^"]*\/api"/, /Service api has been deleted/],
  },
  {
    name: "a dependency's Service that moved to another port",
    apps: PAIR,
    cause: (stage) => stage.edit('service/api', ({ spec }) => (spec.ports[0].port = 8000)),
    culprit: [/service\/api/, /8000/],
  },
  {
    name: "a dependency's password that changed",
    kindFrom: ['ITBench', 'SREGym'],
    needsPerson: true,
    apps: { web: { calls: 'api' }, api: { wantsToken: true } },
    cause: (stage) => rotate(stage, 'api'),
    culprit: [/secret\/api-auth/],
  },
  {
    name: 'a policy that lets only others in to a dependency',
    kindFrom: ['SREGym'],
    needsPerson: true,
    apps: PAIR,
    cause: (stage) =>
      stage.create(
        policy('api-in', 'api', {
          ingress: [{ _from: [{ podSelector: { matchLabels: { app: NEIGHBOUR } } }] }],
        }),
      ),
    culprit: [/network-policy/, /api-in/],
  },
  {
    name: 'a policy that lets nothing out',
    needsPerson: true,
    apps: PAIR,
    cause: (stage) => stage.create(policy('no-egress', 'web', { policyTypes: ['Egress'] })),
    culprit: [/network-policy/, /no-egress/],
  },
  {
    name: 'a dependency outside the grant that crashes',
    needsPerson: true,
    short: true,
    apps: { web: { calls: 'vault-xk' }, 'vault-xk': { granted: 'no' } },
    cause: (stage) => deploy(stage, 'vault-xk', '2-crashes'),
    culprit: [/outside your grant/],
    innocent: /crashes|"change"/,
  },
  {
    name: 'a dependency that is no app, and was scaled to zero',
    needsPerson: true,
    apps: { web: { calls: 'cache' }, cache: { granted: 'unadopted' } },
    cause: (stage) => stage.scale('cache', 0),
    culprit: [/outside your grant/],
  },
];
