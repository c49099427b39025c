import type { ReactNode } from 'react';
import type { Description } from '../api/types';
import { HEALTHS, STATES } from '../apps/app-status';
import { paths } from '../paths';
import { count } from '../ui/count';
import { Facts } from '../ui/facts';
import { Panel } from '../ui/panel';
import { LinkRow, Row, Rows } from '../ui/rows';
import { Status } from '../ui/status';
import { Ago, fullTime } from '../ui/time';

interface Props {
  of: Description;
}

export function Warnings({ of: { warnings } }: Props): ReactNode {
  if (warnings.length === 0) return null;
  return (
    <Panel title="Recent warnings">
      <Rows>
        {warnings.map(({ at, object, reason, message, count: times }, index) => (
          <Row
            key={index}
            title={`${reason}: ${object}`}
            detail={`${message} (${count(times, 'time')})`}
            facts={<Ago time={at} />}
          />
        ))}
      </Rows>
    </Panel>
  );
}

export function Dependencies({ of: { dependsOn } }: Props): ReactNode {
  if (dependsOn.length === 0) return null;
  return (
    <Panel title="Depends on">
      <Rows>
        {dependsOn.map(({ appId, path, state, health, namedIn }) => (
          <LinkRow
            key={appId}
            to={paths.app(appId)}
            title={path}
            detail={`Named in ${namedIn}`}
            facts={<Status {...(state === 'running' ? HEALTHS[health] : STATES[state])} />}
          />
        ))}
      </Rows>
    </Panel>
  );
}

/** Each on a line of its own. */
const lines = (texts: string[]): ReactNode =>
  texts.length > 0 && <div style={{ whiteSpace: 'pre-wrap' }}>{texts.join('\n')}</div>;

function proofOf({ good, lastGoodAt }: Description['spec']): string {
  if (good) return 'Proved good';
  return lastGoodAt ? `Not proved. The last good one: ${fullTime(lastGoodAt)}` : 'Not proved';
}

export function Surroundings({ of }: Props): ReactNode {
  const { spec, services, routes, config, volumes, policies, autoscaler, managedBy } = of;
  return (
    <Panel title="Around it" padded>
      <Facts
        of={{
          Spec: proofOf(spec),
          'Managed by': managedBy.join(', '),
          Services: lines(
            services.map(({ name, type, ports, readyEndpoints, missing }) =>
              missing
                ? `${name}: missing`
                : `${name} (${type}): ${ports.join(', ')}; ${count(readyEndpoints, 'ready endpoint')}`,
            ),
          ),
          Routes: lines(routes),
          Config: lines(
            config.map(({ object, keys, changedAt, missing }) =>
              missing
                ? `${object}: missing`
                : `${object}: ${keys.join(', ')}${changedAt ? `; changed ${fullTime(changedAt)}` : ''}`,
            ),
          ),
          Volumes: lines(
            volumes.map(({ name, source, mountedAt }) =>
              [`${name}: ${source}`, ...mountedAt].join(', at '),
            ),
          ),
          Policies: lines(
            policies.map(({ name, ingress, egress }) =>
              [name, ingress && `ingress: ${ingress}`, egress && `egress: ${egress}`]
                .filter(Boolean)
                .join('; '),
            ),
          ),
          Autoscaler: autoscaler && `${autoscaler.name}: ${autoscaler.min} to ${autoscaler.max}`,
        }}
      />
    </Panel>
  );
}
