import { Group, Stack, Text } from '@mantine/core';
import { upperFirst } from '@mantine/hooks';
import type { ReactNode } from 'react';
import type { Action, ActionBody, App, Finding } from '../api/types';
import { ActionButton, isPlain } from '../apps/app-actions';
import { JOB_VERBS } from '../jobs/words';
import { paths } from '../paths';
import { RepairButton } from '../repairs/repair-button';
import { MayChange } from '../session/may-change';
import { useSession } from '../session/session';
import { MadeBy } from '../timeline/change-row';
import { Diff } from '../timeline/diff';
import { TextLink } from '../ui/text-link';
import { fullTime } from '../ui/time';
import { Evidence } from './evidence';

interface Props {
  app: App;
  finding: Finding;
}

export const causeLabel = (cause: Finding['cause']): string =>
  upperFirst(cause.replaceAll('-', ' '));

export function FindingDetail({ app, finding }: Props): ReactNode {
  const { evidence, change } = finding;
  const canBeUndone = useSession().mayChange && change?.job?.kind === 'env' && !change.reverts;
  return (
    <Stack gap="xs">
      <Evidence text={evidence} />
      {change && (
        <>
          <Text fw={500}>
            The change before it: {fullTime(change.at)}, <MadeBy change={change} />
          </Text>
          <Diff change={change} />
        </>
      )}
      <Group gap="sm" preventGrowOverflow={false}>
        <MayChange>
          <Repair app={app} finding={finding} />
        </MayChange>
        {finding.app && (
          <TextLink to={paths.app(encodeURIComponent(finding.app))}>Open {finding.app}</TextLink>
        )}
        {canBeUndone && (
          <TextLink to={`${paths.app(change.appId)}/environment`}>
            Undo it under Environment
          </TextLink>
        )}
        {change && <TextLink to={`${paths.app(change.appId)}/timeline`}>See the timeline</TextLink>}
      </Group>
    </Stack>
  );
}

function Repair({ app, finding: { next, app: other, change } }: Props): ReactNode {
  if (!next?.tool.endsWith('_app')) return null;
  const action = next.tool.replace(/_app$/, '') as Action;
  const { app: id, ...options } = next.arguments as Omit<ActionBody, 'action'> & { app: string };
  const name = other ?? (id === app.id ? app.name : change?.differences[0]?.object) ?? 'that app';
  if (isPlain(action) && !options.instance) {
    return <ActionButton app={{ id, name }} action={action} toJob={options.toJob} namesApp />;
  }
  return (
    <RepairButton
      appId={id}
      repair={{ action, ...options }}
      label={`${JOB_VERBS[action]} ${options.instance ?? name}`}
    />
  );
}
