import { Stack, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import type { App, Diagnosis } from '../api/types';
import { Callout } from '../ui/callout';
import { LogText } from '../ui/code-block';
import { Loaded } from '../ui/loaded';
import { Panel } from '../ui/panel';
import { OpeningRow, Rows } from '../ui/rows';
import { causeLabel, FindingDetail } from './finding';
import { NotSeen } from './not-seen';
import { useDiagnosis } from './use-diagnosis';

const EVERY_MS = 5000;

/** What is wrong with the app. It shows nothing for one that is healthy and has no finding. */
export function AppDiagnosis({ app }: { app: App }): ReactNode {
  const query = useDiagnosis(app, EVERY_MS);
  const isUnwell = app.state === 'running' && app.health !== 'healthy';
  if (!isUnwell && !query.data?.findings.length) return null;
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
