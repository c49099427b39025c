import { api, now } from '../api.mjs';

/** A real kubelet also holds back events that repeat too fast. */
const LEAST_GAP_MS = 2000;

/** A pod's warning events. One that repeats is counted, and not made again. */
export class Warnings {
  #known = new Map();

  constructor({ namespace, name, uid }) {
    this.pod = { apiVersion: 'v1', kind: 'Pod', namespace, name, uid };
  }

  add(reason, message, fieldPath) {
    const key = [reason, message, fieldPath].join();
    const { namespace, name: pod, uid } = this.pod;
    const name = `${pod}.${uid.slice(0, 8)}${this.#known.size}`;
    const event = this.#known.get(key) ?? { name, count: 0, sentAt: 0 };
    this.#known.set(key, event);
    event.count++;
    if (Date.now() - event.sentAt < LEAST_GAP_MS) return;
    event.sentAt = Date.now();

    const path = `namespaces/${namespace}/events`;
    const latest = { count: event.count, lastTimestamp: now() };
    if (event.count > 1) return void api('PATCH', `${path}/${event.name}`, latest);
    const involvedObject = { ...this.pod, fieldPath };
    const source = { component: 'kubelet' };
    void api('POST', path, {
      metadata: { name },
      involvedObject,
      type: 'Warning',
      reason,
      message,
      source,
      firstTimestamp: now(),
      ...latest,
    });
  }
}
