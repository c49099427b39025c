import type { ExecutionContext } from '@nestjs/common';
import type { Reflector } from '@nestjs/core';
import { of } from 'rxjs';
import type { Calls } from '../calls/calls.js';
import { Limiters } from '../calls/limiters.js';
import { CallInterceptor } from './call.interceptor.js';

test("a member's keys share 6,000 requests a minute, which spares their reads and their session", async () => {
  const route = { get: () => ({ name: 'verify_audit', permission: 'read' }) };
  const calls = {
    attempt: async (_: unknown, work: () => Promise<unknown>) => ({ result: await work() }),
    record: async () => {},
  };
  const interceptor = new CallInterceptor(
    route as unknown as Reflector,
    calls as unknown as Calls,
    new Limiters(undefined),
  );
  const send = (method: string, credential: string) => {
    const principal = { type: 'member', id: 'usr', role: 'admin', credential };
    const request = { method, call: { principal } };
    const context = { switchToHttp: () => ({ getRequest: () => request }), getHandler: () => {} };
    return interceptor.intercept(context as unknown as ExecutionContext, { handle: () => of({}) });
  };

  for (let sent = 0; sent < 6000; sent++) await send('POST', 'read-key');
  await expect(send('POST', 'read-write-key')).rejects.toMatchObject({
    refusal: { reason: 'rate-limit' },
  });
  await expect(send('GET', 'read-key')).resolves.toBeDefined();
  await expect(send('POST', 'session')).resolves.toBeDefined();
});
