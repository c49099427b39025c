import { Code, Stack, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { Reason } from '../actors/reason';
import { STATES } from '../apps/app-status';
import { JOB_VERBS } from '../jobs/words';
import { paths } from '../paths';
import { RepairNotice } from '../repairs/repair-notice';
import { Row, Rows } from '../ui/rows';
import { Status } from '../ui/status';
import { TextLink } from '../ui/text-link';
import { EnvLines } from './env-lines';
import { type Step, STEP_STATUSES } from './words';

export function PlanSteps({
  steps,
  canBeApplied,
}: {
  steps: Step[];
  canBeApplied: boolean;
}): ReactNode {
  return (
    <Rows>
      {steps.map((step, index) => (
        <Row
          key={index}
          title={
            <>
              {index + 1}. {JOB_VERBS[step.action]}
              <TextLink to={paths.app(step.app.id)}>{step.app.path}</TextLink>
            </>
          }
          detail={
            <Difference step={step} earlier={canBeApplied ? steps.slice(0, index) : undefined} />
          }
          facts={
            <>
              <Status {...STEP_STATUSES[step.status]} />
              {step.job && (
                <TextLink to={paths.job({ appId: step.app.id, id: step.job.id })}>Job</TextLink>
              )}
            </>
          }
        />
      ))}
    </Rows>
  );
}

function Difference({ step, earlier }: { step: Step; earlier?: Step[] }): ReactNode {
  const { changes, note } = step;
  const { state, version, instance } = changes;
  return (
    <Stack gap={4} mt={4}>
      {version && (
        <Text inherit>
          From <Code>{version.from ?? 'no version'}</Code> to <Code>{version.to}</Code>
        </Text>
      )}
      {state && (
        <Text inherit>
          From {STATES[state.from].label.toLowerCase()} to {STATES[state.to].label.toLowerCase()}
        </Text>
      )}
      <EnvLines step={step} earlier={earlier} />
      {instance && (
        <Text inherit>
          Only <Code>{instance}</Code>
        </Text>
      )}
      <RepairNotice of={changes} />
      <Reason note={note} />
    </Stack>
  );
}
