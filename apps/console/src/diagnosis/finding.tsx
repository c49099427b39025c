import { Group, Stack, Text } from '@mantine/core';
import { upperFirst } from '@mantine/hooks';
import type { ReactNode } from 'react';
import type { Action, App, Finding } from '../api/types';
import { ActionButton } from '../apps/app-actions';
import { paths } from '../paths';
import { MayChange } from '../session/may-change';
import { MadeBy } from '../timeline/change-row';
import { Diff } from '../timeline/diff';
import { TextLink } from '../ui/text-link';
import { fullTime } from '../ui/time';

const REPAIRS: Record<string, Action> = {
  restart_app: 'restart',
  start_app: 'start',
  rollback_app: 'rollback',
};

interface Props {
  app: App;
  finding: Finding;
}

export const causeLabel = (cause: Finding['cause']): string =>
  upperFirst(cause.replaceAll('-', ' '));

export function FindingDetail({ app, finding }: Props): ReactNode {
  const { evidence, change } = finding;
  return (
    <Stack gap="xs">
      <Text style={{ whiteSpace: 'pre-wrap' }}>{evidence}</Text>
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
        {change && <TextLink to={`${paths.app(change.appId)}/timeline`}>See the timeline</TextLink>}
      </Group>
    </Stack>
  );
}

function Repair({ app, finding: { next, app: other } }: Props): ReactNode {
  const action = next && REPAIRS[next.tool];
  if (!action) return null;
  // These three tools take nothing else.
  const { app: id, toJob } = next.arguments as { app: string; toJob?: string };
  return (
    <ActionButton app={{ id, name: other ?? app.name }} action={action} toJob={toJob} namesApp />
  );
}
