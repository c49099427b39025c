import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { connect } from 'node:tls';
import { parseAllDocuments } from 'yaml';
import { OWNER } from '../support/belay.js';
import { selfSigned } from '../support/certificate.js';
import type { Json } from '../support/json.js';
import type { Person } from '../support/person.js';
import { eventually } from '../support/wait.js';
import {
  invitationMail,
  projectsSeenByAgent,
  type Service,
  SERVICES,
  signIn,
} from './expectations.js';
import { behavesAsTheBase, Installation } from './installation.js';
import { createSecret, get, kubectl, secret } from './kubectl.js';
import { Pod } from './pods.js';
import { type Servers, startServers } from './servers.js';
import { run } from './shell.js';

const random = () => randomBytes(32).toString('hex');

let production: Installation;
let owner: Person;
let servers: Servers;

function issueCertificates(authority = 'authority') {
  const folder = join(production.network.folder, authority);
  const secrets = run(['k8s/overlays/production/certificates.sh', folder]);
  kubectl(['apply', '--server-side', '--filename=-'], secrets);
}

const metricsOf = async (service: Service) =>
  (await fetch(`${production.pods[service].url('metrics')}/metrics`)).text();

beforeAll(async () => {
  production = new Installation();
  await production.apply('production');
  servers = await startServers(production.network);
  createSecret('belay-ca', { 'ca.crt': servers.authority });
  createSecret('belay', {
    DATABASE_URL: `${servers.databaseUrl}&sslrootcert=/etc/belay/ca/ca.crt`,
    REDIS_URL: servers.plainRedisUrl,
    SMTP_URL: 'smtp://mail:1025',
    BELAY_SERVICE_TOKEN: random(),
    BELAY_ENCRYPTION_KEY: random(),
    BELAY_INTEGRATIONS_KEY: random(),
    BELAY_OWNER_EMAIL: OWNER.email,
    BELAY_OWNER_PASSWORD: OWNER.password,
  });
  issueCertificates();
  await production.start();
  owner = await signIn(production.pods.gateway.url('http'), OWNER.email, OWNER.password);
}, 180_000);

afterAll(() => production.close());

describe('the production overlay', () => {
  behavesAsTheBase(() => production);

  it('holds no Secret', () => {
    const rendered = parseAllDocuments(kubectl(['kustomize', 'k8s/overlays/production']));
    const kinds = rendered.map((document) => document.get('kind'));
    expect(kinds).toContain('Deployment');
    expect(kinds).not.toContain('Secret');
  });

  it('serves an agent', async () => {
    expect(await projectsSeenByAgent(production.pods.gateway.url('http'), owner)).toContain('shop');
  });

  it('mails links to the host whose Ingress leads to the gateway', async () => {
    const { rules, tls } = get('ingress', 'belay').spec;
    const { service } = rules[0].http.paths[0].backend;
    expect(get('service', service.name).spec).toMatchObject({
      selector: { 'app.kubernetes.io/component': 'gateway' },
      ports: [service.port],
    });
    expect(tls[0].hosts).toEqual([rules[0].host]);
    const mail = await invitationMail(production.network, owner);
    expect(mail.text).toContain(`https://${rules[0].host}/`);
  });

  it('serves every metric of Belay that the alerts and the dashboard ask for', async () => {
    const served = await Promise.all(SERVICES.map(metricsOf));
    const declared = [...served.join().matchAll(/^# TYPE (\w+)/gm)].map(([, name]) => name);
    const asked = ['alerts.yaml', 'dashboard.json']
      .flatMap((file) =>
        readFileSync(`k8s/monitoring/${file}`, 'utf8').match(/\b(belay|nodejs|process)_\w+/g),
      )
      .map((name) => name!.replace(/_(bucket|count|sum)$/, ''));
    expect(asked.filter((name) => !declared.includes(name))).toEqual([]);
  });
});

describe("a database's private authority", () => {
  it('is what the pods trust: with another, the migration refuses the database', async () => {
    kubectl(['delete', 'secret', 'belay-ca']);
    createSecret('belay-ca', { 'ca.crt': selfSigned('stranger') });
    const pod = new Pod(production.network, production.pods.notifier.manifest);
    await pod.connect();
    await expect(pod.start()).rejects.toThrow(/DATABASE_URL: cannot connect .*certificate/);
  });
});

describe('mutual TLS', () => {
  /** Sends operations a message, and gives whatever it answers. */
  async function knock(ca: string | undefined, client: Json = {}) {
    const { operations } = production.pods;
    const socket = connect({
      host: operations.host.address,
      port: operations.port('commands'),
      servername: 'belay-operations',
      ca,
      cert: client['tls.crt'],
      key: client['tls.key'],
    });
    const message = JSON.stringify({ id: '1', pattern: 'operation', data: { token: 'wrong' } });
    socket.write(`${message.length}#${message}`);
    const closed = once(socket, 'close').then(() => Promise.reject(new Error('Closed on us')));
    return String(
      await Promise.race([once(socket, 'data'), closed]).finally(() => socket.destroy()),
    );
  }

  const HEARD = 'BELAY_SERVICE_TOKEN differs';
  let ca: string | undefined;
  beforeAll(() => void (ca = secret('belay-gateway-tls')['ca.crt']));

  it("hears the gateway's certificate, and still wants the token", async () => {
    expect(await knock(ca, secret('belay-gateway-tls'))).toContain(HEARD);
  });

  it('refuses a client without a certificate', async () => {
    await expect(knock(ca)).rejects.toThrow('certificate required');
  });

  it('hears a renewed certificate before it has restarted with its own', async () => {
    const before = secret('belay-gateway-tls');
    issueCertificates();
    const renewed = secret('belay-gateway-tls');
    expect(renewed['tls.crt']).not.toBe(before['tls.crt']);
    expect(await knock(renewed['ca.crt'], renewed)).toContain(HEARD);
  });

  it("refuses another authority's certificate", async () => {
    issueCertificates('stranger');
    await expect(knock(ca, secret('belay-gateway-tls'))).rejects.toThrow(/Closed on us|ECONNRESET/);
  });
});

describe('when PostgreSQL goes away', () => {
  it.each(['operations', 'notifier'] as const)(
    'leaves %s alive but unready, with the NaN that the alert goes by',
    async (service) => {
      await servers.postgres.end('SIGKILL');
      const pod = production.pods[service];
      const status = async ({ httpGet }: Json) =>
        (await fetch(pod.url(httpGet.port) + httpGet.path)).status;
      await eventually(async () => expect(await status(pod.main.readinessProbe)).toBe(503));
      expect(await status(pod.main.livenessProbe)).toBe(200);
      expect(await metricsOf(service)).toMatch(/^belay_outbox_lag_seconds nan$/im);
    },
  );
});
