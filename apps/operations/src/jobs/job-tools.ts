import type { Apps, Observations } from '#store';
import type { Executor } from '../execution/executor.js';
import type { Evidence } from '../logs/evidence.js';
import type { Runtimes } from '../runtimes/runtimes.js';
import type { TimelineRecorder } from '../timeline/timeline-recorder.js';
import type { JobJudge } from './job-judge.js';

export interface JobTools {
  apps: Apps;
  observations: Observations;
  executor: Executor;
  runtimes: Runtimes;
  evidence: Evidence;
  timeline: TimelineRecorder;
  judge: JobJudge;
}
