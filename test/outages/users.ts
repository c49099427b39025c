import assert from 'node:assert/strict';
import { get } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Json } from '../support/json.js';
import { eventually } from '../support/wait.js';
import { HOST } from './manifests.js';

const JUDGED = 12;
const LOOK_UP_MS = 1000;

/**
 * The users of a stage. They call its host without end, by the Ingress and through the Service's
 * endpoints. Only what they get decides whether the app works.
 */
export class Users {
  pauseMs = 120;
  private results: boolean[] = [];
  private ended = 0;
  private succeeded = 0;
  private address?: { host: string; port: number };
  private readonly leaving = new AbortController();

  constructor(private readonly read: (reference: string) => Promise<Json>) {}

  /** Each of the last twelve requests succeeded. */
  get areServed() {
    return this.results.length === JUDGED && this.results.every(Boolean);
  }

  /** A quarter of the last twelve failed, at least. */
  get areFailed() {
    return this.results.filter((ok) => !ok).length >= JUDGED / 4;
  }

  forget() {
    this.results = [];
  }

  /** Of the next 24 requests to end, the part that succeeds. */
  async share() {
    const until = this.ended + 2 * JUDGED;
    const before = this.succeeded;
    await eventually(() => assert(this.ended >= until));
    return (this.succeeded - before) / (this.ended - until + 2 * JUDGED);
  }

  async come() {
    const { signal } = this.leaving;
    for (let lookAt = 0; !signal.aborted; await sleep(this.pauseMs)) {
      if (Date.now() > lookAt) {
        this.address = await this.lookUp().catch(() => undefined);
        lookAt = Date.now() + LOOK_UP_MS;
      }
      void this.call().then((ok) => this.note(ok));
    }
  }

  leave() {
    this.leaving.abort();
  }

  private note(ok: boolean) {
    this.results = [...this.results, ok].slice(-JUDGED);
    this.ended++;
    this.succeeded += Number(ok);
  }

  /** As an ingress controller would. */
  private async lookUp() {
    const { spec } = await this.read('ingress/public');
    const { name, port } = spec.rules.find(({ host }: Json) => host === HOST).http.paths[0].backend
      .service;
    return { host: (await this.read(`service/${name}`)).spec.clusterIP, port: port.number };
  }

  private call() {
    return new Promise<boolean>((resolve) => {
      if (!this.address) return resolve(false);
      const options = {
        ...this.address,
        localAddress: '127.0.0.1',
        agent: false,
        signal: AbortSignal.timeout(3000),
      };
      get(options, (response) => resolve(response.resume().statusCode === 200)).on('error', () =>
        resolve(false),
      );
    });
  }
}
