import { Text } from '@mantine/core';
import type { ReactNode } from 'react';
import type { App } from '../api/types';
import { paths } from '../paths';
import { Callout } from '../ui/callout';
import { TextLink } from '../ui/text-link';
import { JOB_STATUSES } from './words';

/** Why the app's latest job went wrong. Nothing if it did not. */
export function LastFailure({ app: { job } }: { app: App }): ReactNode {
  if (job?.status !== 'failed' && job?.status !== 'reverted') return null;
  return (
    <Callout
      tone={JOB_STATUSES[job.status].tone}
      title={job.summary ?? undefined}
      actions={<TextLink to={paths.job(job)}>The job and its logs</TextLink>}
    >
      {job.cause?.detail && (
        <Text inherit lineClamp={4}>
          {job.cause.detail}
        </Text>
      )}
    </Callout>
  );
}
