import { execFile } from 'node:child_process';
import { readFileSync, rmSync } from 'node:fs';
import { createServer as createHttpServer } from 'node:http';
import { createServer as createHttpsServer } from 'node:https';
import { connect, createServer, type Server } from 'node:net';
import { pipeline } from 'node:stream';
import type { TLSSocket } from 'node:tls';
import { promisify } from 'node:util';
import { AuthenticationV1Api } from '@kubernetes/client-node';
import { loadClusters } from '../../apps/operations/src/runtimes/kubernetes/cluster/kubeconfig.js';
import { NamespaceApi } from '../../apps/operations/src/runtimes/kubernetes/cluster/namespace-api.js';
import {
  kubeconfigOf,
  useFolder,
} from '../../apps/operations/src/runtimes/kubernetes/testing/kubeconfigs.js';
import { selfSigned } from '../support/certificate.js';
import { listen } from '../support/listen.js';
import { times } from '../support/wait.js';
import { kubectl } from './support/cluster.js';

const { file } = useFolder();
const ACCOUNT = 'system:serviceaccount:default:default';
const API_VERSION = 'client.authentication.k8s.io/v1';

const admin = JSON.parse(await kubectl('config', 'view', '--raw', '--output=json'));
const { cluster } = admin.clusters[0];
const adminToken: string = admin.users[0].user.token;
const accountToken = (await kubectl('create', 'token', 'default')).trim();

function given(user: object, ofCluster: object = {}) {
  const path = file('config', kubeconfigOf({ ...cluster, ...ofCluster }, user));
  const config = loadClusters(path, false).get('test')!;
  const api = new NamespaceApi(config, 'default');
  return {
    list: () => api.list('pods'),
    watch: () => api.watch('pods', { timeoutSeconds: 1 }, () => {}, new AbortController().signal),
    whoAmI: async () => {
      const review = config
        .makeApiClient(AuthenticationV1Api)
        .createSelfSubjectReview({ body: {} });
      return { ...(await review).status?.userInfo };
    },
    whoIsKubectl: async () => {
      const args = ['--kubeconfig', path, 'auth', 'whoami', '--output=json'];
      return JSON.parse((await promisify(execFile)('kubectl', args)).stdout).status.userInfo;
    },
  };
}

/** It prints the status that it was last given, and notes what each run was told. */
function pluginWith(status: object) {
  const give = (status: object) =>
    file('answer', { apiVersion: API_VERSION, kind: 'ExecCredential', status });
  const log = file('runs', '');
  file('bin/plugin', `#!/bin/sh\nprintenv KUBERNETES_EXEC_INFO >>"$LOG"\ncat "$1"`);
  const exec = {
    apiVersion: API_VERSION,
    interactiveMode: 'Never',
    command: './bin/plugin',
    args: [give(status)],
    env: [{ name: 'LOG', value: log }],
  };
  const lines = () => readFileSync(log, 'utf8').split('\n').filter(Boolean);
  return { exec, give, runs: () => lines().map((line) => JSON.parse(line)) };
}

const servers: Server[] = [];
afterAll(() => servers.forEach((server) => server.close()));
async function addressOf(server: Server) {
  servers.push(server);
  return listen(server);
}

test.each<[string, () => object, string]>([
  ['a token file', () => ({ tokenFile: file('token', `${accountToken}\n`) }), ACCOUNT],
  [
    'a token and a file',
    () => ({ token: adminToken, tokenFile: file('token', accountToken) }),
    ACCOUNT,
  ],
  ['a plugin', () => ({ exec: pluginWith({ token: accountToken }).exec }), ACCOUNT],
  [
    'a token and a plugin',
    () => ({ token: accountToken, exec: pluginWith({ token: adminToken }).exec }),
    ACCOUNT,
  ],
  [
    'impersonation',
    () => ({
      token: adminToken,
      as: 'ada',
      'as-uid': '7',
      'as-groups': ['readers', 'on call'],
      'as-user-extra': { 'example.com/scopes': ['view', 'edit'] },
    }),
    'ada',
  ],
])('with %s, the server takes Belay for whom it takes kubectl', async (_, user, username) => {
  const { whoAmI, whoIsKubectl } = given(user());
  expect(await whoAmI()).toEqual({ ...(await whoIsKubectl()), username });
});

test('a watch is impersonated too', async () => {
  const as = (...groups: string[]) => given({ token: adminToken, as: 'ada', 'as-groups': groups });
  await expect(as('readers').watch()).rejects.toMatchObject({ status: 403 });
  await as('readers', 'system:masters').watch();
});

test('a token file is read again, and its last token outlasts it', async () => {
  const tokenFile = file('token', '');
  const { whoAmI } = given({ tokenFile });
  await expect(whoAmI()).rejects.toThrow(`The token file ${tokenFile} is empty.`);
  file('token', adminToken);
  expect((await whoAmI()).username).toBe('admin');
  file('token', accountToken);
  expect((await whoAmI()).username).toBe(ACCOUNT);
  rmSync(tokenFile);
  expect((await whoAmI()).username).toBe(ACCOUNT);
});

test('a token that no header can hold is not quoted', async () => {
  await expect(given({ token: 'hunter2\nhunter2' }).list()).rejects.toThrow(
    /^The cluster "test" cannot be reached: Its token has a line break/,
  );
});

