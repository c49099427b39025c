// What each Helm leaves on the API server. No pod is run.
import { eventually } from '../support/wait.js';
import { HELMS, Release } from './helm.js';
import { get, kubectl, secret } from './kubectl.js';

const RIGHTS = [
  { verb: 'list', resource: 'pods', namespace: 'depot' },
  { verb: 'patch', group: 'apps', resource: 'deployments', namespace: 'depot' },
  { verb: 'create', group: 'apps', resource: 'deployments', namespace: 'depot' },
  { verb: 'list', resource: 'nodes' },
  { verb: 'patch', group: 'argoproj.io', resource: 'applications', namespace: 'argocd' },
];

function holds(resourceAttributes: object): boolean {
  const spec = { user: 'system:serviceaccount:belay:belay-operations', resourceAttributes };
  const review = { apiVersion: 'authorization.k8s.io/v1', kind: 'SubjectAccessReview', spec };
  const answer = kubectl(['create', '--filename=-', '--output=json'], JSON.stringify(review));
  return JSON.parse(answer).status.allowed;
}

const expectRights = (rights: object[]) =>
  eventually(() => expect(RIGHTS.filter(holds)).toEqual(rights));

const SERVERS = { database: { url: 'postgres://db/belay' }, redis: { url: 'redis://redis' } };

/** Every option that needs no other controller. */
const EVERYTHING = {
  ...SERVERS,
  smtp: { url: 'smtp://mail' },
  image: { repository: 'registry.example.com:5000/belay', pullSecrets: ['registry'] },
  publicUrl: 'https://belay.example.com',
  namespaces: [{ name: 'depot', access: 'operate', previews: true }],
  readNodes: true,
  pauseSyncsIn: ['argocd'],
  oidc: { issuer: 'https://id.example.com', clientId: 'belay', existingSecret: 'sso' },
  settings: { BELAY_OIDC_ADMIN_GROUPS: 'sre' },
  privateCa: { existingSecret: 'authorities' },
  kubeconfig: { existingSecret: 'clusters' },
  ingress: { enabled: true, className: 'traefik', annotations: { a: 'b' } },
  serviceAccount: { annotations: { a: 'b' } },
  deploymentAnnotations: { a: 'b' },
  podAnnotations: { a: 'b' },
  podLabels: { a: 'b' },
  priorityClassName: 'system-cluster-critical',
  nodeSelector: { pool: 'tools' },
  tolerations: [{ key: 'tools', operator: 'Exists' }],
  affinity: { podAntiAffinity: {} },
};

const generated = () => [secret('belay-keys'), secret('belay-mutual-tls')];

beforeAll(() => {
  kubectl(['apply', '--filename=k8s/base/namespace.yaml']);
  for (const name of ['depot', 'argocd']) kubectl(['create', 'namespace', name]);
});

afterAll(() => kubectl(['delete', 'namespace', 'belay', 'depot', 'argocd']));

describe('the API server', () => {
  it.each([
    { shape: 'services' },
    { shape: 'services', mutualTls: 'none', gateway: { autoscaling: { enabled: false } } },
    { shape: 'trial', database: {}, redis: {}, trial: { storageClassName: 'fast' } },
  ])('knows every field of %j, and finds its pods restricted', (values) => {
    const rendered = new Release('Helm 4').template({ ...EVERYTHING, ...values });
    // Without a namespace, since the objects are in several.
    const apply = ['apply', '--namespace=', '--dry-run=server', '--validate=strict'];
    expect(kubectl([...apply, '--warnings-as-errors', '--filename=-'], rendered)).toContain(
      'deployment.apps/belay-',
    );
  });
});

describe.each(HELMS)('%s', (helm) => {
  const release = new Release(helm);
  let first: ReturnType<typeof generated>;

  afterAll(() => kubectl(['delete', 'secrets,persistentvolumeclaims', '--all']));

  it('grants the rights that the values list', async () => {
    release.install(EVERYTHING);
    first = generated();
    await expectRights(RIGHTS);
    expect(get('validatingadmissionpolicybinding', 'belay-sync-pauser').spec).toMatchObject({
      policyName: get('validatingadmissionpolicy', 'belay-sync-pauser').metadata.name,
    });
  });

  it('takes them back in an upgrade, which keeps what it generated', async () => {
    release.upgrade({ ...SERVERS, namespaces: [{ name: 'depot', access: 'read' }] });
    await expectRights(RIGHTS.filter(({ resource }) => resource === 'pods'));
    expect(generated()).toEqual(first);
  });

  it('loses no key to a rendering that could not look it up', () => {
    const apply = ['apply', '--server-side', '--force-conflicts', '--dry-run=server'];
    expect(() => kubectl([...apply, '--filename=-'], release.template(SERVERS))).toThrow(
      /"belay-keys" is invalid: data: Forbidden: field is immutable/,
    );
  });

  it('keeps the keys through a change of shape, an uninstall and an install', async () => {
    release.upgrade({ shape: 'trial' });
    const claim = get('persistentvolumeclaim', 'belay-data').metadata.uid;
    release.uninstall();
    await expectRights([]);
    release.install({ shape: 'trial' });
    release.upgrade({ shape: 'trial', ownerEmail: 'owner@example.com' });
    expect(secret('belay-keys')).toEqual(first[0]);
    expect(get('persistentvolumeclaim', 'belay-data').metadata.uid).toBe(claim);
  });

  it('keeps them when they are named as the existing Secret', () => {
    release.upgrade({ ...SERVERS, existingSecret: 'belay-keys' });
    release.uninstall();
    expect(secret('belay-keys')).toEqual(first[0]);
  });
});
