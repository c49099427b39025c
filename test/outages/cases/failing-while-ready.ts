import type { Outage } from '../case.js';
import { deploy, rotate, setPoolSize } from './edits.js';

const WITH_API = { web: { calls: 'api', strategy: 'rolling' }, api: { wantsToken: true } } as const;

export const FAILING_WHILE_READY: Outage[] = [
  {
    name: 'an image that is ready and fails every request',
    kindFrom: ['SREGym', 'ITBench'],
    short: true,
    apps: { web: { strategy: 'rolling', replicas: 2 } },
    cause: (stage) => deploy(stage, 'web', '2-buggy', 'helm'),
    culprit: [/error-logs/, /shop:2-buggy/, /cart\.total/],
  },
  {
    name: 'a bad image, in an app that always logs errors',
    apps: { web: { env: { LOG_STYLE: 'json', QUIET: '1', NOISE_MS: '400' } } },
    cause: (stage) => deploy(stage, 'web', '2-buggy'),
    culprit: [/shop:2-buggy/, /cart\.total/],
    innocent: /metrics push|invalid cookie/,
  },
  {
    name: 'a variable that names a host that does not exist',
    kindFrom: ['ITBench', 'SREGym'],
    apps: WITH_API,
    cause: (stage) => stage.setEnv('web', 'UPSTREAM', 'http://api-v2:80'),
    culprit: [/env\/UPSTREAM/, /ENOTFOUND/],
  },
  {
    name: 'a variable that names a wrong port',
    kindFrom: ['SREGym'],
    apps: WITH_API,
    cause: (stage) => stage.setEnv('web', 'UPSTREAM', 'http://api:8082'),
    culprit: [/env\/UPSTREAM/],
  },
  {
    name: 'a second variable of one name, which shadows the first',
    kindFrom: ['SREGym'],
    apps: WITH_API,
    cause: (stage) =>
      stage.editPod('web', (_pod, app) =>
        app.env.push({ name: 'UPSTREAM', value: 'http://localhost:80' }),
      ),
    culprit: [/env\/UPSTREAM/],
  },
  {
    name: 'a DNS policy that knows no Service',
    kindFrom: ['SREGym', 'ITBench'],
    apps: WITH_API,
    cause: (stage) => stage.editPod('web', (pod) => (pod.dnsPolicy = 'Default')),
    culprit: [/dnsPolicy/, /ENOTFOUND/],
  },
  {
    name: 'a bad line in a config file that is read live',
    needsApproval: 'credential',
    kindFrom: ['SREGym', 'ITBench'],
    apps: { web: { env: { LOG_STYLE: 'logfmt' } } },
    cause: (stage) => setPoolSize(stage, 'web', 0),
    culprit: [/configmap\/web-conf/, /pool_size = 0/],
  },
  {
    name: 'a rotated Secret that running pods have not read',
    kindFrom: ['SREGym'],
    short: true,
    apps: { ...WITH_API, web: { ...WITH_API.web, replicas: 2 } },
    async cause(stage) {
      await rotate(stage, 'api');
      await rotate(stage, 'web');
    },
    culprit: [/stale-config/, /secret\/web-auth/],
  },
  {
    name: 'one instance of three that is wedged',
    apps: { web: { replicas: 3, strategy: 'rolling' } },
    cause: (stage) => stage.tell('web', '/wedge'),
    culprit: [/odd-instance/, /pool exhausted/],
  },
  {
    name: 'an app that hangs, with no change',
    cause: (stage) => stage.tell('web', '/hang'),
    culprit: [/health-check/, /readiness/i],
    innocent: /"change"/,
  },
];
