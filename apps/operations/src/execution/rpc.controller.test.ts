import type { Caller } from '#contracts';
import { parseEnvironment, Settings } from '#settings';
import { Log } from '#telemetry';
import type { Executor } from './executor.js';
import type { Handlers } from './handlers.js';
import { RpcController } from './rpc.controller.js';

const TOKEN = 'the token of the services';
const MEMBER: Caller = { type: 'member', organizationId: 'org', userId: 'usr' };

async function receive(caller: unknown, token = TOKEN) {
  const executed: unknown[] = [];
  const executor = {
    execute: async (call: object) => ({ result: executed.push(call), audited: true }),
  };
  const controller = new RpcController(
    executor as unknown as Executor,
    { get: () => ({ kind: 'command' }) } as unknown as Handlers,
    new Settings(parseEnvironment({ BELAY_SERVICE_TOKEN: TOKEN })),
    Log.toStdout('silent'),
  );
  const call = { id: 'call', caller: caller as Caller, startedAt: 0 };
  const reply = await controller.receive({ token, call, name: 'stop_app', input: {}, trace: null });
  return { reply, executed: executed.length };
}

test("a member's call is executed", async () => {
  expect(await receive(MEMBER)).toMatchObject({ executed: 1 });
});

test.each([
  ['claims to be from Belay itself', { type: 'system', organizationId: 'org' }, TOKEN, 'refusal'],
  ['is from no known kind of caller', { ...MEMBER, type: 'root' }, TOKEN, 'error'],
  ['has another token', MEMBER, 'another token', 'error'],
])('one that %s is not', async (_, caller, token, answer) => {
  expect(await receive(caller, token)).toMatchObject({
    reply: { [answer]: expect.anything() },
    executed: 0,
  });
});
