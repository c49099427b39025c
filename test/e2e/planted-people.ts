import type { Belay } from '../support/belay.js';
import type { OpenIdProvider } from '../support/openid-provider.js';
import { Visitor } from '../support/visitor.js';
import { eventually } from '../support/wait.js';
import { type Call, given, plant } from './planted.js';

export async function peoplesSecrets(belay: Belay, call: Call, email: string) {
  const { anonymous } = belay;
  const [first, second, third] = ['first', 'changed', 'reset'].map((each) =>
    plant(`a ${each} password`),
  );
  const token = given(
    'an invitation',
    (await call('invite_member', [], { email, role: 'admin' })).link.split('#')[1],
  );
  await call('preview_invitation', [], { token }, anonymous);
  await call('accept_invitation', [], { token, password: first }, anonymous);
  const member = anonymous.with({
    cookie: (await call('sign_in', [], { email, password: first }, anonymous)).cookie,
  });
  await anonymous.request('POST', '/session', { email, password: plant('a mistyped password') });
  given('a personal key', (await call('create_personal_key', [], {}, member)).key);
  const { cookie } = await call(
    'change_password',
    [],
    { currentPassword: first, password: second },
    member,
  );
  await call('sign_out', [], undefined, anonymous.with({ cookie }));

  await call('request_password_reset', [], { email }, anonymous);
  const reset = await eventually(() => {
    const mail = belay.mailbox.about('Reset').find(({ recipients }) => recipients.includes(email));
    return /#(\S+)/.exec(mail!.text!)![1]!;
  });
  await call('preview_password_reset', [], { token: reset }, anonymous);
  await call(
    'reset_password',
    [],
    { token: given('a reset link', reset), password: third },
    anonymous,
  );
}

/** Resolves to the visitor, who has kept all that Belay told their browser. */
export async function singleSignOnSecrets(belay: Belay, provider: OpenIdProvider) {
  const visitor = new Visitor(belay, provider.add());
  expect(await visitor.signOn()).toBe('/');
  expect(await visitor.confirm()).toBe('/#sso=confirmed');
  provider.failure = { status: 400, error: 'invalid_client', error_description: provider.secret };
  expect(await visitor.signOn()).toBe('/#sso=provider-failed');
  await visitor.get('/members');
  await visitor.get('/audit');

  plant("the provider's client secret", provider.secret);
  expect(provider.secrets.length).toBeGreaterThan(6);
  for (const secret of provider.secrets) plant("a provider's code or token", secret);
  return visitor;
}
