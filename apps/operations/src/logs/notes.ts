import { Injectable } from '@nestjs/common';
import { type MaskedText, Refusal } from '#contracts';
import type { Scope } from '#domain';
import { Apps, Jobs } from '#store';
import { Masks } from './masks.js';

/** The input of a command that changes one app. It names the app, or by `id` a preview or a job. */
export interface NotedInput {
  app?: string;
  id?: string;
  note?: string;
  set?: { value: string }[];
}

/** Masks a command's note before its transaction begins, so that no lock waits for the mask. */
@Injectable()
export class Notes {
  constructor(
    private readonly apps: Apps,
    private readonly jobs: Jobs,
    private readonly masks: Masks,
  ) {}

  /** Nothing if the app is out of scope: the command will be refused. */
  async mask(scope: Scope, input: NotedInput): Promise<MaskedText | undefined> {
    const ref = await this.appRef(scope, input);
    const found = ref === undefined ? undefined : await this.apps.find(scope, ref);
    if (!found || found instanceof Refusal) return undefined;
    const values = input.set?.map(({ value }) => value) ?? [];
    const [note] = await this.masks.notes([found.app], [input.note], values);
    return note;
  }

  private async appRef(scope: Scope, { app, id }: NotedInput): Promise<string | undefined> {
    if (id === undefined) return app;
    const job = await this.jobs.find(scope, id);
    return job instanceof Refusal ? id : job.appId;
  }
}
