import { once } from 'node:events';
import { createServer, type Server } from 'node:https';
import type { AddressInfo } from 'node:net';
import { json } from 'node:stream/consumers';
import { selfSigned } from '../../support/certificate.js';
import type { Json } from '../../support/json.js';
import { eventually } from '../../support/wait.js';
import { kubectl } from './cluster.js';

export interface Admission {
  /** Why it is refused. */
  deny?: string;
  code?: number;
  patch?: object[];
}

/** A real admission webhook for the writes in one namespace. It is asked only about Belay's. */
export function useWebhook(namespace: () => string, ...moreRules: object[]) {
  const webhook = { admit: async (_request: Json): Promise<Admission> => ({}) };
  let server: Server;
  let isCalled = false;

  async function review({ request }: Json) {
    isCalled = true;
    const {
      deny,
      code = 403,
      patch,
    } = request.userInfo.username.endsWith(':belay-operations')
      ? await webhook.admit(request)
      : ({} as Admission);
    const response = {
      uid: request.uid,
      allowed: !deny,
      ...(deny && { status: { code, message: deny } }),
      ...(patch && { patchType: 'JSONPatch', patch: btoa(JSON.stringify(patch)) }),
    };
    return JSON.stringify({ apiVersion: 'admission.k8s.io/v1', kind: 'AdmissionReview', response });
  }

  beforeAll(async () => {
    const pem = selfSigned('webhook');
    server = createServer({ key: pem, cert: pem }, (incoming, response) => {
      void json(incoming)
        .then(review)
        .then((body) => response.setHeader('content-type', 'application/json').end(body));
    });
    await once(server.listen(0, '127.0.0.1'), 'listening');
    const { port } = server.address() as AddressInfo;
    const resources = ['deployments', 'services', 'configmaps', 'secrets'];
    await kubectl('create', {
      apiVersion: 'admissionregistration.k8s.io/v1',
      kind: 'MutatingWebhookConfiguration',
      metadata: { name: namespace() },
      webhooks: [
        {
          name: 'test.belay.example',
          admissionReviewVersions: ['v1'],
          sideEffects: 'None',
          timeoutSeconds: 30,
          clientConfig: {
            url: `https://127.0.0.1:${port}`,
            caBundle: btoa(pem.slice(pem.indexOf('-----BEGIN CERT'))),
          },
          namespaceSelector: { matchLabels: { 'kubernetes.io/metadata.name': namespace() } },
          rules: [{ apiGroups: ['', 'apps'], apiVersions: ['v1'], resources }, ...moreRules].map(
            (rule) => ({ operations: ['*'], ...rule }),
          ),
        },
      ],
    });
    await eventually(async () => {
      await kubectl('create', 'configmap', 'trial', '--namespace', namespace(), '--dry-run=server');
      expect(isCalled).toBe(true);
    });
  });
  afterEach(() => void (webhook.admit = async () => ({})));
  afterAll(async () => {
    // First, since a server left open by a failed request would keep jest from ever exiting.
    server.close().closeAllConnections();
    await kubectl('delete', 'mutatingwebhookconfiguration', namespace());
  });
  return webhook;
}