test('requests and watches share one run of a plugin, whose token has no expiry', async () => {
  const { exec, runs } = pluginWith({ token: adminToken });
  const { list, watch } = given({ exec });
  await Promise.all([times(5, list), times(4, watch)]);
  await list();
  expect(runs()).toHaveLength(1);
});

test.each(['list', 'watch'] as const)('after a 401 to a %s, it is run again', async (verb) => {
  const { exec, give, runs } = pluginWith({ token: 'revoked' });
  const request = given({ exec })[verb];
  await times(3, () => expect(request()).rejects.toMatchObject({ status: 401 }));
  give({ token: adminToken });
  await times<unknown>(3, request);
  expect(runs()).toHaveLength(2);
});

test.each([false, true])(
  'a plugin is told what kubectl tells it (cluster: %s)',
  async (provide) => {
    const { exec, runs } = pluginWith({ token: adminToken });
    const extensions = [
      { name: 'client.authentication.k8s.io/exec', extension: { audience: 'a' } },
    ];
    const { list, whoIsKubectl } = given(
      { exec: { ...exec, provideClusterInfo: provide } },
      { extensions },
    );
    await list();
    await whoIsKubectl();
    const [belays, kubectls] = runs();
    expect(belays).toEqual(kubectls);
  },
);

test("a plugin's client certificate is presented", async () => {
  const [pem, client] = [selfSigned('server'), selfSigned('ada')];
  const names: unknown[] = [];
  const options = { key: pem, cert: pem, ca: client, requestCert: true };
  const server = createHttpsServer(options, ({ socket }, response) => {
    names.push((socket as TLSSocket).getPeerCertificate().subject.CN);
    response.setHeader('content-type', 'application/json').end('{"items":[]}');
  });
  const { exec } = pluginWith({ clientCertificateData: client, clientKeyData: client });
  const { list, watch } = given(
    { exec },
    { server: `https://${await addressOf(server)}`, 'certificate-authority': file('ca', pem) },
  );
  await Promise.all([list(), watch()]);
  expect(names).toEqual(['ada', 'ada']);
});

test('requests share a connection, until the certificate in a file is replaced', async () => {
  const [pem, ada, bob] = [selfSigned('server'), selfSigned('ada'), selfSigned('bob')];
  const names: unknown[] = [];
  const options = { key: pem, cert: pem, ca: [ada, bob], requestCert: true };
  const server = createHttpsServer(options, (_request, response) => {
    response.setHeader('content-type', 'application/json').end('{"items":[]}');
  }).on('secureConnection', (socket) => {
    names.push(socket.getPeerCertificate().subject.CN);
    socket.unref();
  });
  const { list } = given(
    { 'client-certificate': file('client', ada), 'client-key': file('client', ada) },
    { server: `https://${await addressOf(server)}`, 'certificate-authority': file('ca', pem) },
  );
  for (const client of [ada, ada, ada, bob, bob]) {
    file('client', client);
    await list();
  }
  expect(names).toEqual(['ada', 'bob']);
});

test('over plain HTTP, as to `kubectl proxy`, no credentials are sent', async () => {
  const sent: unknown[] = [];
  const server = createHttpServer(({ headers }, response) => {
    sent.push(headers.authorization);
    response.setHeader('content-type', 'application/json').end('{"items":[]}');
  });
  await given({ token: 'hunter2' }, { server: `http://${await addressOf(server)}` }).list();
  expect(sent).toEqual([undefined]);
});

const toApiServer = () => connect(Number(new URL(cluster.server).port), '127.0.0.1');
const PROXIES = {
  http: () =>
    createHttpServer().on('connect', (_request, socket) => {
      socket.write('HTTP/1.1 200 OK\r\n\r\n');
      pipeline(socket, toApiServer(), socket, () => {});
    }),
  socks5: () =>
    createServer((socket) =>
      socket.once('data', () => {
        socket.write(Buffer.from([5, 0]));
        socket.once('data', () => {
          socket.write(Buffer.from([5, 0, 0, 1, 0, 0, 0, 0, 0, 0]));
          pipeline(socket, toApiServer(), socket, () => {});
        });
      }),
    ),
};

test.each(['http', 'socks5'] as const)(
  'a server that only a %s proxy knows is reached, and checked by `tls-server-name`',
  async (scheme) => {
    const proxied = {
      server: 'https://api.invalid',
      'proxy-url': `${scheme}://${await addressOf(PROXIES[scheme]())}`,
    };
    const user = { token: adminToken, as: 'ada', 'as-groups': ['readers', 'system:masters'] };
    await expect(given(user, proxied).list()).rejects.toThrow('does not match');
    // The cluster's certificate has this common name.
    const { whoAmI, watch } = given(user, { ...proxied, 'tls-server-name': 'test' });
    expect((await whoAmI()).username).toBe('ada');
    await watch();
  },
);

test('a user that no file has is an error, not an anonymous request', async () => {
  const path = file('config', { ...kubeconfigOf(cluster, {}), users: [] });
  const api = new NamespaceApi(loadClusters(path, false).get('test')!, 'default');
  await expect(api.list('pods')).rejects.toThrow('No file in KUBECONFIG has its user "me".');
});
