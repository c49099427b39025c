import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { SMTPServerOptions } from 'smtp-server';
import { useBelay } from '../support/belay.js';
import { selfSigned } from '../support/certificate.js';
import { Mailbox } from '../support/mailbox.js';
import { freePort } from '../support/ports.js';
import { eventually } from '../support/wait.js';

const belay = useBelay();
const pem = selfSigned('mail');
const PASSWORD = 'p@ss:w/ord of the mail server';

let mailbox: Mailbox | undefined;
afterEach(() => mailbox?.stop());

/** A server that takes mail only from one who has signed in over TLS. */
async function givenServer(options: SMTPServerOptions) {
  const signIns: { secure: boolean }[] = [];
  mailbox = new Mailbox(await freePort(), {
    key: pem,
    cert: pem,
    onAuth({ username, password }, { secure }, done) {
      signIns.push({ secure });
      if (username === 'belay@example.com' && password === PASSWORD) done(null, { user: username });
      else done(new Error('Wrong password'));
    },
    ...options,
  });
  await mailbox.start();
  return { server: mailbox, signIns };
}

async function restartWith(
  scheme: string,
  { password = PASSWORD, trusts = true, query = '' } = {},
) {
  const authority = join(belay.folder, 'authority.pem');
  writeFileSync(authority, pem.slice(pem.indexOf('-----BEGIN CERTIFICATE')));
  const user = `${encodeURIComponent('belay@example.com')}:${encodeURIComponent(password)}`;
  belay.env.SMTP_URL = `${scheme}://${user}@127.0.0.1:${mailbox!.port}${query}`;
  belay.env.NODE_EXTRA_CA_CERTS = trusts ? authority : undefined;
  await belay.stop('SIGTERM', 'notifier');
  await belay.start();
}

async function sendTest() {
  const [channel] = (await belay.owner.get('/channels')).items;
  await belay.owner.post(`/channels/${channel.id}/test`);
}

const latestIs = (expected: object) =>
  eventually(async () =>
    expect((await belay.owner.get('/deliveries')).items[0]).toMatchObject(expected),
  );

test('over STARTTLS, a wrong password delays a mail and is shown nowhere', async () => {
  const { server, signIns } = await givenServer({ secure: false });
  await restartWith('smtp', { password: 'the-wrong-password' });
  await sendTest();
  await latestIs({ status: 'pending', lastError: expect.stringContaining('Wrong password') });
  expect(JSON.stringify([await belay.owner.get('/deliveries'), belay.log])).not.toContain(
    'the-wrong-password',
  );

  await restartWith('smtp');
  await latestIs({ status: 'delivered' });
  expect(server.about('A test')).toHaveLength(1);
  expect(signIns.filter(({ secure }) => !secure)).toEqual([]);
}, 240_000);

test('over TLS, a server whose certificate is not trusted is not told the password', async () => {
  const { server, signIns } = await givenServer({ secure: true });
  await restartWith('smtps', { trusts: false });
  await sendTest();
  await latestIs({ status: 'pending', lastError: expect.stringContaining('certificate') });
  expect(signIns).toEqual([]);

  await restartWith('smtps');
  await latestIs({ status: 'delivered' });
  expect([server.about('A test').length, signIns]).toEqual([1, [{ secure: true }]]);
}, 240_000);

test('with requireTLS, neither is one that offers no TLS', async () => {
  const { signIns } = await givenServer({
    disabledCommands: ['STARTTLS'],
    allowInsecureAuth: true,
  });
  await restartWith('smtp', { query: '?requireTLS=true' });
  await sendTest();
  await latestIs({ status: 'pending', lastError: expect.stringContaining('STARTTLS') });
  expect(signIns).toEqual([]);
}, 240_000);
