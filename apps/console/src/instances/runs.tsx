import { CalendarClock } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Schedule } from '../api/types';
import { Empty } from '../ui/empty';
import { Panel } from '../ui/panel';
import { Row, Rows } from '../ui/rows';
import { Status, type StatusLook } from '../ui/status';
import { Ago } from '../ui/time';
import { LogsButton } from './logs-button';

const OUTCOMES: Record<Schedule['runs'][number]['outcome'], StatusLook> = {
  running: { tone: 'busy', label: 'Running' },
  succeeded: { tone: 'good', label: 'Succeeded' },
  failed: { tone: 'bad', label: 'Failed' },
};

export function Runs({ schedule: { cron, timeZone, runs } }: { schedule: Schedule }): ReactNode {
  return (
    <Panel
      title="Runs"
      description={`On the schedule ${cron}${timeZone ? `, in ${timeZone}` : ''}.`}
    >
      {runs.length === 0 ? (
        <Empty icon={CalendarClock} title="No run is kept" />
      ) : (
        <Rows>
          {runs.map(({ name, startedAt, outcome, instance }) => (
            <Row
              key={name}
              title={
                <>
                  {name} <Status {...OUTCOMES[outcome]} />
                </>
              }
              detail={<Ago time={startedAt} />}
              actions={instance && <LogsButton instance={instance} />}
            />
          ))}
        </Rows>
      )}
    </Panel>
  );
}
