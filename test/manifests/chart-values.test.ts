// What the chart makes of its values, with no cluster.
import { readFileSync } from 'node:fs';
import { parse } from 'yaml';
import type { Json } from '../support/json.js';
import { HELMS, objectsIn, programOf, Release } from './helm.js';
import { namesOf } from './kubectl.js';
import { run } from './shell.js';

const OWN = { existingSecret: 'mine', mutualTls: 'existing' };
const PUBLIC = { publicUrl: 'https://belay.example.com:8443/' };
const shop = (more: object) => ({ namespaces: [{ name: 'shop', access: 'read', ...more }] });

function render(values: object, namespace?: string) {
  const objects = objectsIn(new Release('Helm 4', namespace).template({ ...OWN, ...values }));
  const all = (kind: string) => objects.filter((each) => each.kind === kind);
  const one = (kind: string, name: string) =>
    all(kind).find(({ metadata }) => metadata.name === name);
  const pod = (component: string) => one('Deployment', `belay-${component}`).spec.template;
  return { objects, all, one, pod };
}

const envOf = ({ spec }: Json) =>
  Object.fromEntries(
    spec.containers[0].env.map(({ name, value, valueFrom }: Json) => [
      name,
      value ?? valueFrom.secretKeyRef,
    ]),
  );

describe.each(HELMS)('%s', (helm) => {
  it('finds nothing to warn of', () => {
    const lint = [programOf(helm), 'lint', '--strict', 'k8s/chart', '--set=existingSecret=mine'];
    expect(run(lint)).toContain('0 chart(s) failed');
  });

  it.each<[object, string]>([
    [{ existingSecret: '' }, 'set database.url or database.existingSecret'],
    [{ existingSecret: '', database: { url: 'postgres://db' } }, 'set redis.url'],
    [{ databse: {} }, "'databse' not allowed"],
    [{ shape: 'small' }, "must be one of 'services', 'trial'"],
    [{ shape: 'trial', database: { url: 'postgres://db' } }, 'Set shape=services'],
    [{ redis: { url: 'redis.example.com' } }, "at '/redis/url'"],
    [{ smtp: { url: 'smtp://mail', existingSecret: 'mail' } }, 'smtp: give `url` or'],
    [{ publicUrl: 'https://example.com/belay' }, "at '/publicUrl'"],
    [{ image: { repository: 'belay:1' } }, "at '/image/repository'"],
    [shop({ name: 'belay' }), "belay is Belay's own namespace"],
    [shop({ access: 'write' }), "must be one of 'read', 'operate'"],
    [shop({ access: undefined }), "missing property 'access'"],
    [shop({ previews: true }), 'previews in shop need `access: operate`'],
    [{ ...shop({}), pauseSyncsIn: ['shop'] }, 'pausing a sync is a change'],
    [{ namespaces: Array(2).fill({ name: 'shop', access: 'read' }) }, 'shop is listed twice'],
    [{ oidc: { issuer: 'https://id.example.com' } }, 'single sign-on needs all of'],
    [{ oidc: { issuer: 'https://id.example.com', clientId: 'belay' } }, 'nobody could sign in'],
    [{ settings: { BELAY_PASSWORD_SIGN_IN: false } }, 'would not start'],
    [
      {
        oidc: { issuer: 'http://id.test', clientId: 'belay' },
        settings: { BELAY_OIDC_ADMIN_GROUPS: 'sre' },
      },
      'https',
    ],
    [{ settings: { BELAY_NEW_KEY: 'x' } }, 'it is a secret'],
    [{ privateCa: { existingSecret: 'a', existingConfigMap: 'b' } }, 'privateCa: give'],
    [{ ingress: { enabled: true } }, 'takes its host from it'],
    [
      { publicUrl: 'http://belay.test', ingress: { enabled: true, issuerRef: { name: 'acme' } } },
      'a certificate needs an https `publicUrl`',
    ],
    [{ ...PUBLIC, httpRoute: { enabled: true } }, 'name the Gateway'],
    [{ gateway: { autoscaling: { minReplicas: 5 } } }, 'more than `maxReplicas`'],
    [{ podLabels: { 'app.kubernetes.io/name': 'x' } }, 'selects pods by it'],
    [{ settings: { BELAY_OIDC_CLIENT_SECRET: 'x' } }, 'use the value `oidc.existingSecret`'],
    [{ settings: { BELAY_PORT: 80 } }, 'cannot be changed'],
  ])('refuses %j', (values, why) => {
    expect(() => new Release(helm).template({ ...OWN, ...values })).toThrow(why);
  });
});

