import { Code, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { ByLine } from '../actors/by-line';
import { Reason } from '../actors/reason';
import type { Job } from '../api/types';
import { Name } from '../names/name';
import { OpeningRow } from '../ui/rows';
import { Status } from '../ui/status';
import { Ago } from '../ui/time';
import { JobDetail } from './job-detail';
import { lookOfJob, SHOWS_VERSION, titleOfJob } from './words';

/** A job from a list of several apps' also has its app's path, which is null once that is deleted. */
export function JobRow({ job }: { job: Job & { appPath?: string | null } }): ReactNode {
  return (
    <OpeningRow
      title={
        <>
          {titleOfJob(job)}
          {SHOWS_VERSION[job.kind] && job.version && <Code>{job.version}</Code>}
          {job.appPath !== undefined && (
            <Text span inherit fw={400}>
              {job.appPath ?? <Name id={job.appId} />}
            </Text>
          )}
        </>
      }
      detail={
        <>
          <ByLine actor={job.actor} approval={job.approval} />
          <Reason note={job.note} />
        </>
      }
      facts={
        <>
          <Status {...lookOfJob(job)} />
          <Ago time={job.createdAt} />
        </>
      }
    >
      <JobDetail job={job} />
    </OpeningRow>
  );
}
