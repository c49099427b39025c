import { AppFolder } from '../../apps/operations/src/runtimes/process/keeper/folder.js';
import { firing } from '../support/alerts.js';
import { eventually } from '../support/wait.js';
import type { Alerts } from './alerts.js';
import type { CheckName } from './checks.js';
import { connect } from './clients.js';
import { variablesFor } from './process-apps.js';
import type { Stage } from './stage.js';

/** A bug put into the running system on purpose, and the checks that must then fail. */
interface Plant {
  breaks: CheckName[];
  sow(stage: Stage, alerts: Alerts): Promise<unknown>;
}

let triggers = 0;

/** Tampers with rows as they are written. `RETURN NULL` loses the row without a word. */
export const tamper =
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
    sow(stage) {
      const apps = stage.processApps.map(({ id }) => `'${id}'`).join();
      const when = `NEW.type = 'job.ended' AND NEW.version % 3 = 0 AND NEW.stream_id IN (${apps})`;
      return tamper('events', when, 'RETURN NULL')(stage);
    },
  },
  {
    breaks: ['a retry ran only once'],
    async sow(stage) {
      const forget = `NEW.state = NEW.state || '{"recentCalls": []}'`;
      await tamper('apps', `NEW.state ->> 'state' = 'stopped'`, forget)(stage);
      const app = stage.processApps.at(-1)!.id;
      const act = async (action: string) =>
        stage.ended(await stage.demand('POST', `/apps/${app}/actions`, { action }));
      const agent = await connect(stage, 2);
      const intent = stage.journal.nextIntent();
      const change = { app, note: String(intent), set: variablesFor(stage.journal, intent) };
      await act('stop');
      await agent.call('set_env_vars', change);
      await agent.call('set_env_vars', change);
      await act('start');
    },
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
    breaks: ['no alert was lost'],
    async sow(stage, alerts) {
      const when = `NEW.notification #>> '{incident,alert,name}' = 'Lost'`;
      await tamper('outbox', when, 'RETURN NULL')(stage);
      await alerts.send(firing({ belay_app: stage.processApps[0]!.id, alertname: 'Lost' }));
    },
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
    async sow({ belay, processApps }) {
      const folder = AppFolder.of(belay.folder, processApps[0]!.id);
      const { pid } = folder.liveKeeper()!;
      process.kill(pid, 'SIGKILL');
      await eventually(() => {
        const { keeperPid, readySince } = folder.liveStatus() ?? {};
        if (keeperPid === pid || !readySince) throw new Error('The app was not replaced');
      });
    },
  },
];