describe('the chart', () => {
  it("has the package's version, and is released under no other tag", () => {
    const { version } = JSON.parse(readFileSync('package.json', 'utf8'));
    expect(run(['scripts/check-tag.sh', `v${version}`])).toBe('');
    expect(() => run(['scripts/check-tag.sh', 'v0.0.1'])).toThrow(
      `The tag is v0.0.1, but the chart's appVersion is ${version}.`,
    );
  });

  it('makes no Secret when it is given them, and so renders the same each time', () => {
    expect(render({}).all('Secret')).toEqual([]);
    expect(render({}).objects).toEqual(render({}).objects);
  });

  it('passes any further setting as text', () => {
    const settings = { BELAY_TEXT: 'openid: "a"', BELAY_ON: false, BELAY_MANY: 2_000_000 };
    expect(render({ settings }).one('ConfigMap', 'belay').data).toMatchObject({
      BELAY_TEXT: 'openid: "a"',
      BELAY_ON: 'false',
      BELAY_MANY: '2000000',
    });
  });

  it('gives single sign-on to the gateway alone, and a kubeconfig to operations alone', () => {
    const oidc = { issuer: 'https://id.example.com', clientId: '42', existingSecret: 'sso' };
    const settings = { BELAY_OIDC_ADMIN_GROUPS: 'sre' };
    const { pod } = render({ oidc, settings, kubeconfig: { existingSecret: 'clusters' } });
    expect(envOf(pod('gateway'))).toMatchObject({
      BELAY_OIDC_ISSUER: oidc.issuer,
      BELAY_OIDC_CLIENT_ID: '42',
      BELAY_OIDC_CLIENT_SECRET: { name: 'sso', key: 'BELAY_OIDC_CLIENT_SECRET' },
    });
    const having = (text: string) =>
      ['gateway', 'operations', 'notifier'].filter((each) =>
        JSON.stringify(pod(each)).includes(text),
      );
    expect([having('OIDC'), having('clusters')]).toEqual([['gateway'], ['operations']]);
  });

  it('gives a namespace to read every reading verb of one to operate, and no other', () => {
    const rightsAs = (access: string): string[] =>
      render(shop({ access }))
        .one('Role', 'belay-operations')
        .rules.flatMap(({ resources, verbs }: Json) =>
          resources.flatMap((resource: string) =>
            verbs.map((verb: string) => `${verb} ${resource}`),
          ),
        );
    const reading = rightsAs('operate').filter((right) => /^(get|list|watch) /.test(right));
    expect(reading).toContain('get pods/log');
    expect(rightsAs('read')).toEqual(reading);
  });

  it("keeps a second Belay's rights apart from the first's", () => {
    const values = { ...shop({}), readNodes: true, pauseSyncsIn: ['argocd'] };
    const outside = (namespace: string) =>
      render(values, namespace).objects.filter(({ metadata }) => metadata.namespace !== namespace);
    const [first, second] = [outside('belay'), outside('staging')];
    expect(namesOf(second)).toEqual(namesOf(first).map((name) => `${name}-staging`));
    expect(JSON.stringify(second)).toContain('system:serviceaccount:staging:belay-operations');
    expect(JSON.stringify(second)).not.toMatch(/"namespace":"belay"|serviceaccount:belay:/);
  });
});

describe('for other controllers, the chart', () => {
  it('has cert-manager fill the very Secrets that the pods and the Ingress name', () => {
    const issuerRef = { kind: 'ClusterIssuer', name: 'letsencrypt' };
    const { all, one, pod } = render({
      ...PUBLIC,
      mutualTls: 'cert-manager',
      ingress: { enabled: true, issuerRef },
    });
    const filling = (secretName: string) =>
      all('Certificate').find(({ spec }) => spec.secretName === secretName).spec;
    const [client, server] = ['gateway', 'operations'].map((component) =>
      filling(
        pod(component).spec.volumes.find(({ name }: Json) => name === 'tls').secret.secretName,
      ),
    );
    const [calledHost] = envOf(pod('gateway')).BELAY_OPERATIONS_ADDRESS.split(':');
    expect(client.usages).toContain('client auth');
    expect(server.usages).toContain('server auth');
    expect(server).toMatchObject({ dnsNames: [calledHost], issuerRef: client.issuerRef });

    const authority = filling(one('Issuer', client.issuerRef.name).spec.ca.secretName);
    expect(authority.isCA).toBe(true);
    expect(one('Issuer', authority.issuerRef.name).spec).toEqual({ selfSigned: {} });

    const [{ hosts, secretName }] = one('Ingress', 'belay').spec.tls;
    expect(hosts).toEqual(['belay.example.com']);
    expect(filling(secretName)).toMatchObject({ dnsNames: hosts, issuerRef });
  });

  it.each([
    ['services', 'gateway'],
    ['trial', 'trial'],
  ])('as %s, leads an HTTPRoute and a ServiceMonitor to ports of %s', (shape, component) => {
    const parentRefs = [{ name: 'public', namespace: 'gateways' }];
    const { all, one, pod } = render({
      ...PUBLIC,
      shape,
      httpRoute: { enabled: true, parentRefs },
      serviceMonitor: { enabled: true, labels: { release: 'prometheus' } },
    });
    const { metadata, spec } = pod(component);
    const behind = (service: Json, port: object) => {
      expect(metadata.labels).toMatchObject(service.spec.selector);
      expect(service.spec.ports).toMatchObject([port]);
      const [{ targetPort }] = service.spec.ports;
      return spec.containers[0].ports.find(({ name }: Json) => name === targetPort).containerPort;
    };

    const route = one('HTTPRoute', 'belay').spec;
    const [{ name, port }] = route.rules[0].backendRefs;
    expect(route).toMatchObject({ parentRefs, hostnames: ['belay.example.com'] });
    expect(behind(one('Service', name), { port })).toBe(4780);

    const monitor = one('ServiceMonitor', 'belay');
    const [scraped, ...others] = all('Service').filter((service) =>
      Object.entries(monitor.spec.selector.matchLabels).every(
        ([label, value]) => service.metadata.labels[label] === value,
      ),
    );
    const [endpoint] = monitor.spec.endpoints;
    expect([monitor.metadata.labels.release, others]).toEqual(['prometheus', []]);
    expect(behind(scraped, { name: endpoint.port })).toBe(9464);
    const podMonitor = parse(readFileSync('k8s/monitoring/pod-monitor.yaml', 'utf8'));
    expect(endpoint).toEqual(podMonitor.spec.podMetricsEndpoints[0]);
  });
});
