import { setTimeout as sleep } from 'node:timers/promises';
import { api, now } from '../api.mjs';
import { ProcessContainer } from './container.mjs';
import { Warnings } from './events.mjs';
import { PretendContainer } from './pretend.mjs';
import { Volumes } from './volumes.mjs';

const RUNS_FOR_REAL = 'standin.test/';
/** A real kubelet takes up to a minute to bring a changed ConfigMap or Secret into a volume. */
const SYNC_MS = 1000;

let addresses = 0;

/** One pod, from its first status to its deletion. */
export class Pod {
  #reported = Promise.resolve();
  #last;
  #transitions = {};
  #terminating = false;
  #killed = false;
  #mounted = false;
  #initialized = false;
  #eviction;

  constructor({ metadata: { namespace, name, uid, labels = {} }, spec }) {
    Object.assign(this, { namespace, name, uid, labels, spec, startTime: now() });
    // The whole range is local, so each pod can listen on the same port at an address of its own.
    addresses++;
    this.ip = `10.244.${Math.floor(addresses / 250) % 256}.${1 + (addresses % 250)}`;
    this.warnings = new Warnings(this);
    this.volumes = new Volumes(this);
    const make = (isInit) => (container) =>
      container.image.startsWith(RUNS_FOR_REAL)
        ? new ProcessContainer(container, isInit, this)
        : new PretendContainer(container, isInit);
    this.inits = (spec.initContainers ?? []).map(make(true));
    this.containers = spec.containers.map(make(false));
    void this.#run();
  }

  container(name) {
    return [...this.inits, ...this.containers].find(({ status }) => status.name === name);
  }

  /** Sends the status as it is when its turn comes, so that an old one never follows a newer. */
  report() {
    this.#reported = this.#reported.then(async () => {
      const status = this.#status();
      if (this.#terminating || JSON.stringify(status) === this.#last) return;
      this.#last = JSON.stringify(status);
      await api('PATCH', `${this.#path}/status`, { metadata: { uid: this.uid }, status });
    });
  }

  terminate() {
    if (this.#terminating) return;
    this.#terminating = true;
    const grace = setTimeout(
      () => void this.kill(),
      this.spec.terminationGracePeriodSeconds * 1000,
    );
    void this.#stop('SIGTERM').then(() => {
      clearTimeout(grace);
      return api('DELETE', this.#path, { gracePeriodSeconds: 0, preconditions: { uid: this.uid } });
    });
  }

  kill() {
    this.#terminating = true;
    return this.#stop('SIGKILL');
  }

  remove() {
    void this.kill().then(() => this.volumes.remove());
  }

  get #path() {
    return `namespaces/${this.namespace}/pods/${this.name}`;
  }

  async #run() {
    while (!(await this.#sync())) {
      this.report();
      await sleep(SYNC_MS);
      if (this.#killed) return;
    }
    this.#mounted = true;
    void this.#tendVolumes();
    for (const init of this.inits) {
      this.report();
      if (!(await init.run())) return this.report();
    }
    this.#initialized = true;
    this.report();
    for (const container of this.containers) void container.run();
  }

  #sync() {
    return this.volumes.sync().then(
      () => true,
      ({ message }) => this.warnings.add('FailedMount', message),
    );
  }

  async #tendVolumes() {
    while (this.volumes.volumes.length > 0 && !this.#eviction) {
      await sleep(SYNC_MS);
      if (this.#killed) return;
      this.#eviction = this.volumes.overflow();
      if (this.volumes.hasConfig) await this.#sync();
    }
    if (!this.#eviction) return;
    this.warnings.add('Evicted', this.#eviction);
    await this.#stop('SIGKILL');
    this.report();
  }

  #stop(signal) {
    this.#killed = true;
    return Promise.all([...this.inits, ...this.containers].map((each) => each.stop(signal)));
  }

  #status() {
    const statusOf =
      (hasBegun) =>
      ({ status }) => {
        if (this.#eviction)
          return {
            ...status,
            ready: false,
            state: { terminated: { exitCode: 137, reason: 'Error' } },
          };
        const reason = this.inits.length > 0 ? 'PodInitializing' : 'ContainerCreating';
        return hasBegun
          ? status
          : { ...status, ready: false, started: false, state: { waiting: { reason } } };
      };
    const containerStatuses = this.containers.map(statusOf(this.#initialized));
    const initContainerStatuses = this.inits.map(statusOf(this.#mounted));
    const ready = [...initContainerStatuses, ...containerStatuses].every((each) => each.ready);
    const started = containerStatuses.every(({ state, lastState }) => state.running ?? lastState);
    const conditions = { Initialized: this.#initialized, ContainersReady: ready, Ready: ready };
    return {
      phase: this.#end() ?? (started ? 'Running' : 'Pending'),
      ...(this.#eviction && { phase: 'Failed', reason: 'Evicted', message: this.#eviction }),
      startTime: this.startTime,
      podIP: this.ip,
      podIPs: [{ ip: this.ip }],
      conditions: Object.entries(conditions).map(([type, holds]) => this.#condition(type, holds)),
      initContainerStatuses,
      containerStatuses,
    };
  }

  /** Only a Job's containers stay ended. */
  #end() {
    const codesOf = (containers) =>
      containers.map(({ status }) => status.state.terminated?.exitCode);
    const codes = codesOf(this.containers);
    if (codesOf(this.inits).some(Boolean)) return 'Failed';
    if (codes.includes(undefined)) return undefined;
    return codes.some(Boolean) ? 'Failed' : 'Succeeded';
  }

  #condition(type, holds) {
    if (this.#transitions[type]?.holds !== holds) this.#transitions[type] = { holds, at: now() };
    return {
      type,
      status: holds ? 'True' : 'False',
      lastTransitionTime: this.#transitions[type].at,
    };
  }
}
