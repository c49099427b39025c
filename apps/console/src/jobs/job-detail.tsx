import { Button, Code, Group, SimpleGrid, Stack, Text, Timeline } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { answer, api, byId } from '../api/client';
import { LIVE_MS } from '../api/query-client';
import type { Job } from '../api/types';
import { mayTake } from '../apps/app-actions';
import { useAppById } from '../apps/find-app';
import { RollBackButton } from '../deploys/roll-back';
import { useAction } from '../forms/use-action';
import { NameLink } from '../names/name';
import { Prose } from '../names/prose';
import { paths } from '../paths';
import { MayChange } from '../session/may-change';
import { Diff } from '../timeline/diff';
import { Callout } from '../ui/callout';
import { LogText } from '../ui/code-block';
import { Facts } from '../ui/facts';
import { Loaded } from '../ui/loaded';
import { TextLink } from '../ui/text-link';
import { duration, fullTime } from '../ui/time';
import { lookOfJob, SHOWS_VERSION, STEPS } from './words';

/** How it ended comes first, and for a failure its cause. */
export function JobDetail({ job }: { job: Job }): ReactNode {
  const { actor } = job;
  return (
    <Stack>
      {job.summary && (
        <Callout tone={lookOfJob(job).tone} title={job.summary}>
          <Prose>{job.cause?.detail}</Prose>
          {job.endedAt && (
            <Text fz={13} c="dimmed">
              As of {fullTime(job.endedAt)}.
            </Text>
          )}
        </Callout>
      )}
      {job.differences && <Diff change={{ differences: job.differences }} />}
      <SimpleGrid cols={{ base: 1, md: 2 }}>
        {job.steps.length > 0 && <Steps job={job} />}
        <Facts
          of={{
            Job: <TextLink to={paths.job(job)}>Link to this job</TextLink>,
            App: <NameLink id={job.appId} />,
            Agent: actor.type === 'agent' && (
              <TextLink to={paths.agent(actor.connection.id)}>{actor.agent}</TextLink>
            ),
            Plan: job.approval && (
              <TextLink to={paths.plan(job.approval.planId)}>
                Approved by {job.approval.by.name}
              </TextLink>
            ),
            Version: job.version && <Code>{job.version}</Code>,
            'Env vars': job.envVersion !== null && (
              <TextLink to={`${paths.app(job.appId)}/environment`}>
                Version {job.envVersion}
              </TextLink>
            ),
            Accepted: fullTime(job.createdAt),
            Took: job.steps.length > 0 && job.endedAt && duration(job.createdAt, job.endedAt),
          }}
        />
      </SimpleGrid>
      {(SHOWS_VERSION[job.kind] || (job.cause && job.endedAt)) && <JobLogs job={job} />}
      {job.status === 'succeeded' && job.version && (
        <MayChange>
          <RollBackTo job={job} />
        </MayChange>
      )}
      {!job.endedAt && job.kind !== 'delete' && (
        <MayChange>
          <Cancel id={job.id} />
        </MayChange>
      )}
    </Stack>
  );
}

function Steps({ job: { steps } }: { job: Job }): ReactNode {
  return (
    <Timeline
      active={steps.length}
      bulletSize={12}
      lineWidth={2}
      role="list"
      aria-label="Steps"
      style={{ alignSelf: 'start' }}
    >
      {steps.map(({ name, startedAt, endedAt }, index) => (
        <Timeline.Item
          key={index}
          role="listitem"
          mt={index && 'sm'}
          ps="sm"
          color={endedAt ? 'gray.6' : undefined}
        >
          <Group gap="xs">
            <Text lh={1}>{STEPS[name]}</Text>
            <Text lh={1} c="dimmed" fz={13}>
              {endedAt ? duration(startedAt, endedAt) : 'under way'}
            </Text>
          </Group>
        </Timeline.Item>
      ))}
    </Timeline>
  );
}

function JobLogs({ job: { id, endedAt } }: { job: Job }): ReactNode {
  const query = useQuery({
    queryKey: ['job-logs', id, endedAt],
    queryFn: () => answer(api.GET('/deployments/{id}/logs', byId(id))),
    refetchInterval: endedAt ? false : LIVE_MS,
  });
  return (
    <Loaded query={query}>
      {({ logs }) => logs && <LogText label="The job's last logs" text={logs} />}
    </Loaded>
  );
}

/** The way back, on the row of a job that went well. */
function RollBackTo({ job: { id, appId } }: { job: Job }): ReactNode {
  const app = useAppById(appId);
  // A branch may have stood for another commit then, so only the latest job is surely what runs.
  if (!app || app.job?.id === id || !mayTake(app, 'rollback')) return null;
  return (
    <RollBackButton
      app={app}
      toJob={id}
      label="Roll back to this version"
      button={{ mr: 'auto' }}
    />
  );
}

function Cancel({ id }: { id: string }): ReactNode {
  const cancel = useAction(() => api.POST('/deployments/{id}/cancel', byId(id)));
  return (
    <Button
      variant="default"
      size="xs"
      mr="auto"
      loading={cancel.isPending}
      onClick={() => cancel.mutate()}
    >
      Cancel this job
    </Button>
  );
}
