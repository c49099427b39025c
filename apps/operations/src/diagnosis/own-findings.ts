import { Injectable } from '@nestjs/common';
import type { App, Explained } from '#domain';
import { Dependencies } from '../dependencies/dependencies.js';
import { Examiner } from './examiner.js';
import { Investigation } from './investigation.js';

/** What is wrong with an app itself, for Belay's own decisions. What is wrong with a dependency is left out. */
@Injectable()
export class OwnFindings {
  constructor(
    private readonly examiner: Examiner,
    private readonly dependencies: Dependencies,
  ) {}

  /** The likeliest first. */
  async of(app: App): Promise<Explained[]> {
    const investigation = new Investigation(this.examiner, this.dependencies, {
      organizationId: app.organizationId,
    });
    return (await investigation.of(app, true)).findings.filter(({ chain }) => !chain);
  }
}
