import type { CheckSettings, CheckView, Reading, Resolution } from '#contracts';
import { type App, openJob } from '../apps/app.js';

/** What a check's runs have come to. */
export interface Tally extends Pick<CheckView, 'status' | 'detail' | 'checkedAt'> {
  /** In a row, not counting the runs that could not tell. */
  failures: number;
  passes: number;
  failingSince: string | null;
}

export const UNTRIED: Tally = {
  status: 'unknown',
  detail: 'It has not run yet.',
  checkedAt: null,
  failures: 0,
  passes: 0,
  failingSince: null,
};

export interface Watch {
  settings: Pick<CheckSettings, 'failuresToOpen' | 'passesToClose'>;
  tally: Tally;
  hasOpenIncident: boolean;
}

export interface Judgement {
  tally: Tally;
  opens?: true;
  resolves?: Resolution;
}

/** An app that is being started is not up yet. One that is being restarted or changed should be. */
export const shouldBeUp = (app: App): boolean =>
  app.state === 'running' && (openJob(app)?.from ?? 'running') === 'running';

/** @param app as it is now: it may have been stopped while the reading was taken */
export function judgeReading(
  watch: Watch,
  app: App,
  reading: Reading | undefined,
  at: string,
): Judgement {
  const { settings, tally: before, hasOpenIncident } = watch;
  if (!reading || !shouldBeUp(app)) {
    const detail = 'The app is not meant to be up.';
    const tally: Tally = { ...UNTRIED, status: 'paused', detail, checkedAt: at };
    return hasOpenIncident && !shouldBeUp(app) ? { tally, resolves: 'app-stopped' } : { tally };
  }

  const read = { ...before, ...reading, checkedAt: at };
  switch (reading.status) {
    case 'unknown':
      return { tally: read };
    case 'passing': {
      const tally = { ...read, failures: 0, passes: before.passes + 1, failingSince: null };
      const recovered = hasOpenIncident && tally.passes >= settings.passesToClose;
      return recovered ? { tally, resolves: 'recovered' } : { tally };
    }
    case 'failing': {
      const failingSince = before.failingSince ?? at;
      const tally = { ...read, failures: before.failures + 1, passes: 0, failingSince };
      // Only once in a run of failures, so that an incident which a person has closed stays closed.
      const opens = !hasOpenIncident && tally.failures === settings.failuresToOpen;
      return opens ? { tally, opens } : { tally };
    }
  }
}
