import { Injectable, type OnApplicationShutdown } from '@nestjs/common';
import { LRUCache } from 'lru-cache';
import { Piscina } from 'piscina';
import { MaskedText } from '#contracts';
import type { App } from '#domain';
import type { Masker, Secret } from '#secrets';
import { Settings } from '#settings';
import { type Owned, SecretValues } from '#store';
import { EnvValues } from '../env/env-values.js';
import type { MaskReply, MaskTask, SecretIndex } from './mask-worker.js';

/** A task with more characters than this goes to the thread for long ones. */
const LONG_TASK = 16 * 1024;
/** So many values are read and opened at once, which takes the event loop for a moment. */
const PAGE = 50;
const IDLE_MS = 60_000;

type Work = Pick<MaskTask, 'texts' | 'values' | 'options'>;
type Subject = { app: Owned; index: SecretIndex };
type Thread = Piscina<MaskTask, MaskReply>;

/**
 * Each app's mask, which knows every secret that the app can reach. The work is done on two threads,
 * so that it holds up no call, and a long task holds up no short one. Not for use in a transaction.
 */
@Injectable()
export class Masks implements OnApplicationShutdown {
  private readonly short: Thread;
  private readonly long: Thread;
  private readonly reaches = new LRUCache<string, number>({ max: 1000 });

  constructor(
    private readonly values: EnvValues,
    private readonly sealed: SecretValues,
    { env }: Settings,
  ) {
    const keys = [
      env.BELAY_ENCRYPTION_KEY,
      env.BELAY_INTEGRATIONS_KEY,
      env.BELAY_SERVICE_TOKEN,
      env.BELAY_OIDC_CLIENT_SECRET,
    ];
    const thread = (idleTimeout: number): Thread =>
      new Piscina({
        filename: new URL('mask-worker.js', import.meta.url).href,
        workerData: keys.filter((key) => key !== undefined),
        minThreads: 0,
        maxThreads: 1,
        idleTimeout,
        // Its tasks take turns, which they could not while it slept in `Atomics.wait`.
        concurrentTasksPerWorker: Number.MAX_SAFE_INTEGER,
        atomics: 'disabled',
        recordTiming: false,
      });
    this.short = thread(Infinity);
    this.long = thread(IDLE_MS);
  }

  /** Ask for it after reading the text, so that it knows every value that the text can hold. */
  async of(app: App): Promise<Masker> {
    const subject = { app, index: await this.sealed.index(app) };
    return {
      reach: await this.reachOf(subject),
      text: async (text, given) => {
        const options = { ...given, plain: app.env.plain };
        const [masked] = (await this.run([subject], { texts: [text], values: [], options })).masked;
        if (masked === undefined) throw new Error('The mask gave no text');
        return masked;
      },
    };
  }

  /**
   * Masks a call's notes, against all the apps that it is about.
   *
   * @param values those that come with the call, which are not stored yet
   */
  async notes(
    apps: Owned[],
    notes: (string | undefined)[],
    values: string[],
  ): Promise<(MaskedText | undefined)[]> {
    if (!notes.some(Boolean)) return [];
    const texts = notes.map((note) => note ?? '');
    const { masked } = await this.run(await this.subjects(apps), {
      texts,
      values,
      options: { isNote: true },
    });
    return masked.map((note) => note || undefined);
  }

  /** One text that a caller wrote about an app. */
  async note(app: Owned, text: string): Promise<MaskedText> {
    const [masked = MaskedText.parse('')] = await this.notes([app], [text], []);
    return masked;
  }

  async onApplicationShutdown(): Promise<void> {
    await Promise.all([this.short.destroy(), this.long.destroy()]);
  }

  /** Under one key secrets are only ever added, so their number says which they are. */
  private async reachOf(subject: Subject): Promise<number> {
    const key = `${subject.index.key} ${subject.index.ids.length}`;
    const reach =
      this.reaches.get(key) ?? (await this.run([subject], { texts: [], values: [] })).reach;
    this.reaches.set(key, reach);
    return reach;
  }

  private subjects(apps: Owned[]): Promise<Subject[]> {
    return Promise.all(apps.map(async (app) => ({ app, index: await this.sealed.index(app) })));
  }

  /** A thread is sent only the secrets that it says it lacks. */
  private async run(
    subjects: Subject[],
    work: Work,
  ): Promise<Exclude<MaskReply, { missing: unknown }>> {
    const size = [...work.texts, ...work.values].reduce((sum, { length }) => sum + length, 0);
    const thread = size > LONG_TASK ? this.long : this.short;
    const apps = subjects.map(({ index }) => index);
    const opened = new Map<string, Secret>();
    for (;;) {
      const reply = await thread.run({ ...work, apps, opened });
      if ('masked' in reply) return reply;
      for (const [place, { app }] of subjects.entries()) {
        const missing = reply.missing[place] ?? [];
        while (missing.length > 0) {
          const page = await this.values.secrets(app, missing.splice(0, PAGE));
          for (const [id, secret] of page) opened.set(id, secret);
        }
      }
    }
  }
}
