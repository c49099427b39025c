import type { ReactNode } from 'react';
import { ByLine } from '../actors/by-line';
import type { Incident, Job } from '../api/types';
import { useAppById } from '../apps/find-app';
import { AppDiagnosis } from '../diagnosis/diagnosis';
import { lookOfJob, titleOfJob } from '../jobs/words';
import { Callout } from '../ui/callout';
import { Ago } from '../ui/time';

/** So that a person who follows a page's link can repair the app without leaving the incident. */
export function LiveDiagnosis({
  incident: { appId, openedAt },
}: {
  incident: Incident;
}): ReactNode {
  const app = useAppById(appId);
  if (!app) return null;
  const nothing = <Callout tone="idle">Belay finds nothing wrong with the app now.</Callout>;
  return (
    <>
      {app.job && app.job.createdAt > openedAt && <JobSince job={app.job} />}
      <AppDiagnosis app={app} otherwise={nothing} />
    </>
  );
}

/** While an alert still fires, the diagnosis blames another change, so this must be read first. */
function JobSince({ job }: { job: Job }): ReactNode {
  if (!job.endedAt) return null;
  return (
    <Callout tone={lookOfJob(job).tone} title={job.summary ?? undefined}>
      {titleOfJob(job)} <ByLine actor={job.actor} />, <Ago time={job.endedAt} />.
      {job.status === 'succeeded' && ' An alert or a check can take a few minutes to clear.'}
    </Callout>
  );
}
