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
import { type Step, STEP_STATUSES } from './words';

export function PlanSteps({ steps }: { steps: Step[] }): ReactNode {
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
          detail={<Difference step={step} />}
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

/** Quoted, with what does not show spelled out: a person must see all that they approve. */
const spelled = (value: string): string =>
  JSON.stringify(value).replaceAll(
    /(?! )[\p{C}\p{Z}\p{Default_Ignorable_Code_Point}]/gu,
    (hidden) => `\\u{${hidden.codePointAt(0)?.toString(16)}}`,
  );

function Difference({ step: { changes, values = [], note } }: { step: Step }): ReactNode {
  const { state, version, env, instance } = changes;
  const lines = (verb: string, names: string[] = []): ReactNode =>
    names.map((name) => {
      const value = values.find((each) => each.name === name)?.value;
      return (
        <Text key={name} inherit>
          {verb} <Code>{value === undefined ? name : `${name}=${spelled(value)}`}</Code>
        </Text>
      );
    });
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
      {lines('Adds', env?.added)}
      {lines('Changes', env?.changed)}
      {lines('Removes', env?.removed)}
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
