import { Stack, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import type { App, Diagnosis } from '../api/types';
import { UNDER_WAY } from '../jobs/words';
import { paths } from '../paths';
import { Callout } from '../ui/callout';
import { LogText } from '../ui/code-block';
import { Loaded } from '../ui/loaded';
import { Panel } from '../ui/panel';
import { OpeningRow, Rows } from '../ui/rows';
import { TextLink } from '../ui/text-link';
import { causeLabel, FindingDetail } from './finding';
import { NotSeen } from './not-seen';
import { useDiagnosis } from './use-diagnosis';

const EVERY_MS = 5000;

interface Props {
  app: App;
  /** What to show for an app that is healthy and has no finding. */
  otherwise?: ReactNode;
}

/** What is wrong with the app, with the change behind it and the repair. */
export function AppDiagnosis({ app, otherwise }: Props): ReactNode {
  const query = useDiagnosis(app, EVERY_MS);
  const { job } = app;
  // An app is often down for a moment while a job replaces it.
  if (job && !job.endedAt) {
    return (
      <Callout tone="busy">
        {UNDER_WAY[job.kind]}. <TextLink to={paths.job(job)}>Follow the job</TextLink>
      </Callout>
    );
  }
  const isUnwell = app.state === 'running' && app.health !== 'healthy';
  if (!isUnwell && !query.data?.findings.length) return query.data && otherwise;
  return (
    <Loaded query={query}>{(diagnosis) => <Verdict app={app} diagnosis={diagnosis} />}</Loaded>
  );
}

function Verdict({ app, diagnosis }: { app: App; diagnosis: Diagnosis }): ReactNode {
  const { summary, findings, evidence, health, notSeen } = diagnosis;
  const [first, ...others] = findings;
  return (
    <>
      <Callout tone={health === 'down' ? 'bad' : 'warn'} title={summary}>
        <Stack gap="xs">
          {first ? <FindingDetail app={app} finding={first} /> : <Text>{evidence.detail}</Text>}
          {evidence.logs && (
            <LogText label="The app's last logs" text={evidence.logs} maxHeight={170} />
          )}
        </Stack>
      </Callout>
      {others.length > 0 && (
        <Panel title="Other findings">
          <Rows>
            {others.map((finding, index) => (
              <OpeningRow key={index} title={causeLabel(finding.cause)} detail={finding.app}>
                <FindingDetail app={app} finding={finding} />
              </OpeningRow>
            ))}
          </Rows>
        </Panel>
      )}
      <NotSeen gaps={notSeen} />
    </>
  );
}
