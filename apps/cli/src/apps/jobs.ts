import { type JobBrief, JobView, type RepairNotice } from '#contracts';
import { askApi } from '../api.js';
import { differenceText, lines, type Output, print, section } from '../output.js';

export type JobOptions = Output & { wait?: boolean; note?: string };

export async function reportJob(job: JobBrief, { wait, json }: JobOptions): Promise<void> {
  if (!wait) return print({ json }, job, `Accepted: ${job.id}`);
  const ended = await follow(job.id);
  print({ json }, ended, `${ended.status}: ${ended.summary}`);
  if (ended.status !== 'succeeded') process.exitCode = 1;
}

export const noticeText = ({
  differences = [],
  more,
  leftOut,
  dangers,
}: Partial<RepairNotice>): string =>
  lines([
    ...differences.map(differenceText),
    more !== undefined && `and ${more} more`,
    section(
      'Left as it is',
      leftOut?.map(({ object, path, why }) => `${lines([object, path], ' ')}: ${why}`),
    ),
    section('Take care', dangers),
  ]);

/** Progress goes to standard error, which leaves `--json` whole. */
async function follow(id: string): Promise<JobView> {
  for (let shown = 0; ;) {
    const job = await askApi(JobView, 'GET', `/deployments/${id}?waitSeconds=1`);
    for (const { name } of job.steps.slice(shown)) console.error(`${name}…`);
    shown = job.steps.length;
    if (job.endedAt) return job;
  }
}
