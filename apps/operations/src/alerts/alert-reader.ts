import { setTimeout as sleep } from 'node:timers/promises';
import { Injectable } from '@nestjs/common';
import { LRUCache } from 'lru-cache';
import { type AlertView, Refusal, type WebhookAlert } from '#contracts';
import {
  alertKey,
  type AlertSourcePrincipal,
  alertText,
  alertWords,
  inNamespace,
  matchingApps,
} from '#domain';
import { AlertSources, Apps, type ReachedApp } from '#store';
import { Dependencies } from '../dependencies/dependencies.js';
import { Masks } from '../logs/masks.js';
import { Runtimes } from '../runtimes/runtimes.js';

export interface ReadAlert {
  alert: AlertView;
  apps: ReachedApp[];
}

/** An alert that matches no app is masked against a few of those that it may be about. */
const MOST_MASKS = 8;
const LEARNT_FOR_MS = 60_000;
/** A cluster that does not answer is one cause of alerts, so they do not wait long for it. */
const LEARNING_MS = 1000;

/** Finds the apps that alerts are about, and masks their words. */
@Injectable()
export class AlertReader {
  private readonly learnt = new LRUCache<string, Promise<unknown>>({
    max: 10_000,
    ttl: LEARNT_FOR_MS,
  });

  constructor(
    private readonly sources: AlertSources,
    private readonly apps: Apps,
    private readonly dependencies: Dependencies,
    private readonly masks: Masks,
    private readonly runtimes: Runtimes,
  ) {}

  /** By `alertKey`. */
  async read(
    sender: AlertSourcePrincipal,
    alerts: WebhookAlert[],
  ): Promise<Map<string, ReadAlert>> {
    if (alerts.length === 0) return new Map();
    const reached = await this.sources.appsOf(sender, {
      refs: alerts.flatMap(({ labels }) => labels.belay_app ?? []),
      namespaces: alerts.flatMap(({ labels }) =>
        labels.belay_app ? [] : (labels.namespace ?? []),
      ),
    });
    const matched = alerts.map((heard) => ({
      heard,
      apps: matchingApps(heard.labels, reached, (app, service) => this.serves(app, service)),
    }));
    await Promise.all(
      matched.flatMap(({ apps }) => (apps.length === 1 ? apps : [])).map((app) => this.learn(app)),
    );

    const source = { id: sender.source.id, name: sender.source.name };
    const read = new Map<string, ReadAlert>();
    for (const { heard, apps } of matched) {
      const near = apps.length > 0 ? apps : inNamespace(reached, heard.labels.namespace);
      const [masked] = await this.masks.notes(near.slice(0, MOST_MASKS), [alertText(heard)], []);
      const { fingerprint, startsAt } = heard;
      read.set(alertKey(heard), {
        alert: { ...alertWords(heard, masked), fingerprint, startsAt, source },
        apps,
      });
    }
    return read;
  }

  private serves(app: ReachedApp, service: string): boolean {
    return this.runtimes
      .of(app)
      .inspector.addressesOf(app, { host: service })
      .some((address) => app.addresses.includes(this.dependencies.keyOf(app, address)));
  }

  /** Nothing watches a cluster's Secrets, so the mask may not know the latest yet. */
  private learn({ id, organizationId, runtime: config }: ReachedApp): Promise<unknown> {
    const runtime = this.runtimes.of({ runtime: config });
    const teach = async (): Promise<unknown> => {
      const found = runtime.learnSecrets && (await this.apps.find({ organizationId }, id));
      return found && !(found instanceof Refusal) && runtime.learnSecrets?.(found.app);
    };
    const learning =
      this.learnt.get(id) ??
      Promise.race([teach(), sleep(LEARNING_MS, undefined, { ref: false })]).catch(
        (error: unknown) => {
          this.learnt.delete(id);
          throw error;
        },
      );
    if (!this.learnt.has(id)) this.learnt.set(id, learning);
    return learning;
  }
}
