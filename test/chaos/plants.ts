import { AppFolder } from '../../apps/operations/src/runtimes/process/keeper/folder.js';
import { eventually } from '../support/wait.js';
import type { CheckName } from './checks.js';
import type { Stage } from './clients.js';

/** A bug put into the running system on purpose, and the checks that must then fail. */
interface Plant {
  breaks: CheckName[];
  sow(stage: Stage): Promise<unknown>;
}

let triggers = 0;

/** Tampers with rows as they are written. `RETURN NULL` loses the row without a word. */
const tamper =
  (table: string, when: string, statement: string) =>
  ({ belay }: Stage) => {
    const name = `planted_${++triggers}`;
    return belay.shape.sql(`
      CREATE FUNCTION ${name}() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN ${statement}; RETURN NEW; END $$;
      CREATE TRIGGER ${name} BEFORE INSERT ON ${table} FOR EACH ROW WHEN (${when}) EXECUTE FUNCTION ${name}()`);
  };

export const PLANTS: Plant[] = [
  {
    breaks: ['every accepted change is on record'],
    sow: tamper('events', `NEW.data ->> 'note' LIKE '%5'`, `NEW.data = NEW.data - 'note'`),
  },
  {
    breaks: [
      'every job ended once, as clients were told',
      'no two jobs overlapped on an app',
      'rebuilt views equal live ones',
    ],
    sow: tamper('events', `NEW.type = 'job.ended' AND NEW.version % 3 = 0`, 'RETURN NULL'),
  },
  {
    breaks: ['a retry ran only once'],
    sow: tamper(
      'apps',
      `NEW.state ->> 'state' = 'stopped'`,
      `NEW.state = NEW.state || '{"recentCalls": []}'`,
    ),
  },
  {
    breaks: ['no connection passed its change limit'],
    sow: tamper('connections', 'NEW.version = 3', `NEW.state = NEW.state || '{"changes": []}'`),
  },
  {
    breaks: ['no call was served after its revocation'],
    sow: tamper('connections', 'NEW.revoked', 'NEW.revoked = false'),
  },
  {
    breaks: ['every freeze was mailed'],
    sow: tamper('outbox', `NEW.notification ->> 'type' = 'connection.frozen'`, 'RETURN NULL'),
  },
  {
    breaks: ['every answered call is in the audit log'],
    sow: tamper('audit', `NEW.tool = 'get_app' AND NEW.id % 20 = 0`, 'RETURN NULL'),
  },
  {
    breaks: ['the audit chain verifies'],
    async sow({ belay }) {
      await belay.owner.post('/audit/verify');
      await belay.shape.sql(`UPDATE audit SET tool = 'edited' WHERE position = 2`);
    },
  },
  {
    breaks: ['no planted secret leaked'],
    sow: tamper('secret_values', 'true', 'NEW.plain = true'),
  },
  {
    // Its successor is a start that no job asked for, and the app never gets to note its end.
    breaks: ['every job acted once', 'no app ran twice at once'],
    async sow({ belay, appIds }) {
      const folder = AppFolder.of(belay.folder, appIds[0]!);
      const { pid } = folder.liveKeeper()!;
      process.kill(pid, 'SIGKILL');
      await eventually(() => {
        const { keeperPid, readySince } = folder.liveStatus() ?? {};
        if (keeperPid === pid || !readySince) throw new Error('The app was not replaced');
      });
    },
  },
];
