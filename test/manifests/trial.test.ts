import { projectsSeenByAgent, signIn } from './expectations.js';
import { behavesAsTheBase, Installation, podsOf } from './installation.js';
import { get } from './kubectl.js';
import { Pod } from './pods.js';

let trial: Installation;

beforeAll(async () => {
  trial = new Installation();
  await trial.apply('trial');
  const servers = [...(await podsOf('name=postgres', 1)), ...(await podsOf('name=redis', 1))];
  await trial.start(servers.map((manifest) => new Pod(trial.network, manifest)));
  await trial.start();
}, 180_000);

afterAll(() => trial.close());

describe('the trial overlay', () => {
  behavesAsTheBase(() => trial);

  it('has no Ingress', () => {
    expect(get('ingresses').items).toEqual([]);
  });

  it("lets the owner in with the password in the gateway's log, and serves an agent", async () => {
    const { gateway } = trial.pods;
    const [, email, password] = /Sign in as (\S+) with the password (\S+)/.exec(
      gateway.child.output,
    )!;
    const owner = await signIn(gateway.url('http'), email!, password!);
    expect(await projectsSeenByAgent(gateway.url('http'), owner)).toContain('shop');
  });
});
