import { Injectable } from '@nestjs/common';
import type { FindingCause, Remedy } from '#contracts';
import { type App, type Explained, namesIn, topicOf } from '#domain';
import { Releases } from '#store';
import type { Report } from './examiner.js';

const MENDED_BY_RESTART: FindingCause[] = ['stale-config', 'odd-instance'];

/** Which of Belay's actions would mend a finding. Whether the caller may take it is the gateway's to say. */
@Injectable()
export class Remedies {
  constructor(private readonly releases: Releases) {}

  /** @param app the one that has the finding */
  async for(
    app: App,
    { cause, suspect, exitCode, doubtful }: Explained,
    { specs, cannotRestart }: Partial<Pick<Report, 'specs' | 'cannotRestart'>> = {},
  ): Promise<Remedy | undefined> {
    const appId = app.id;
    if (doubtful) return undefined;
    if (cause === 'stopped')
      return app.state === 'stopped' ? { appId, action: 'start' } : undefined;
    const hangs = cause === 'health-check' && !suspect && exitCode === undefined;
    if (MENDED_BY_RESTART.includes(cause) || hangs)
      return cannotRestart ? undefined : { appId, action: 'restart' };
    if (suspect?.change.appId !== appId) return undefined;

    const { change, differences } = suspect;
    const drifted = namesIn(app.externalChanges);
    if (
      differences.some(
        (each) => topicOf(each) === 'env' && drifted.includes(each.path.split('/').at(-1) ?? ''),
      )
    ) {
      return { appId, action: 'undo-drift' };
    }
    if (!change.replacedArtifact || !differences.some((each) => topicOf(each) === 'image'))
      return undefined;
    // The image before this one may have been just as bad.
    const lastGood = specs?.good?.artifact;
    const artifact =
      lastGood && lastGood !== specs.current?.artifact ? lastGood : change.replacedArtifact;
    const toJob = await this.releases.jobThatRan(app, artifact);
    return toJob === undefined ? undefined : { appId, action: 'rollback', toJob };
  }
}
