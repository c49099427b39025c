import type { ReactNode } from 'react';
import { useParams } from 'react-router';
import { ByLine } from '../actors/by-line';
import { Reason } from '../actors/reason';
import { answer, api, byId, nullIfMissing } from '../api/client';
import { paths } from '../paths';
import { Found } from '../session/found';
import { Page } from '../ui/page';
import { Panel } from '../ui/panel';
import { Status } from '../ui/status';
import { JobDetail } from './job-detail';
import { lookOfJob, titleOfJob } from './words';

export function JobPage(): ReactNode {
  const { jobId = '' } = useParams();
  return (
    <Found
      what="job"
      id={jobId}
      find={(headers) =>
        answer(api.GET('/deployments/{id}', { ...byId(jobId), headers })).catch(nullIfMissing)
      }
    >
      {(job) => (
        <Page
          title={titleOfJob(job)}
          parent={{ label: 'Deployments', to: `${paths.app(job.appId)}/deployments` }}
          status={<Status {...lookOfJob(job)} />}
          description={<ByLine actor={job.actor} approval={job.approval} />}
        >
          <Reason note={job.note} />
          <Panel padded>
            <JobDetail job={job} />
          </Panel>
        </Page>
      )}
    </Found>
  );
}
