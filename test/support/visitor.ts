import type { Harness } from './harness.js';
import type { Json } from './json.js';
import type { Account } from './openid-provider.js';
import { Person, readReply } from './person.js';

export interface Trip {
  returnTo?: string;
  invitation?: string;
  /** What is typed into the provider's form, besides the account's name. */
  form?: Record<string, string>;
  /** Changes the provider's address before the browser goes there. */
  edit?: (parameters: URLSearchParams) => void;
}

/** Does over plain HTTP what a browser and the console do for single sign-on, on whichever replica comes next. */
export class Visitor extends Person {
  /** All that Belay has answered. */
  readonly heard: string[] = [];
  private readonly cookies = new Map<string, string>();

  constructor(
    private readonly belay: Harness,
    readonly account: Account,
  ) {
    super(() => belay.nextUrl());
  }

  /** Each of these resolves to the page that the browser ends on, such as `/#sso=no-group`. */
  async signOn(trip: Trip = {}) {
    return this.comeBack(await this.leave('/sso/sign-in', trip));
  }

  async confirm(trip: Trip = {}) {
    return this.comeBack(await this.leave('/sso/confirm', trip));
  }

  /** Resolves to the address that the provider, where nobody is signed in yet, sends the browser back to. */
  async leave(route: string, { returnTo, invitation, form, edit }: Trip = {}) {
    let url = new URL((await this.post(route, { returnTo, invitation })).redirectTo);
    edit?.(url.searchParams);
    const jar = new Map<string, string>();
    const visit = async (body?: URLSearchParams) => {
      const init = { method: body ? 'POST' : 'GET', body, headers: { cookie: cookieOf(jar) } };
      const reply = await readReply(await fetch(url, { ...init, redirect: 'manual' }));
      keep(jar, reply.headers);
      return reply;
    };
    while (url.origin !== this.belay.url) {
      let reply = await visit();
      if (reply.status === 200) {
        reply = await visit(new URLSearchParams({ login: this.account.sub, ...form }));
      }
      if (!reply.headers.has('location')) throw new Error(`The provider said: ${reply.text}`);
      url = new URL(reply.headers.get('location')!, url);
    }
    return url;
  }

  async comeBack({ pathname, search }: URL) {
    const init = { headers: this.headers, redirect: 'manual' } as const;
    const reply = await readReply(await fetch(this.belay.nextUrl() + pathname + search, init));
    this.hear(reply);
    if (reply.status !== 303) throw new Error(`Belay said: ${reply.text}`);
    return reply.headers.get('location')!.replace(this.belay.url, '');
  }

  override async request(method: string, path: string, body?: unknown) {
    const reply = await super.request(method, path, body);
    this.hear(reply);
    return reply;
  }

  /** Their row in the first organization's list of members, if they have one. */
  async member(): Promise<Json> {
    const { items } = await this.belay.owner.get('/members');
    return items.find(({ email }: Json) => email === this.account.email);
  }

  async isSignedIn() {
    return (await this.request('GET', '/session')).status === 200;
  }

  private hear({ headers, text }: { headers: Headers; text: string }) {
    this.heard.push(JSON.stringify([...headers]), text);
    keep(this.cookies, headers);
    this.headers.cookie = cookieOf(this.cookies);
  }
}

const cookieOf = (jar: Map<string, string>) => [...jar].map((pair) => pair.join('=')).join('; ');

function keep(jar: Map<string, string>, headers: Headers) {
  for (const line of headers.getSetCookie()) {
    const [, name, value] = /^([^=]+)=([^;]*)/.exec(line)!;
    if (value) jar.set(name!, value);
    else jar.delete(name!);
  }
}
