import { timedOut } from '#contracts';
import type { Principal } from '#domain';
import { Settings } from '#settings';
import type { AuditEntry } from '#store';
import type { Log } from '#telemetry';
import type { AuditWriter } from './audit-writer.js';
import type { CallContext } from './call-context.js';
import { Calls } from './calls.js';

test('a call that times out after its command has committed gets a row that says so', async () => {
  const rows: AuditEntry[] = [];
  const audit = { write: async (row: AuditEntry) => void rows.push(row) } as AuditWriter;
  const env = { BELAY_SERVICE_TOKEN: 'token', BELAY_OPERATIONS_ADDRESS: [] };
  const calls = new Calls(new Settings(env as never), audit, {} as Log);
  const call = {
    info: { id: 'call_1', caller: { type: 'system', organizationId: 'org' }, startedAt: 0 },
    principal: { type: 'system' } as Principal,
    audited: true,
  } as CallContext;

  await calls.record(call, 'request_plan', { result: {} });
  expect(rows).toEqual([]);
  await calls.record(call, 'request_plan', { result: timedOut('call_1') });
  expect(rows).toMatchObject([{ tool: 'request_plan', reason: 'timeout' }]);
});
